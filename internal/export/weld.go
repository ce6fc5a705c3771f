package export

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// corner is the attributes of one corner of a triangle. Its normal is that of the base surface.
type corner struct {
	position, normal, color [3]float32
	uv                      [2]float32
}

// welder merges corners that have exactly the same position into one vertex, unless a seam or a hard edge
// runs between them. Each patch interpolates the other attributes with its own rounding, so those need only be close.
type welder struct {
	mesh   mesh.Mesh
	latest map[[3]float32]uint32 // the last vertex made at a position
	info   []vertexInfo          // by vertex
}

// vertexInfo is the welder's record of a vertex.
type vertexInfo struct {
	previous uint32 // the vertex made before it at the same position; itself for the first
	fan      uint32 // the first vertex at its position with no hard edge in between, whose normal it shares
	material int32
	merged   float32 // the number of corners that its colour is the mean of
	shaped   bool    // it takes its normal from the triangles around its fan
}

// nearlyEqual compares with a tolerance that is absolute for values up to 1, and relative above that.
func nearlyEqual(tolerance float32, a, b []float32) bool {
	for k := range a {
		if max(a[k]-b[k], b[k]-a[k]) > tolerance*max(1, a[k], -a[k]) {
			return false
		}
	}
	return true
}

// vertex returns the index of a corner's vertex, which it makes if no earlier one matches.
func (w *welder) vertex(c corner, format vertexFormat) uint32 {
	const sameNormal, sameColor, sameUV = 0.01, 1.0 / 256, 1e-5
	made := uint32(len(w.info))
	l := vertexInfo{previous: made, fan: made, material: int32(format.material), merged: 1, shaped: format.normals == shapeNormals}
	i, found := w.latest[c.position]
	if found {
		l.previous, c.position = i, w.mesh.Vertices[i].Position // -0 equals 0, but differs in a file
	}
	for ; found; i, found = w.info[i].previous, w.info[i].previous != i {
		v := &w.mesh.Vertices[i]
		if !nearlyEqual(sameNormal, v.Normal[:], c.normal[:]) {
			continue
		}
		// Each patch filters a baked colour over its own triangles, so a difference there is no seam.
		if w.info[i].material == l.material && nearlyEqual(sameUV, c.uv[:], v.UV[:]) && (format.baked || nearlyEqual(sameColor, c.color[:], v.Color[:3])) {
			w.info[i].merged++
			for k, value := range c.color {
				v.Color[k] += (value - v.Color[k]) / w.info[i].merged
			}
			return i
		}
		l.fan = w.info[i].fan
	}
	if w.latest == nil {
		w.latest = map[[3]float32]uint32{}
	}
	w.latest[c.position], w.info = made, append(w.info, l)
	w.mesh.Vertices = append(w.mesh.Vertices, mesh.Vertex{
		Position: c.position, Normal: c.normal, UV: c.uv, Color: [4]float32{c.color[0], c.color[1], c.color[2], 1},
	})
	w.mesh.HasUV = w.mesh.HasUV || format.mapped
	w.mesh.HasColor = w.mesh.HasColor || !nearlyEqual(1e-4, c.color[:], []float32{1, 1, 1})
	return made
}

func (w *welder) addFace(vertices [3]uint32, format vertexFormat) {
	w.mesh.Faces = append(w.mesh.Faces, mesh.Face{Corners: [4]uint32{vertices[0], vertices[1], vertices[2]}, Sides: 3, Material: format.material})
}

// addFlat adds a triangle whose corners all have its own normal.
func (w *welder) addFlat(corners [3]corner, format vertexFormat) {
	a := vec.Of(corners[0].position)
	normal := vec.Of(corners[1].position).Sub(a).Cross(vec.Of(corners[2].position).Sub(a))
	var vertices [3]uint32
	for k, c := range corners {
		if normal.Len() > 0 {
			c.normal = normal.Unit().Float32()
		}
		vertices[k] = w.vertex(c, format)
	}
	w.addFace(vertices, format)
}

// finish returns the mesh. It gives displaced vertices the mean normal of the triangles around them, weighted by angle
// (Thürmer and Wüthrich 1998).
// Mesh.GenerateNormals would do so too, but it moves vertices that are merely near each other.
func (w *welder) finish() *mesh.Mesh {
	m := w.mesh // a copy, so that the welder's tables can be freed
	sums := make([]vec.V3, len(m.Vertices))
	for _, f := range m.Faces {
		at := func(k int) vec.V3 { return vec.Of(m.Vertices[f.Corners[k%3]].Position) }
		for k, vertex := range f.Corners[:3] {
			forward, back := at(k+1).Sub(at(k)), at(k+2).Sub(at(k))
			normal, fan := forward.Cross(back), w.info[vertex].fan
			if area := normal.Len(); area > 0 {
				sums[fan] = sums[fan].Add(normal.Scale(math.Atan2(area, forward.Dot(back)) / area))
			}
		}
	}
	for i, l := range w.info {
		if l.shaped && sums[l.fan].Len() > 0 {
			m.Vertices[i].Normal = sums[l.fan].Unit().Float32()
		}
	}
	return &m
}
