package scrub

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
)

// gltfData is the binary side of a copy. Each array is copied by itself into one new buffer, which leaves
// behind the bytes that nothing uses, even where they are interleaved with some that are drawn.
type gltfData struct {
	isGLB      bool
	chunk      []byte         // the original's binary chunk
	buffers    map[int][]byte // the original's, as they are needed
	bufferFile string         // the first of those that was a file
	buffer     []byte         // the copy's
}

// The lengths of a GLB file's headers.
const glbHeader, glbChunkHeader = 12, 8

// openContainer returns the JSON of a .gltf or .glb file.
func (g *gltfCopy) openContainer(data []byte) (text []byte) {
	g.buffers = map[int][]byte{}
	if g.isGLB = bytes.HasPrefix(data, []byte("glTF")); !g.isGLB {
		return withoutBOM(data)
	}
	for rest := data[glbHeader:]; len(rest) >= glbChunkHeader && g.chunk == nil; {
		kind, body := string(rest[4:glbChunkHeader]), rest[glbChunkHeader:]
		body = body[:min(int(le.Uint32(rest)), len(body))]
		if rest = rest[glbChunkHeader+len(body):]; text == nil {
			text = body
		} else if kind == "BIN\x00" {
			g.chunk = body
		}
	}
	return withoutBOM(text)
}

// closeContainer returns the copy in the form that the original had.
func (g *gltfCopy) closeContainer() ([]byte, error) {
	buffer := gltfBuffer{Length: len(g.buffer)}
	if !g.isGLB && g.bufferFile != "" {
		name, err := g.to.Add(g.bufferFile, g.buffer)
		if err != nil {
			return nil, err
		}
		buffer.URI = uriOf(name)
	} else if !g.isGLB {
		buffer.URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(g.buffer)
	}
	g.out.Buffers = []gltfBuffer{buffer}
	text, err := g.encode()
	if err != nil || !g.isGLB {
		return text, err
	}
	text, binary := padded(text, ' '), padded(g.buffer, 0)
	number := func(n int) []byte { return le.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), number(2), number(glbHeader+2*glbChunkHeader+len(text)+len(binary)),
		number(len(text)), []byte("JSON"), text, number(len(binary)), []byte("BIN\x00"), binary), nil
}

// padded fills data up to a multiple of four bytes, as glTF aligns everything.
func padded(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

// fileOf returns the name of the file that a URI refers to, which the reader has found sound.
func fileOf(uri string) string {
	name, _ := url.PathUnescape(uri)
	return path.Clean(strings.ReplaceAll(name, `\`, "/"))
}

func (g *gltfCopy) readBuffer(index int) (data []byte, err error) {
	if data, known := g.buffers[index]; known {
		return data, nil
	}
	switch uri := g.in.Buffers[index].URI; {
	case uri == "":
		data = g.chunk
	case strings.HasPrefix(uri, "data:"):
		_, encoded, _ := strings.Cut(uri, ";base64,")
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	default:
		g.bufferFile = cmp.Or(g.bufferFile, fileOf(uri))
		data, err = fs.ReadFile(g.from, fileOf(uri))
	}
	g.buffers[index] = data
	return data, err
}

func (g *gltfCopy) addView(data []byte, stride int) *int {
	const largest = 2 << 30 // that can be read back
	if g.buffer = padded(g.buffer, 0); len(g.buffer)+len(data) > largest {
		g.fail(errors.New("its buffers together are over the limit of 2 GB"))
		return new(0)
	}
	g.out.BufferViews = append(g.out.BufferViews, gltfView{Offset: len(g.buffer), Length: len(data), Stride: stride})
	g.buffer = append(g.buffer, data...)
	return new(len(g.out.BufferViews) - 1)
}

var (
	componentBytes = map[int]int{5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4}
	componentCount = map[string]int{"": 1, "SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
)

// accessor copies an accessor with its data. The elements of a vertex attribute must each start at a multiple of four bytes.
func (g *gltfCopy) accessor(index int, isAttribute bool) *int {
	return carry(&g.accessors, &g.out.Accessors, index, func() gltfAccessor {
		a := g.in.Accessors[index]
		size := componentBytes[a.ComponentType] * componentCount[a.Type]
		a.gltfPlace = g.array(a.gltfPlace, a.Count, size, isAttribute && size%4 != 0)
		s := &a.Sparse
		s.Indices.gltfPlace = g.array(s.Indices.gltfPlace, s.Count, componentBytes[s.Indices.ComponentType], false)
		s.Values = g.array(s.Values, s.Count, size, false)
		return a
	})
}

// array copies a number of elements of some size to a view of their own.
func (g *gltfCopy) array(at gltfPlace, count, size int, pad bool) gltfPlace {
	if at.View == nil || g.err != nil {
		return gltfPlace{}
	}
	view := g.in.BufferViews[*at.View]
	data, err := g.readBuffer(view.Buffer)
	if g.fail(err); err != nil {
		return gltfPlace{}
	}
	elements, stride := make([]byte, 0, count*size), 0
	for i := range count {
		if elements = append(elements, data[view.Offset+at.Offset+i*cmp.Or(view.Stride, size):][:size]...); pad {
			elements, stride = padded(elements, 0), (size+3)/4*4
		}
	}
	return gltfPlace{View: g.addView(elements, stride)}
}
