package cluster

import (
	"math"
	"math/rand/v2"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// grid returns n by n quads, with a UV and a position from each place in the unit square.
func grid(n int, at func(u, v float64) vec.V3) *mesh.Mesh {
	m := &mesh.Mesh{}
	addGrid(m, n, n, 0, at)
	return m
}

func addGrid(m *mesh.Mesh, columns, rows, material int, at func(u, v float64) vec.V3) {
	first := uint32(len(m.Vertices))
	for j := range rows + 1 {
		for i := range columns + 1 {
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: at(float64(i)/float64(columns), float64(j)/float64(rows)).Float32(), Color: [4]float32{1, 1, 1, 1}})
			if c, w := first+uint32(j*(columns+1)+i), uint32(columns+1); i < columns && j < rows {
				m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{c, c + w, c + w + 1, c + 1}, Sides: 4, Material: material})
			}
		}
	}
}

func flat(u, v float64) vec.V3 { return vec.V3{X: u, Z: v} }

func hills(u, v float64) vec.V3 { return vec.V3{X: u, Y: 0.05 * math.Sin(18*u) * math.Sin(14*v), Z: v} }

// rock is a closed, lumpy ball.
func rock(u, v float64) vec.V3 {
	d := vec.Bearing(360*u, 180*v-90)
	return d.Scale(1 + 0.15*math.Sin(5*d.X)*math.Sin(4*d.Y+1) + 0.03*math.Sin(17*d.Z+9*d.X))
}

// ring is a closed torus.
func ring(u, v float64) vec.V3 {
	return vec.Bearing(360*u, 0).Add(vec.Bearing(360*u, 360*v).Scale(0.3))
}

func randomDirection(random *rand.Rand) vec.V3 {
	return vec.V3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
}

// addLeaves adds cards of a size at random in the unit ball.
func addLeaves(m *mesh.Mesh, count, material int, size float64) {
	random := rand.New(rand.NewPCG(1, uint64(material)))
	for range count {
		centre, right := randomDirection(random).Scale(math.Cbrt(random.Float64())), randomDirection(random)
		up := right.Cross(randomDirection(random)).Unit()
		addGrid(m, 1, 1, material, func(u, v float64) vec.V3 { return centre.Add(right.Scale(size * u)).Add(up.Scale(size * v)) })
	}
}

// tree is leaves of material 1 among tubes of material 0.
func tree() *mesh.Mesh {
	m, random := &mesh.Mesh{}, rand.New(rand.NewPCG(2, 2))
	addLeaves(m, 3000, 1, 0.06)
	for i := range 40 {
		start, along, radius := vec.V3{Y: random.Float64() - 0.8}, randomDirection(random), 0.015
		if i == 0 {
			start, along, radius = vec.V3{Y: -2}, vec.V3{Y: 2.5}, 0.08
		}
		right := along.Cross(randomDirection(random)).Unit()
		up := along.Cross(right).Unit()
		addGrid(m, 6, 5, 0, func(u, v float64) vec.V3 {
			sin, cos := math.Sincos(2 * math.Pi * u)
			return start.Add(along.Scale(v)).Add(right.Scale(cos*radius*(1-0.8*v) + 0.1*v*v)).Add(up.Scale(sin * radius * (1 - 0.8*v)))
		})
	}
	return m
}

// bricks is a wall of separate boxes. They have no UVs, so their error is that of their shape.
func bricks(n int) *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range n * n {
		box, first := mesh.Box(0.9), uint32(len(m.Vertices))
		for _, v := range box.Vertices {
			v.Position[0], v.Position[1] = v.Position[0]+float32(i%n), v.Position[1]+float32(i/n)
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: v.Position, Normal: v.Normal})
		}
		for _, f := range box.Faces {
			for k := range f.Corners {
				f.Corners[k] += first
			}
			m.Faces = append(m.Faces, f)
		}
	}
	return m
}

// tangle is triangles between random points, whose edges have any number of faces.
func tangle(points, triangles int) *mesh.Mesh {
	m, random := &mesh.Mesh{}, rand.New(rand.NewPCG(3, uint64(points)))
	for range points {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: randomDirection(random).Float32(), Normal: [3]float32{0, 1, 0}})
	}
	for range triangles {
		n := uint32(points)
		m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{random.Uint32N(n), random.Uint32N(n), random.Uint32N(n)}, Sides: 3})
	}
	return m
}

func flatShaded(m *mesh.Mesh) *mesh.Mesh {
	m.GenerateNormals(0)
	return m
}
