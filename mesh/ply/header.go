package ply

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/mesh/internal/text"
)

type kind int

const (
	unsigned kind = iota
	signed
	float
)

// scalar is a type of number. The zero value is none.
type scalar struct {
	kind kind
	size int // Bytes.
}

var scalars = map[string]scalar{
	"char": {signed, 1}, "uchar": {unsigned, 1}, "int8": {signed, 1}, "uint8": {unsigned, 1},
	"short": {signed, 2}, "ushort": {unsigned, 2}, "int16": {signed, 2}, "uint16": {unsigned, 2},
	"int": {signed, 4}, "uint": {unsigned, 4}, "int32": {signed, 4}, "uint32": {unsigned, 4},
	"float": {float, 4}, "double": {float, 8}, "float32": {float, 4}, "float64": {float, 8},
}

// maxIntensity returns the value of full intensity in a colour of this type.
func (s scalar) maxIntensity() float64 {
	switch s {
	case scalar{float, 4}, scalar{float, 8}:
		return 1
	case scalar{unsigned, 2}:
		return math.MaxUint16
	}
	return math.MaxUint8
}

type property struct {
	name         string
	value, count scalar // Only a list has a count.
}

func (p property) isList() bool { return p.count != scalar{} }

type element struct {
	name       string
	count      int
	properties []property
}

// find returns the index of the first property that has one of the names and is, or is not, a list. It returns -1 if there is
// none.
func (e *element) find(list bool, names ...string) int {
	return slices.IndexFunc(e.properties, func(p property) bool { return p.isList() == list && slices.Contains(names, p.name) })
}

// findAll returns the indices of the first set of scalar properties that the element has in full, or nil.
func (e *element) findAll(sets ...[]string) []int {
	for _, names := range sets {
		indices := make([]int, len(names))
		for i, name := range names {
			indices[i] = e.find(false, name)
		}
		if !slices.Contains(indices, -1) {
			return indices
		}
	}
	return nil
}

const maxHeader = 1 << 20 // Bytes.

type header struct {
	order    binary.ByteOrder // Nil for ASCII.
	format   string
	elements []element
	textures []string
}

var formats = map[string]binary.ByteOrder{
	"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian,
}

// parseHeader leaves lines at the start of the body.
func parseHeader(lines *text.Lines) (*header, error) {
	if !strings.EqualFold(string(lines.Next()), "ply") {
		return nil, errors.New(`not PLY: the first line is not "ply"`)
	}
	h := &header{}
	for line := lines.Next(); string(line) != "end_header"; line = lines.Next() {
		if len(lines.Rest) == 0 {
			return nil, errors.New("truncated: the file ends before end_header")
		}
		if err := h.parseLine(line); err != nil {
			return nil, lines.Wrap(err)
		}
	}
	if h.format == "" {
		return nil, errors.New("the header has no format line")
	}
	return h, nil
}

func (h *header) parseLine(line []byte) error {
	keyword, rest := text.Word(line)
	words := strings.Fields(string(rest))
	switch keyword := string(keyword); {
	case keyword == "comment" || keyword == "obj_info":
		// MeshLab's way of naming an image.
		if word, name := text.Word(rest); strings.EqualFold(string(word), "TextureFile") {
			h.textures = append(h.textures, string(name))
		}
	case keyword == "format" && len(words) == 2:
		order, ok := formats[words[0]]
		if !ok {
			return fmt.Errorf("unknown format %.40q", words[0])
		}
		h.format, h.order = words[0], order
	case keyword == "element" && len(words) == 2:
		count, err := strconv.ParseUint(words[1], 10, 32)
		if err != nil {
			return fmt.Errorf("%.40q is not a count of elements", words[1])
		}
		h.elements = append(h.elements, element{name: words[0], count: int(count)})
	case keyword == "property" && len(h.elements) > 0:
		p, ok := parseProperty(words)
		if !ok {
			return fmt.Errorf("unknown type of property in %.60q", line)
		}
		e := &h.elements[len(h.elements)-1]
		e.properties = append(e.properties, p)
	default:
		return fmt.Errorf("unexpected %.60q in the header", line)
	}
	return nil
}

func parseProperty(words []string) (property, bool) {
	if len(words) == 2 {
		value, ok := scalars[words[0]]
		return property{name: words[1], value: value}, ok
	}
	if len(words) == 4 && words[0] == "list" {
		count, countOK := scalars[words[1]]
		value, valueOK := scalars[words[2]]
		return property{name: words[3], value: value, count: count}, countOK && valueOK
	}
	return property{}, false
}

// checkFits refuses counts that a body of this many bytes cannot hold.
func (h *header) checkFits(available int) error {
	if h.order == nil {
		available++ // The last line need not end.
	}
	for _, e := range h.elements {
		minRecordBytes := 0
		for _, p := range e.properties {
			switch {
			case h.order == nil:
				minRecordBytes += len("0 ")
			case p.isList():
				minRecordBytes += p.count.size
			default:
				minRecordBytes += p.value.size
			}
		}
		if minRecordBytes > 0 && e.count > available/minRecordBytes {
			return fmt.Errorf("truncated: the header counts %d of %.40q, but there is room for at most %d", e.count, e.name, available/minRecordBytes)
		}
		available -= e.count * minRecordBytes
	}
	return nil
}
