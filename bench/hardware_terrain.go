//go:build linux && (amd64 || arm64)

package main

import (
	"math"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/bench/internal/gl"
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/scarp3d/scarp/internal/vec"
)

const (
	maxFactor       = 64 // the GL_MAX_TESS_GEN_LEVEL that every driver has
	patchAttributes = 3  // vec4s for each patch: its square, outer factors and inner factors
	// capGrowth is how fast the shortest segment grows with distance, from the relief's texel to the terrain's cap.
	capGrowth = 1.0 / 32
)

// hardwareTerrain tessellates the leaves of a quadtree, so its detail is not limited by the maximum tessellation factor.
type hardwareTerrain struct {
	pipeline
	harness *harness
	setting bench.Setting
}

func newHardwareTerrain(s *harness, setting bench.Setting) drawer {
	return &hardwareTerrain{s.newPipeline(newLayout(patchAttributes, false), setting.Mips, false, "terrain.vert", "terrain.tesc", "terrain.tese"), s, setting}
}

func (h *hardwareTerrain) bytes() int {
	return 4*len(h.harness.heightfield.padded) + h.harness.reliefBytes()
}

func (h *hardwareTerrain) draw(f *frame) {
	gl.Call("glVertexArrayVertexBuffer", h.layout, 0, f.attributeBuffer.Name, 0, 16*patchAttributes)
	h.harness.drawPatches(len(f.attributes)/patchAttributes, 1)
}

func (h *hardwareTerrain) plan(v *view) frame {
	g := h.harness.heightfield
	q := quadtree{heightfield: g, view: v, patch: float64(h.setting.Patch), segmentAngle: h.setting.Size * v.pixelAngle, cap: h.setting.Cap * g.cell}
	if g.maxRelief > 0 {
		q.bareAngle = h.setting.Bare * q.segmentAngle
		q.texel, q.reliefRange = h.harness.reliefTexel(), g.maxRelief/(h.setting.FadePx*v.pixelAngle)
	}
	q.visit(node{level: len(g.ranges) - 1})
	q.stitch()

	f := frame{uniforms: v.uniforms(), attributes: make([][4]float32, 0, patchAttributes*len(q.leaves))}
	u := &f.uniforms
	g.setEye(u, v.eye, h.harness.Relief.TileSize)
	u.segmentAngle, u.reliefRange = float32(q.segmentAngle), float32(q.reliefRange)
	u.cubicRange = float32(max(g.cell/(h.setting.CubicPx*v.pixelAngle), q.reliefRange))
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
	outer, inner [4]float32 // tessellation factors: west, north, east and south; along x and z
}

// quadtree finds one frame's patches, from near to far.
type quadtree struct {
	*heightfield
	*view
	patch, segmentAngle     float64 // the most segments along a patch; the angle of a segment in radians
	bareAngle               float64 // segmentAngle beyond the range of the relief
	cap, texel, reliefRange float64 // in metres; without relief the last two are 0
	leaves                  []leaf
}

// minSegment returns the shortest segment, in metres, that the data's resolution justifies at a distance.
func (q *quadtree) minSegment(distance float64) float64 {
	if q.texel == 0 {
		return q.cap
	}
	return min(max(q.cap, distance*q.bareAngle), q.texel+capGrowth*max(distance-q.reliefRange, 0))
}

// visit culls a node, adds it as a patch, or visits its children from near to far.
func (q *quadtree) visit(n node) {
	across, down := q.levelSize(n.level)
	if n.x >= across || n.z >= down {
		return
	}
	x, z, side := n.square()
	var heights heightRange
	if n.level >= 0 {
		heights = q.ranges[n.level][n.z*across+n.x]
	} else {
		heights = q.hull(x, z, side)
	}
	bounds := q.box(x, z, side, heights)
	if !q.inFrustum(bounds) {
		return
	}
	if distance := q.distance(bounds); side*q.cell <= q.patch*max(distance*q.segmentAngle, q.minSegment(distance)) {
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

// factor returns an edge's tessellation factor: the size on screen of its bounding sphere in segments (Cantlay 2011),
// limited by the resolution of the data.
func (q *quadtree) factor(a, b vec.V3, side float64) float32 {
	distance := max(a.Add(b).Scale(0.5).Sub(q.eye).Len(), 1e-6)
	length := max(b.Sub(a).Len(), side*q.cell) // a patch that overhangs the border loses segments there
	return float32(min(max(min(length/(distance*q.segmentAngle), side*q.cell/q.minSegment(distance)), 2), maxFactor))
}

// stitch rounds factors to powers of two on the edges between patches of different sizes, so that their vertices coincide (Cantlay 2011).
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
	nearestPower := func(factor float32) float32 { return math32.Exp2(math32.Round(math32.Log2(factor))) }
	for _, s := range seams {
		*s.large = min(max(nearestPower(*s.large), nearestPower(*s.small)*s.ratio), maxFactor)
	}
	for _, s := range seams {
		*s.small = *s.large / s.ratio
	}
}
