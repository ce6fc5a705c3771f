package stl

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/flatten"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/export"
	"github.com/scarp3d/scarp/mesh/internal/polygon"
)

// Write writes the triangles of every instance as binary STL, in the model's own units and axes.
//
// Binary STL holds float32 positions, which would round survey coordinates to half a metre. Such a model is
// recentred: [Offset] is taken from every position, and the file's header gives it. If its parts lie too far apart
// for any one offset, it is written as ASCII STL instead, in its own coordinates.
func Write(w io.Writer, m *mesh.Model) error {
	if err := export.CheckFlattened(m); err != nil {
		return err
	}
	offset, ascii := chooseEncoding(m)
	if ascii {
		return writeASCII(w, m)
	}
	return writeBinary(w, m, offset)
}

// Offset returns what to add to the positions in the file that [Write] makes of a valid model, to get the model's own.
// It is zero unless the model is recentred.
func Offset(m *mesh.Model) [3]float64 {
	offset, _ := chooseEncoding(m)
	return offset
}

// offsetNotes tells the user the [Offset] of a recentred file.
func offsetNotes(name string, m *mesh.Model) []string {
	offset := Offset(m)
	if offset == [3]float64{} {
		return nil
	}
	return []string{fmt.Sprintf("%s is recentred, since STL cannot hold survey coordinates; add the offset %.0f, %.0f, %.0f to its positions",
		name, offset[0], offset[1], offset[2])}
}

// chooseEncoding returns the offset that lets binary STL keep a model's millimetres, or reports that only ASCII can.
func chooseEncoding(m *mesh.Model) (offset [3]float64, ascii bool) {
	pieces := recentre.Pieces(m)
	if !recentre.AnyFar(pieces) {
		return offset, false
	}
	offset = recentre.Whole(pieces).Origin()
	if slices.ContainsFunc(pieces, func(p recentre.Piece) bool {
		moved := p.Transformed(recentre.From(offset))
		return !p.IsEmpty() && moved.Reach() >= recentre.MillimetreRange && moved.Reach() > p.Size()
	}) {
		return [3]float64{}, true
	}
	return offset, false
}

func writeBinary(w io.Writer, m *mesh.Model, offset [3]float64) error {
	count := m.Triangles()
	if count > math.MaxUint32 {
		return fmt.Errorf("%d triangles is more than STL can count", count)
	}
	comment := "Binary STL written by Scarp"
	if offset != [3]float64{} {
		comment += fmt.Sprintf("; add offset %.12g %.12g %.12g", offset[0], offset[1], offset[2])
	}
	out := bufio.NewWriterSize(w, export.BufferSize)
	header := fmt.Appendf(nil, "%-*.*s", commentSize, commentSize, comment)
	if _, err := out.Write(binary.LittleEndian.AppendUint32(header, uint32(count))); err != nil {
		return err
	}
	for _, in := range m.Instances {
		placed := flatten.Instance(m.Meshes[in.Mesh], mesh.Instance{Transform: recentre.From(offset).Mul(in.Transform)})
		for _, f := range placed.Faces {
			triangles, n := polygon.Triangles(placed.Vertices, f)
			for _, t := range triangles[:n] {
				if _, err := out.Write(appendFacet(out.AvailableBuffer(), placed.Vertices, t)); err != nil {
					return err
				}
			}
		}
	}
	return out.Flush()
}

func appendFacet(b []byte, vertices []mesh.Vertex, corners [3]uint32) []byte {
	at := func(k int) vec.V3 { return attribute.Widen(vertices[corners[k]].Position) }
	normal := facetNormal(at)
	b = export.AppendFloats(b, normal[:]...)
	for _, c := range corners {
		b = export.AppendFloats(b, vertices[c].Position[:]...)
	}
	return append(b, 0, 0)
}

func facetNormal(corner func(k int) vec.V3) [3]float32 {
	return attribute.Direction(corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))))
}

func writeASCII(w io.Writer, m *mesh.Model) error {
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriterSize(w, export.BufferSize)
	_, _ = out.WriteString("solid scarp\n")
	for _, in := range m.Instances {
		part := m.Meshes[in.Mesh]
		positions := export.Positions(part, in.Transform)
		for _, f := range flatten.OrientedFaces(part.Faces, in.Transform) {
			triangles, count := polygon.Triangles(part.Vertices, f)
			for _, t := range triangles[:count] {
				n := facetNormal(func(k int) vec.V3 { p := positions[t[k]]; return vec.V3{X: p[0], Y: p[1], Z: p[2]} })
				b := fmt.Appendf(out.AvailableBuffer(), "facet normal %g %g %g\nouter loop\n", n[0], n[1], n[2])
				for _, corner := range t {
					b = append(export.AppendDecimals(append(b, "vertex"...), positions[corner]), '\n')
				}
				_, _ = out.Write(append(b, "endloop\nendfacet\n"...))
			}
		}
	}
	_, _ = out.WriteString("endsolid scarp\n")
	return out.Flush()
}
