package mesh

import "github.com/scarp3d/scarp/internal/vec"

// The number of faces around and across a curved shape. With 64 columns, a chord deviates from its arc by 0.12% of the radius.
// Multiples of four put vertices on the axes.
const (
	shapeColumns = 64
	shapeRows    = 32
)

// Plane returns one square quad in the XZ plane, centred on the origin and facing +Y.
// U runs along +X and V along +Z.
func Plane(size float64) *Mesh {
	m := &Mesh{Name: "plane", HasUV: true}
	m.addSquare(vec.V3{Y: 1}, vec.V3{X: 1}, size, 0)
	return m
}

// Box returns a cube of six quads with hard edges, centred on the origin.
// Each shows the whole image, upright on the four walls.
func Box(size float64) *Mesh {
	m := &Mesh{Name: "box", HasUV: true}
	for _, side := range [][2]vec.V3{
		{{X: 1}, {Z: -1}}, {{X: -1}, {Z: 1}},
		{{Y: 1}, {X: 1}}, {{Y: -1}, {X: 1}},
		{{Z: 1}, {X: 1}}, {{Z: -1}, {X: -1}},
	} {
		m.addSquare(side[0], side[1], size, size/2)
	}
	m.Weld()
	return m
}

// Sphere returns a UV sphere of quads, with triangles at the poles. U runs east from a seam at -Z,
// so the middle of the image faces +Z, and V runs from the pole at +Y.
func Sphere(radius float64) *Mesh {
	m := &Mesh{Name: "sphere", HasUV: true}
	point := func(u, v float64) Vertex {
		out, east := meridian(u)
		sin, cos := sincosTurns(v / 2)
		normal := out.Scale(sin).Add(vec.V3{Y: cos})
		return shapeVertex(normal.Scale(radius), normal, east, u, v)
	}
	m.addGrid(1, shapeRows-1, point)
	lastRing := uint32(len(m.Vertices) - (shapeColumns + 1))
	// Each polar triangle has an apex of its own, with U in the middle of its base.
	for col := range uint32(shapeColumns) {
		u := (float64(col) + 0.5) / shapeColumns
		apex := uint32(len(m.Vertices))
		m.Vertices = append(m.Vertices, point(u, 0), point(u, 1))
		m.Faces = append(m.Faces,
			Face{Corners: [4]uint32{apex, col, col + 1}, Sides: 3, Material: -1},
			Face{Corners: [4]uint32{apex + 1, lastRing + col + 1, lastRing + col}, Sides: 3, Material: -1})
	}
	m.Weld()
	return m
}

// Torus returns a ring of quads about the Y axis: a tube of radius minor around a circle of radius
// major. U runs as on [Sphere], and V from the inside of the ring over its top.
func Torus(major, minor float64) *Mesh {
	m := &Mesh{Name: "torus", HasUV: true}
	m.addGrid(0, shapeRows, func(u, v float64) Vertex {
		out, east := meridian(u)
		sin, cos := sincosTurns(v)
		normal := out.Scale(-cos).Add(vec.V3{Y: sin})
		return shapeVertex(out.Scale(major).Add(normal.Scale(minor)), normal, east, u, v)
	})
	m.Weld()
	return m
}

// meridian returns the horizontal radial and tangential directions at u turns about the Y axis from -Z.
func meridian(u float64) (out, east vec.V3) {
	sin, cos := sincosTurns(u)
	return vec.V3{X: -sin, Z: -cos}, vec.V3{X: -cos, Z: sin}
}

func shapeVertex(position, normal, tangent vec.V3, u, v float64) Vertex {
	t := tangent.Float32()
	return Vertex{
		Position: position.Float32(),
		Normal:   normal.Float32(),
		Tangent:  [4]float32{t[0], t[1], t[2], 1},
		UV:       [2]float32{float32(u), float32(v)},
		Color:    [4]float32{1, 1, 1, 1},
	}
}

// addSquare adds a quad whose centre lies a distance along its normal from the origin.
func (m *Mesh) addSquare(normal, right vec.V3, size, distance float64) {
	down := right.Cross(normal)
	n := uint32(len(m.Vertices))
	for _, uv := range [][2]float64{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
		p := normal.Scale(distance).Add(right.Scale(size * (uv[0] - 0.5))).Add(down.Scale(size * (uv[1] - 0.5)))
		m.Vertices = append(m.Vertices, shapeVertex(p, normal, right, uv[0], uv[1]))
	}
	m.Faces = append(m.Faces, Face{Corners: [4]uint32{n, n + 1, n + 2, n + 3}, Sides: 4, Material: -1})
}

// addGrid adds the rings of vertices from firstRow to lastRow and the quads between them.
func (m *Mesh) addGrid(firstRow, lastRow int, point func(u, v float64) Vertex) {
	const ring = shapeColumns + 1
	for row := firstRow; row <= lastRow; row++ {
		for col := range ring {
			if n := uint32(len(m.Vertices)); row > firstRow && col > 0 {
				m.Faces = append(m.Faces, Face{Corners: [4]uint32{n - ring - 1, n - 1, n, n - ring}, Sides: 4, Material: -1})
			}
			m.Vertices = append(m.Vertices, point(float64(col)/shapeColumns, float64(row)/shapeRows))
		}
	}
}
