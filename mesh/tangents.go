package mesh

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
)

// GenerateTangents gives a tangent to every vertex whose Tangent is zero, from the UVs and
// normals. It does nothing to a mesh without UVs.
//
// As in MikkTSpace (Mikkelsen, 2008), which glTF prescribes, corner tangents are averaged by angle where position, normal, UV and
// handedness all agree. A vertex where mirrored UVs meet is copied to the end of Vertices.
func (m *Mesh) GenerateTangents() {
	if !m.HasUV || !hasMissingAttribute(m, tangentOf) {
		return
	}
	group, groups := m.tangentGroups()
	sums := make([][2]vec.V3, groups) // By handedness.
	cornerHandedness := make([]handedness, 4*len(m.Faces))
	for i := range m.Faces {
		f := &m.Faces[i]
		for k, vertex := range f.Corners[:f.Sides] {
			tangent, hand := m.cornerTangent(f, k)
			cornerHandedness[cornerID(i, k)] = hand
			if hand != degenerate {
				sum := &sums[group[vertex]][hand]
				*sum = sum.Add(tangent)
			}
		}
	}
	tangentAt := func(vertex uint32, hand handedness) [4]float32 {
		sum := sums[group[vertex]]
		if hand == degenerate {
			hand = unmirrored
			if sum[mirrored].Len() > sum[unmirrored].Len() {
				hand = mirrored
			}
		}
		t := firstNonZeroDirection(sum[hand], perpendicular(attribute.Widen(m.Vertices[vertex].Normal)))
		return [4]float32{t[0], t[1], t[2], 1 - 2*float32(hand)}
	}
	fillMissingAttribute(m, tangentOf, func(face, k int) [4]float32 {
		return tangentAt(m.Faces[face].Corners[k], cornerHandedness[cornerID(face, k)])
	})
	for i := range group {
		if v := &m.Vertices[i]; v.Tangent == [4]float32{} {
			v.Tangent = tangentAt(uint32(i), degenerate)
		}
	}
}

func tangentOf(v *Vertex) *[4]float32 { return &v.Tangent }

// handedness says whether the UV mapping at a corner is mirrored, as seen from the side that its normal points to.
type handedness uint8

const (
	unmirrored handedness = iota
	mirrored
	degenerate // The corner has no area, in space or in UV.
)

// tangentGroups numbers the vertices so that those alike in position, normal and UV share a number.
func (m *Mesh) tangentGroups() (group []uint32, count int) {
	type frame struct {
		position, normal [3]float32
		uv               [2]float32
	}
	numbers := make(map[frame]uint32, len(m.Vertices))
	group = make([]uint32, len(m.Vertices))
	for i := range m.Vertices {
		v := &m.Vertices[i]
		key := frame{v.Position, v.Normal, v.UV}
		n, ok := numbers[key]
		if !ok {
			n = uint32(len(numbers))
			numbers[key] = n
		}
		group[i] = n
	}
	return group, len(numbers)
}

// cornerTangent returns dP/du in the plane of a corner's normal, with the corner's angle as its length.
func (m *Mesh) cornerTangent(f *Face, k int) (vec.V3, handedness) {
	at, next, previous := m.cornerVertices(f, k)
	e1, e2 := m.cornerEdges(f, k)
	u1, v1 := float64(next.UV[0]-at.UV[0]), float64(next.UV[1]-at.UV[1])
	u2, v2 := float64(previous.UV[0]-at.UV[0]), float64(previous.UV[1]-at.UV[1])
	area := u1*v2 - u2*v1
	dPdu := e1.Scale(v2).Sub(e2.Scale(v1)).Scale(1 / area)
	dPdv := e2.Scale(u1).Sub(e1.Scale(u2)).Scale(1 / area)
	normal := attribute.Widen(at.Normal)
	tangent, ok := unit(dPdu.Sub(normal.Scale(normal.Dot(dPdu))))
	if !ok {
		return vec.V3{}, degenerate
	}
	hand := unmirrored
	// V runs down the image, and the bitangent up it.
	if normal.Cross(tangent).Dot(dPdv) > 0 {
		hand = mirrored
	}
	return tangent.Scale(angleBetween(e1, e2)), hand
}

// perpendicular returns some vector at right angles to n.
func perpendicular(n vec.V3) vec.V3 {
	if math.Abs(n.X) > math.Abs(n.Z) {
		return vec.V3{X: -n.Y, Y: n.X}
	}
	return vec.V3{Y: -n.Z, Z: n.Y}
}
