package ply

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/scarp3d/scarp/internal/flatten"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/export"
)

// Write writes every instance into one little-endian binary PLY mesh: positions, and normals and
// 8-bit sRGB colours if there are any. Quads stay quads. Positions are float, or double for a model in survey coordinates.
func Write(w io.Writer, m *mesh.Model) error {
	if err := export.CheckFlattened(m); err != nil {
		return err
	}
	l := layout{double: export.IsFar(m)}
	for _, in := range m.Instances {
		part := m.Meshes[in.Mesh]
		l.vertices += len(part.Vertices)
		l.faces += len(part.Faces)
		l.normals = l.normals || export.HasNormals(part)
		l.colours = l.colours || part.HasColor || in.Color != nil
	}
	if l.vertices > math.MaxInt32 {
		return fmt.Errorf("%d vertices is more than PLY can index", l.vertices)
	}
	out := bufio.NewWriterSize(w, export.BufferSize)
	if _, err := out.WriteString(l.header()); err != nil {
		return err
	}
	for _, in := range m.Instances {
		placed := flatten.Instance(m.Meshes[in.Mesh], in)
		var exact [][3]float64
		if l.double {
			exact = export.Positions(m.Meshes[in.Mesh], in.Transform)
		}
		for i, v := range placed.Vertices {
			if !placed.HasColor {
				v.Color = attribute.White
			}
			b := out.AvailableBuffer()
			if l.double {
				for _, x := range exact[i] {
					b = binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
				}
			} else {
				b = export.AppendFloats(b, v.Position[:]...)
			}
			if _, err := out.Write(l.appendAttributes(b, &v)); err != nil {
				return err
			}
		}
	}
	var first uint32
	for _, in := range m.Instances {
		part := m.Meshes[in.Mesh]
		for _, f := range flatten.OrientedFaces(part.Faces, in.Transform) {
			b := append(out.AvailableBuffer(), byte(f.Sides))
			for _, c := range f.Corners[:f.Sides] {
				b = binary.LittleEndian.AppendUint32(b, first+c)
			}
			if _, err := out.Write(b); err != nil {
				return err
			}
		}
		first += uint32(len(part.Vertices))
	}
	return out.Flush()
}

// layout is what a written file holds.
type layout struct {
	vertices, faces  int
	normals, colours bool
	double           bool // Positions are in double precision.
}

func (l layout) header() string {
	position := "property float "
	if l.double {
		position = "property double "
	}
	lines := []string{
		"ply", "format binary_little_endian 1.0", "comment Written by Scarp",
		fmt.Sprint("element vertex ", l.vertices), position + "x", position + "y", position + "z",
	}
	if l.normals {
		lines = append(lines, "property float nx", "property float ny", "property float nz")
	}
	if l.colours {
		lines = append(lines, "property uchar red", "property uchar green", "property uchar blue", "property uchar alpha")
	}
	lines = append(lines, fmt.Sprint("element face ", l.faces), "property list uchar int vertex_indices", "end_header\n")
	return strings.Join(lines, "\n")
}

// appendAttributes appends what follows a vertex's position.
func (l layout) appendAttributes(b []byte, v *mesh.Vertex) []byte {
	if l.normals {
		b = export.AppendFloats(b, v.Normal[:]...)
	}
	if l.colours {
		for _, c := range v.Color[:3] {
			b = append(b, toByte(attribute.ToSRGB(c)))
		}
		b = append(b, toByte(float64(attribute.Saturate(v.Color[3]))))
	}
	return b
}

func toByte(x float64) byte { return byte(math.Round(x * math.MaxUint8)) }
