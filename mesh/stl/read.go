// Package stl reads ASCII and binary STL files, and writes binary ones.
//
// STL holds loose triangles with no unit, up axis or material. Reading welds them and derives
// normals from their winding, since the stored ones are often zero or wrong.
package stl

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"

	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/source"
	"github.com/scarp3d/scarp/mesh/internal/text"
)

func init() {
	meshformat.Register(meshformat.Format{
		Name: "STL", Extensions: []string{".stl"}, Read: Read, WriteExtension: ".stl", Write: Write, WriteNotes: offsetNotes,
	})
}

// The layout of a binary file, in bytes.
const (
	commentSize = 80
	headerSize  = commentSize + 4
	pointSize   = 3 * 4
	facetSize   = 4*pointSize + 2 // A normal, three corners and a spare word.
)

// creaseAngle is in degrees. It keeps the 45-degree chamfers of CAD parts hard.
const creaseAngle = 35

// Read returns the model in an STL file. All its solids make one mesh, or in survey coordinates one for each site.
func Read(fsys fs.FS, name string) (*mesh.Model, error) {
	return source.Load(fsys, name, func(f *source.File) (*mesh.Model, error) {
		b := parser{builder: source.Builder{Mesh: mesh.Mesh{Name: f.Stem()}, Deduplicated: true}, indices: map[[3]float64]uint32{}}
		head, err := f.Head(headLength)
		if err != nil {
			return nil, err
		}
		parse := b.parseASCII
		if !isASCII(head, f.Size) {
			parse, err = b.parseBinary, checkCount(f, head)
			if err != nil {
				return nil, err
			}
		}
		data, err := f.All()
		if err == nil {
			err = parse(data)
		}
		if err != nil {
			return nil, err
		}
		return f.Model(&b.builder, func(*mesh.Mesh) float64 { return creaseAngle })
	})
}

// headLength is enough of a file to tell its kind, even after many blank lines.
const headLength = 1 << 16

// isASCII distinguishes ASCII from binary STL. Many binary files also start with "solid", but their length matches their triangle
// count or, if they are truncated, their start contains a zero byte.
func isASCII(data []byte, size int) bool {
	if len(data) >= headerSize && size == headerSize+facetSize*facetCount(data) {
		return false
	}
	word, _ := text.Word(text.NewLines(data).Next())
	return bytes.HasPrefix(bytes.ToLower(word), []byte("solid")) && !bytes.Contains(data[:min(len(data), headerSize+facetSize)], []byte{0})
}

func facetCount(data []byte) int { return int(binary.LittleEndian.Uint32(data[commentSize:])) }

// parser merges equal corners as it reads them, which takes a sixth of the memory of welding them afterwards.
type parser struct {
	builder source.Builder
	indices map[[3]float64]uint32
}

func (b *parser) vertex(values [3]float64) (uint32, error) {
	p, err := text.Position(values[:])
	if err != nil {
		return 0, err
	}
	p = source.RetainedPosition(p)
	i, ok := b.indices[p]
	if !ok {
		i = b.builder.AddVertex(mesh.Vertex{Color: attribute.White}, p)
		b.indices[p] = i
	}
	return i, nil
}

// checkCount checks a binary file's triangle count against its size.
func checkCount(f *source.File, head []byte) error {
	if f.Size < headerSize {
		return fmt.Errorf("truncated or not STL: %d bytes is shorter than the header", f.Size)
	}
	count, body := facetCount(head), f.Size-headerSize
	switch spare := body - count*facetSize; {
	case spare < 0:
		return fmt.Errorf("truncated or not STL: the header counts %d triangles, but there is room for %d", count, body/facetSize)
	case spare > 0 && spare%facetSize == 0:
		return fmt.Errorf("the header counts %d triangles, but the file holds %d", count, body/facetSize)
	case spare > 0:
		f.Notef("%d bytes after the last triangle skipped", spare)
	}
	return nil
}

func (b *parser) parseBinary(data []byte) error {
	count, body := facetCount(data), data[headerSize:]
	b.builder.Float32Source = true
	b.builder.Mesh.Faces = make([]mesh.Face, count)
	for i := range b.builder.Mesh.Faces {
		face := mesh.Face{Sides: 3, Material: -1}
		for k := range 3 {
			var p [3]float64
			for axis := range p {
				p[axis] = float64(math.Float32frombits(binary.LittleEndian.Uint32(body[i*facetSize+(k+1)*pointSize+4*axis:])))
			}
			var err error
			face.Corners[k], err = b.vertex(p)
			if err != nil {
				return fmt.Errorf("triangle %d: %w", i, err)
			}
		}
		b.builder.Mesh.Faces[i] = face
	}
	return nil
}
