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

// gltfData is the binary data of a copy. Each accessor's elements are copied separately into one new buffer, which
// drops unused bytes even where they are interleaved with drawn ones.
type gltfData struct {
	isGLB      bool
	chunk      []byte         // the original's binary chunk
	buffers    map[int][]byte // a cache of the original's buffers
	bufferFile string         // the name of the first external buffer that was read, which the copy's reuses
	buffer     []byte         // the copy's
}

// The lengths of a GLB file's headers, in bytes.
const glbHeader, glbChunkHeader = 12, 8

// openContainer returns the JSON of a .gltf or .glb file.
func (g *gltfCopy) openContainer(data []byte) (text []byte) {
	g.buffers = map[int][]byte{}
	g.isGLB = bytes.HasPrefix(data, []byte("glTF"))
	if !g.isGLB {
		return bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	for rest := data[glbHeader:]; len(rest) >= glbChunkHeader && g.chunk == nil; {
		kind, body := string(rest[4:glbChunkHeader]), rest[glbChunkHeader:]
		body = body[:min(int(le.Uint32(rest)), len(body))]
		rest = rest[glbChunkHeader+len(body):]
		if text == nil {
			text = body
		} else if kind == "BIN\x00" {
			g.chunk = body
		}
	}
	return bytes.TrimPrefix(text, []byte("\ufeff"))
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

// fileOf returns the name of the file that a URI refers to. The reader has validated the URI.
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

// addView appends data to the copy's buffer, and returns the index of its buffer view.
func (g *gltfCopy) addView(data []byte, stride int) *int {
	const maxBufferBytes = 2 << 30 // bytes; the reader's limit
	g.buffer = padded(g.buffer, 0)
	if len(g.buffer)+len(data) > maxBufferBytes {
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
	return copyOnce(&g.accessors, &g.out.Accessors, index, func() gltfAccessor {
		a := g.in.Accessors[index]
		size := componentBytes[a.ComponentType] * componentCount[a.Type]
		a.gltfLocation = g.array(a.gltfLocation, a.Count, size, isAttribute && size%4 != 0)
		s := &a.Sparse
		s.Indices.gltfLocation = g.array(s.Indices.gltfLocation, s.Count, componentBytes[s.Indices.ComponentType], false)
		s.Values = g.array(s.Values, s.Count, size, false)
		return a
	})
}

// array copies a number of elements of some size to a view of their own.
func (g *gltfCopy) array(at gltfLocation, count, size int, pad bool) gltfLocation {
	if at.View == nil || g.err != nil {
		return gltfLocation{}
	}
	view := g.in.BufferViews[*at.View]
	data, err := g.readBuffer(view.Buffer)
	g.fail(err)
	if err != nil {
		return gltfLocation{}
	}
	elements, stride := make([]byte, 0, count*size), 0
	for i := range count {
		elements = append(elements, data[view.Offset+at.Offset+i*cmp.Or(view.Stride, size):][:size]...)
		if pad {
			elements, stride = padded(elements, 0), (size+3)/4*4
		}
	}
	return gltfLocation{View: g.addView(elements, stride)}
}
