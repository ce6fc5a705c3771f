//go:build linux && (amd64 || arm64)

package main

import (
	"math"

	"github.com/scarp3d/scarp/bench/internal/gl"
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/scarp3d/scarp/internal/vec"
)

const (
	mostFactor      = 64
	patchAttributes = 3 // as in terrain.vert
	// capGrowth is how fast the shortest segment grows with distance, from the relief's texel to the terrain's cap.
	capGrowth = 1.0 / 32
)

// hardwareTerrain tessellates the leaves of a quadtree, which lets it go past the greatest factor.
type hardwareTerrain struct {
	pipeline
	stage   *stage
	setting bench.Setting
}

func newHardwareTerrain(s *stage, setting bench.Setting) drawer {
	program := s.program(setting.Mips, false, "terrain.vert", "terrain.tesc", "terrain.tese", "position.frag")
	return &hardwareTerrain{pipeline{program, newLayout(patchAttributes, false)}, s, setting}
}

func (h *hardwareTerrain) bytes() int { return 4*len(h.stage.ground.padded) + h.stage.reliefBytes() }

func (h *hardwareTerrain) draw(f *frame) {
	gl.Call("glVertexArrayVertexBuffer", h.layout, 0, f.attributeBuffer.Name, 0, 16*patchAttributes)
	h.stage.drawPatches(len(f.attributes)/patchAttributes, 1)
}

func (h *hardwareTerrain) plan(v *view) frame {
	g := h.stage.ground
	q := quadtree{ground: g, view: v, patch: float64(h.setting.Patch), segmentAngle: h.setting.Size * v.pixelAngle, cap: h.setting.Cap * g.cell}
	if g.reach > 0 {
		q.bareAngle = h.setting.Bare * q.segmentAngle
		q.texel, q.reliefWithin = h.stage.reliefTexel(), g.reach/(h.setting.FadePx*v.pixelAngle)
	}
	q.visit(node{level: len(g.ranges) - 1})
	q.stitch()

	f := frame{uniforms: v.uniforms(), attributes: make([][4]float32, 0, patchAttributes*len(q.leaves))}
	u := &f.uniforms
	g.place(u, v.eye, h.stage.Relief.TileSize)
	u.segmentAngle, u.reliefWithin = float32(q.segmentAngle), float32(q.reliefWithin)
	u.cubicWithin = float32(max(g.cell/(h.setting.CubicPx*v.pixelAngle), q.reliefWithin))
	for _, leaf := range q.leaves {
		x, z, side := leaf.square()
		square := [4]float32{float32(x - float64(u.eyeCell[0])), float32(z - float64(u.eyeCell[1])), float32(side)}
		f.attributes = append(f.attributes, square, leaf.outer, leaf.inner)
	}
	return f
}

// node is a square of 2^level cells, counted in such squares from the north-west.
type node struct{ level, x, z int }

func (n node) square() (x, z, side float64) {
	side = math.Ldexp(1, n.level)
	return float64(n.x) * side, float64(n.z) * side, side
}

func (n node) parent() node { return node{n.level + 1, n.x >> 1, n.z >> 1} }

type leaf struct {
	node
	outer, inner [4]float32 // west, north, east and south; across and down
}

// quadtree finds one frame's patches, from near to far.
type quadtree struct {
	*ground
	*view
	patch, segmentAngle      float64
	bareAngle                float64 // of segments beyond the relief
	cap, texel, reliefWithin float64 // in metres; without relief the last two are 0
	leaves                   []leaf
}

// shortest returns the shortest segment that the data calls for at a distance.
func (q *quadtree) shortest(distance float64) float64 {
	if q.texel == 0 {
		return q.cap
	}
	return min(max(q.cap, distance*q.bareAngle), q.texel+capGrowth*max(distance-q.reliefWithin, 0))
}

func (q *quadtree) visit(n node) {
	across, down := q.nodes(n.level)
	if n.x >= across || n.z >= down {
		return
	}
	x, z, side := n.square()
	var heights span
	if n.level >= 0 {
		heights = q.ranges[n.level][n.z*across+n.x]
	} else {
		heights = q.hull(x, z, side)
	}
	bounds := q.box(x, z, side, heights)
	if !q.sees(bounds) {
		return
	}
	if distance := q.distance(bounds); side*q.cell <= q.patch*max(distance*q.segmentAngle, q.shortest(distance)) {
		q.add(n)
		return
	}
	nearest, middle := 0, q.world(x+side/2, z+side/2, 0)
	if q.eye.X > middle.X {
		nearest |= 1
	}
	if q.eye.Z > middle.Z {
		nearest |= 2
	}
	for i := range 4 {
		q.visit(node{n.level - 1, 2*n.x + (i^nearest)&1, 2*n.z + (i^nearest)>>1})
	}
}

func (q *quadtree) add(n node) {
	x, z, side := n.square()
	northWest, northEast, southWest, southEast := q.point(x, z), q.point(x+side, z), q.point(x, z+side), q.point(x+side, z+side)
	l := leaf{node: n}
	l.outer = [4]float32{q.factor(northWest, southWest, side), q.factor(northWest, northEast, side), q.factor(northEast, southEast, side), q.factor(southWest, southEast, side)}
	l.inner = [4]float32{(l.outer[1] + l.outer[3]) / 2, (l.outer[0] + l.outer[2]) / 2}
	q.leaves = append(q.leaves, l)
}

// factor is the size on screen of the sphere around an edge, in segments, up to the resolution of the data.
func (q *quadtree) factor(a, b vec.V3, side float64) float32 {
	distance := max(a.Add(b).Scale(0.5).Sub(q.eye).Len(), 1e-6)
	length := max(b.Sub(a).Len(), side*q.cell) // a patch that overhangs the border loses segments there
	return float32(min(max(min(length/(distance*q.segmentAngle), side*q.cell/q.shortest(distance)), 2), mostFactor))
}

// stitch gives powers of two to the sides where patches of two sizes meet, so that their vertices meet too (Cantlay 2011).
func (q *quadtree) stitch() {
	leaves := make(map[node]*leaf, len(q.leaves))
	for i := range q.leaves {
		leaves[q.leaves[i].node] = &q.leaves[i]
	}
	type seam struct {
		small, large *float32
		ratio        float32
	}
	var seams []seam
	for i := range q.leaves {
		small := &q.leaves[i]
		for side, step := range [4][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
			own, other := small.node, node{small.level, small.x + step[0], small.z + step[1]}
			for own.level < len(q.ranges) && own != other && leaves[other] == nil {
				own, other = own.parent(), other.parent()
			}
			if large := leaves[other]; large != nil && large.level > small.level {
				seams = append(seams, seam{&small.outer[side], &large.outer[side^2], float32(int(1) << (large.level - small.level))})
			}
		}
	}
	nearestPower := func(factor float32) float32 { return float32(math.Exp2(math.Round(math.Log2(float64(factor))))) }
	for _, s := range seams {
		*s.large = min(max(nearestPower(*s.large), nearestPower(*s.small)*s.ratio), mostFactor)
	}
	for _, s := range seams {
		*s.small = *s.large / s.ratio
	}
}
