package mesh

import (
	"math"

	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/blocks"
)

// Bounds returns the tightest axis-aligned box around the faces of every instance, or zeros for
// a model that draws nothing. Where the instances at its border have more than 30 million vertices beyond those of the meshes,
// it is a little larger than the tightest.
func (m *Model) Bounds() (lo, hi [3]float64) {
	budget := 30_000_000 // vertices to transform
	used, meshBoxes := make([][]bool, len(m.Meshes)), make([]box, len(m.Meshes))
	for i, mesh := range m.Meshes {
		used[i] = mesh.usedVertices()
		meshBoxes[i] = mesh.boxOf(used[i])
		budget += len(mesh.Vertices)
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
		mesh := m.Meshes[in.Mesh]
		if len(mesh.Faces) == 0 {
			continue
		}
		switch grown := b.including(meshBoxes[in.Mesh], in.Transform); {
		case grown == b:
		case keepsAxes(in.Transform) || budget < len(mesh.Vertices):
			b = grown
		default:
			budget -= len(mesh.Vertices)
			b.growByMesh(mesh, used[in.Mesh], in.Transform)
		}
	}
	if b == emptyBox() {
		return lo, hi
	}
	return b.lo, b.hi
}

// keepsAxes reports whether each coordinate after a transform depends on only one before it, so that a tight box stays tight.
func keepsAxes(t Transform) bool {
	for row := range 3 {
		if x, y, z := t[row] != 0, t[4+row] != 0, t[8+row] != 0; x && y || x && z || y && z {
			return false
		}
	}
	return true
}

// boxOf returns the box around the marked vertices, or around all if there are no marks.
func (m *Mesh) boxOf(marked []bool) box {
	parts := make([]box, blocks.Count(len(m.Vertices)))
	blocks.Each(len(m.Vertices), func(start, end int) {
		b := emptyBox()
		for i := start; i < end; i++ {
			if marked != nil && !marked[i] {
				continue
			}
			for k, x := range &m.Vertices[i].Position {
				if x := float64(x); x < b.lo[k] || x > b.hi[k] {
					b.lo[k], b.hi[k] = min(b.lo[k], x), max(b.hi[k], x)
				}
			}
		}
		parts[start/blocks.Size] = b
	})
	all := emptyBox()
	for _, b := range parts {
		if b != emptyBox() {
			all.grow(b.lo)
			all.grow(b.hi)
		}
	}
	return all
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

// including returns the box that also contains another, transformed.
func (b box) including(other box, t Transform) box {
	for corner := range 8 {
		p := other.lo
		for k := range p {
			if corner>>k&1 == 1 {
				p[k] = other.hi[k]
			}
		}
		b.grow(t.Apply(p))
	}
	return b
}
