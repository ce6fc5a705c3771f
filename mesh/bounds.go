package mesh

import (
	"math"

	"github.com/scarp3d/scarp/mesh/internal/attribute"
)

// Bounds returns the tightest axis-aligned box around the faces of every instance, or zeros for
// a model that draws nothing.
func (m *Model) Bounds() (lo, hi [3]float64) {
	used, meshBoxes := make([][]bool, len(m.Meshes)), make([]box, len(m.Meshes))
	for i, mesh := range m.Meshes {
		used[i], meshBoxes[i] = mesh.usedVertices(), emptyBox()
		meshBoxes[i].growByMesh(mesh, used[i], Identity())
	}
	// One vertex of each instance gives most of the box. Only instances whose own box extends past that need all their vertices
	// transformed.
	b := emptyBox()
	for _, in := range m.Instances {
		if mesh := m.Meshes[in.Mesh]; len(mesh.Faces) > 0 {
			b.grow(in.Transform.Apply(mesh.position(int(mesh.Faces[0].Corners[0]))))
		}
	}
	for _, in := range m.Instances {
		if mesh := m.Meshes[in.Mesh]; len(mesh.Faces) > 0 && !b.contains(meshBoxes[in.Mesh], in.Transform) {
			b.growByMesh(mesh, used[in.Mesh], in.Transform)
		}
	}
	if b == emptyBox() {
		return lo, hi
	}
	return b.lo, b.hi
}

func (m *Mesh) position(vertex int) [3]float64 {
	p := attribute.Widen(m.Vertices[vertex].Position)
	return [3]float64{p.X, p.Y, p.Z}
}

type box struct{ lo, hi [3]float64 }

func emptyBox() box {
	inf := math.Inf(1)
	return box{lo: [3]float64{inf, inf, inf}, hi: [3]float64{-inf, -inf, -inf}}
}

func (b *box) grow(p [3]float64) {
	for k, x := range p {
		b.lo[k], b.hi[k] = min(b.lo[k], x), max(b.hi[k], x)
	}
}

func (b *box) growByMesh(m *Mesh, used []bool, t Transform) {
	for i, isUsed := range used {
		if isUsed {
			b.grow(t.Apply(m.position(i)))
		}
	}
}

// contains reports whether another box, transformed, lies within this one.
func (b box) contains(other box, t Transform) bool {
	grown := b
	for corner := range 8 {
		p := other.lo
		for k := range p {
			if corner>>k&1 == 1 {
				p[k] = other.hi[k]
			}
		}
		grown.grow(t.Apply(p))
	}
	return grown == b
}
