package export

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// corner is what one triangle knows of a vertex. Its normal is that of the base surface.
type corner struct {
	position, normal, color [3]float32
	uv                      [2]float32
}

// welder makes one vertex of the corners that have exactly one position, unless a seam or a hard edge
// runs between them. Patches interpolate the other attributes each in their own way, so those need only be close.
type welder struct {
	mesh   mesh.Mesh
	latest map[[3]float32]uint32 // the last vertex made at a position
	links  []link                // by vertex
}

type link struct {
	previous uint32 // at the same position; itself for the first
	fan      uint32 // the first vertex there with no hard edge in between
	material int32
	merged   float32 // corners that its colour is the mean of
	shaped   bool    // it takes its normal from the triangles round its fan
}

func widen(p [3]float32) vec.V3 { return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])} }

func within(limit float32, a, b []float32) bool {
	for k := range a {
		if max(a[k]-b[k], b[k]-a[k]) > limit*max(1, a[k], -a[k]) {
			return false
		}
	}
	return true
}

func (w *welder) vertex(c corner, look look) uint32 {
	const sameNormal, sameColor, sameUV = 0.01, 1.0 / 256, 1e-5
	made := uint32(len(w.links))
	l := link{previous: made, fan: made, material: int32(look.material), merged: 1, shaped: look.normals == shapeNormals}
	i, found := w.latest[c.position]
	if found {
		l.previous, c.position = i, w.mesh.Vertices[i].Position // -0 equals 0, but differs in a file
	}
	for ; found; i, found = w.links[i].previous, w.links[i].previous != i {
		v := &w.mesh.Vertices[i]
		if !within(sameNormal, v.Normal[:], c.normal[:]) {
			continue
		}
		// Each patch filters a baked colour over its own triangles, so a difference there is no seam.
		if w.links[i].material == l.material && within(sameUV, c.uv[:], v.UV[:]) && (look.baked || within(sameColor, c.color[:], v.Color[:3])) {
			w.links[i].merged++
			for k, value := range c.color {
				v.Color[k] += (value - v.Color[k]) / w.links[i].merged
			}
			return i
		}
		l.fan = w.links[i].fan
	}
	if w.latest == nil {
		w.latest = map[[3]float32]uint32{}
	}
	w.latest[c.position], w.links = made, append(w.links, l)
	w.mesh.Vertices = append(w.mesh.Vertices, mesh.Vertex{
		Position: c.position, Normal: c.normal, UV: c.uv, Color: [4]float32{c.color[0], c.color[1], c.color[2], 1},
	})
	w.mesh.HasUV = w.mesh.HasUV || look.mapped
	w.mesh.HasColor = w.mesh.HasColor || !within(1e-4, c.color[:], []float32{1, 1, 1})
	return made
}

func (w *welder) addFace(vertices [3]uint32, look look) {
	w.mesh.Faces = append(w.mesh.Faces, mesh.Face{Corners: [4]uint32{vertices[0], vertices[1], vertices[2]}, Sides: 3, Material: look.material})
}

// addFlat adds a triangle whose corners all have its own normal.
func (w *welder) addFlat(corners [3]corner, look look) {
	a := widen(corners[0].position)
	normal := widen(corners[1].position).Sub(a).Cross(widen(corners[2].position).Sub(a))
	var vertices [3]uint32
	for k, c := range corners {
		if normal.Len() > 0 {
			c.normal = normal.Unit().Float32()
		}
		vertices[k] = w.vertex(c, look)
	}
	w.addFace(vertices, look)
}

// finish gives displaced vertices the normal of the triangles round them, weighted by angle.
// Mesh.GenerateNormals would do so too, but it moves vertices that are merely near each other.
func (w *welder) finish() *mesh.Mesh {
	m := w.mesh // a copy, so that the welder's tables can be freed
	sums := make([]vec.V3, len(m.Vertices))
	for _, f := range m.Faces {
		at := func(k int) vec.V3 { return widen(m.Vertices[f.Corners[k%3]].Position) }
		for k, vertex := range f.Corners[:3] {
			forward, back := at(k+1).Sub(at(k)), at(k+2).Sub(at(k))
			normal, fan := forward.Cross(back), w.links[vertex].fan
			if area := normal.Len(); area > 0 {
				sums[fan] = sums[fan].Add(normal.Scale(math.Atan2(area, forward.Dot(back)) / area))
			}
		}
	}
	for i, l := range w.links {
		if l.shaped && sums[l.fan].Len() > 0 {
			m.Vertices[i].Normal = sums[l.fan].Unit().Float32()
		}
	}
	return &m
}
