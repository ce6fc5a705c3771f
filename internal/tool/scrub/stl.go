package scrub

import (
	"bytes"
	"slices"
	"strings"
)

// The layout of a binary STL file, in bytes.
const (
	stlComment = 80
	stlHeader  = stlComment + 4
	stlFacet   = 50 // of which the last two are spare, and may hold a colour that Scarp does not draw
)

// scrubSTL drops a file's header or the names of its solids, unless they are notices. The file must have passed the reader's validation.
func scrubSTL(data []byte) []byte {
	length := 0
	if len(data) >= stlHeader {
		length = stlHeader + stlFacet*int(le.Uint32(data[stlComment:]))
	}
	first, _ := nextLine(bytes.TrimPrefix(data, []byte("\ufeff")))
	if length != len(data) && strings.HasPrefix(strings.ToLower(first), "solid") && !slices.Contains(data[:min(len(data), stlHeader+stlFacet)], 0) {
		return scrubASCIISTL(data)
	}
	out := slices.Clone(data[:length])
	clear(out[:stlComment])
	copy(out[:stlComment], strings.Join(addField(nil, "", string(data[:stlComment])), " "))
	for end := stlHeader + stlFacet; end <= len(out); end += stlFacet {
		clear(out[end-2 : end])
	}
	return out
}

func scrubASCIISTL(data []byte) []byte {
	var out bytes.Buffer
	for line, rest := nextLine(bytes.TrimPrefix(data, []byte("\ufeff"))); line != ""; line, rest = nextLine(rest) {
		word, more := cutWord(line)
		switch keyword := strings.ToLower(word); keyword {
		case "color":
			continue
		case "solid":
			line = strings.Join(append([]string{keyword}, addField(nil, "", more)...), " ")
		case "facet", "vertex":
			line, _ = cutComment(line, false)
		case "outer":
			line = "outer loop"
		default:
			line = keyword
		}
		out.WriteString(line + "\n")
	}
	return out.Bytes()
}
