package stl

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/export"
	"github.com/scarp3d/scarp/mesh/internal/polygon"
)

// Write writes the triangles of every instance as binary STL, in the model's own units and axes.
func Write(w io.Writer, m *mesh.Model) error {
	if err := export.Check(m); err != nil {
		return err
	}
	count := m.Triangles()
	if count > math.MaxUint32 {
		return fmt.Errorf("%d triangles is more than STL can count", count)
	}
	out := bufio.NewWriterSize(w, export.BufferSize)
	header := fmt.Appendf(nil, "%-*s", commentSize, "Binary STL written by Scarp")
	if _, err := out.Write(binary.LittleEndian.AppendUint32(header, uint32(count))); err != nil {
		return err
	}
	for _, in := range m.Instances {
		placed := export.Place(m.Meshes[in.Mesh], in.Transform)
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
	origin := attribute.Widen(vertices[corners[0]].Position)
	e1 := attribute.Widen(vertices[corners[1]].Position).Sub(origin)
	e2 := attribute.Widen(vertices[corners[2]].Position).Sub(origin)
	normal := attribute.Direction(e1.Cross(e2))
	b = export.AppendFloats(b, normal[:]...)
	for _, c := range corners {
		b = export.AppendFloats(b, vertices[c].Position[:]...)
	}
	return append(b, 0, 0)
}
