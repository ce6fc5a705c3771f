package scrub

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// plyDrawn lists the properties that package ply reads, by element.
var plyDrawn = map[string][]string{
	"vertex": strings.Fields("x y z nx ny nz normal_x normal_y normal_z s t u v texture_u texture_v texture_s texture_t " + plyColours),
	"face":   strings.Fields("vertex_indices vertex_index texcoord texnumber " + plyColours),
}

const plyColours = "red green blue alpha diffuse_red diffuse_green diffuse_blue diffuse_alpha r g b a"

var plyBytes = map[string]int{
	"char": 1, "uchar": 1, "int8": 1, "uint8": 1, "short": 2, "ushort": 2, "int16": 2, "uint16": 2,
	"int": 4, "uint": 4, "int32": 4, "uint32": 4, "float": 4, "float32": 4, "double": 8, "float64": 8,
}

type plyElement struct {
	name       string
	count      int
	properties []plyProperty
}

type plyProperty struct {
	countBytes, valueBytes int // only a list has a count
	drawn                  bool
}

// ply drops comments, and the elements and properties that are not drawn, such as a scanner's position and timestamps.
// The file must have passed the reader's validation, since its counts are trusted.
func (c *modelCopy) ply(data []byte) ([]byte, error) {
	var comments []string
	var elements []plyElement
	var textures, declarations []byte
	format, images := "", 0
	line, body := nextLine(bytes.TrimPrefix(data, []byte("\ufeff")))
	for ; line != "end_header" && line != ""; line, body = nextLine(body) {
		keyword, rest := cutWord(line)
		words := strings.Fields(rest)
		switch word, file := cutWord(rest); {
		case keyword == "format":
			format = words[0]
		case keyword == "element":
			count, _ := strconv.Atoi(words[1])
			elements = append(elements, plyElement{name: words[0], count: count})
			if plyDrawn[words[0]] != nil {
				declarations = fmt.Appendf(declarations, "element %s %d\n", words[0], count)
			}
		case keyword == "property":
			e := &elements[len(elements)-1]
			p := plyProperty{valueBytes: plyBytes[words[len(words)-2]], drawn: slices.Contains(plyDrawn[e.name], words[len(words)-1])}
			if words[0] == "list" {
				p.countBytes = plyBytes[words[1]]
			}
			e.properties = append(e.properties, p)
			if p.drawn {
				declarations = fmt.Appendf(declarations, "property %s\n", strings.Join(words, " "))
			}
		case strings.EqualFold(word, "TextureFile"):
			reference, err := c.plyTexture(images, file)
			if err != nil {
				return nil, err
			}
			textures, images = fmt.Appendf(textures, "comment TextureFile %s\n", reference), images+1
		default:
			comments = append(comments, rest)
		}
	}
	out := slices.Concat([]byte("ply\nformat "+format+" 1.0\n"), asComments("comment", Notices(comments)), textures, declarations, []byte("end_header\n"))
	for _, e := range elements {
		for i := 0; i < e.count && len(e.properties) > 0; i++ {
			if format == "ascii" {
				out, body = e.appendText(out, body)
				continue
			}
			out, body = e.appendBinary(out, body, format == "binary_big_endian")
			if out == nil {
				return nil, errDamaged
			}
		}
	}
	return out, nil
}

// plyTexture returns the copy's reference to a texture, which is also its material's name.
// A texture that is not drawn keeps its line, since faces refer to textures by index.
func (c *modelCopy) plyTexture(index int, reference string) (string, error) {
	name := c.locate(c.name, reference)
	if name == "" || !c.drawn[index] {
		return c.names[index], nil
	}
	return c.addImage(c.name, name)
}

// appendText copies the drawn part of one record, and returns the rest of the body.
func (e plyElement) appendText(out, body []byte) (longer, rest []byte) {
	line, rest := nextLine(body)
	words, kept := strings.Fields(line), []string(nil)
	for _, p := range e.properties {
		length := 1
		if p.countBytes > 0 {
			count, _ := strconv.ParseFloat(words[0], 64)
			length += int(count)
		}
		if p.drawn {
			kept = append(kept, words[:length]...)
		}
		words = words[length:]
	}
	if kept != nil {
		out = append(out, strings.Join(kept, " ")+"\n"...)
	}
	return out, rest
}

// appendBinary is appendText for a binary record. It returns nil if a list's count runs past the body.
func (e plyElement) appendBinary(out, body []byte, bigEndian bool) (longer, rest []byte) {
	for _, p := range e.properties {
		count := uint64(1)
		if p.countBytes > 0 {
			count = decodeInteger(body[:min(p.countBytes, len(body))], bigEndian)
		}
		length := p.countBytes + int(min(count, uint64(len(body))+1))*p.valueBytes
		if length > len(body) {
			return nil, nil
		}
		if p.drawn {
			out = append(out, body[:length]...)
		}
		body = body[length:]
	}
	return out, body
}
