// Package polygon turns polygons into faces, and quads into triangles.
package polygon

import (
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
)

// MaxCorners limits a polygon's size, because triangulating a self-intersecting one takes quadratic time.
const MaxCorners = 10_000

// Add appends a polygon to a mesh's faces: a triangle or quad as it is, and a larger one as n-2
// triangles. Its corners must index the mesh's vertices.
func Add(m *mesh.Mesh, corners []uint32, material int) error {
	switch n := len(corners); {
	case n < 3:
		return fmt.Errorf("a face needs 3 corners, and this has %d", n)
	case n > MaxCorners:
		return fmt.Errorf("a face of %d corners is over the limit of %d", n, MaxCorners)
	case n <= 4:
		f := mesh.Face{Sides: n, Material: material}
		copy(f.Corners[:], corners)
		m.Faces = append(m.Faces, f)
	default:
		clipEars(project(m.Vertices, corners), func(a, b, c int) {
			m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{corners[a], corners[b], corners[c]}, Sides: 3, Material: material})
		})
	}
	return nil
}

// Triangles returns a face as one or two triangles. A quad is cut along the diagonal inside it.
func Triangles(vertices []mesh.Vertex, f mesh.Face) (triangles [2][3]uint32, count int) {
	c := f.Corners
	if f.Sides == 3 {
		return [2][3]uint32{{c[0], c[1], c[2]}}, 1
	}
	origin := attribute.Widen(vertices[c[0]].Position)
	to := func(k int) vec.V3 { return attribute.Widen(vertices[c[k]].Position).Sub(origin) }
	if to(1).Cross(to(2)).Dot(to(2).Cross(to(3))) <= 0 {
		return [2][3]uint32{{c[1], c[2], c[3]}, {c[1], c[3], c[0]}}, 2
	}
	return [2][3]uint32{{c[0], c[1], c[2]}, {c[0], c[2], c[3]}}, 2
}

// project flattens a polygon along the axis nearest its normal, so that it winds counter-clockwise.
// Dropping a coordinate is exact, so corners in a straight line stay in one.
func project(vertices []mesh.Vertex, corners []uint32) []point {
	at := func(i int) vec.V3 { return attribute.Widen(vertices[corners[i]].Position) }
	var area vec.V3
	for i := 2; i < len(corners); i++ {
		area = area.Add(at(i - 1).Sub(at(0)).Cross(at(i).Sub(at(0))))
	}
	normal, axis := [3]float64{area.X, area.Y, area.Z}, 0
	for k := range normal {
		if math.Abs(normal[k]) > math.Abs(normal[axis]) {
			axis = k
		}
	}
	x, y := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		x, y = y, x
	}
	points := make([]point, len(corners))
	for i, c := range corners {
		points[i] = point{float64(vertices[c].Position[x]), float64(vertices[c].Position[y])}
	}
	return points
}
