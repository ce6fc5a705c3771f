package shadow

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/vec"
)

// load estimates the casters of some pages of a clipmap. Casters are about as dense as the texels of the level that suits their distance,
// so it has, for each level, the area in its pages of the casters that are within its reach, times its weight.
// A coarse page whose light passes near the eye can thus take in more casters than all the rest of its level.
type load [maxLevels]float64

// join adds the load of other pages, which are taken to share their casters with these as far as they can.
func (l *load) join(other *load) {
	for i := range l {
		l[i] = max(l[i], other[i])
	}
}

// from returns the sum from some level on. A run's casters are taken to be no finer than its first level.
func (l *load) from(level int) (pages float64) {
	for _, area := range l[level:] {
		pages += area
	}
	return pages
}

// addLoad adds that of a page of one of the light's levels.
func (l *plannedLight) addLoad(to *load, level int, page image.Point) {
	to[level] += l.maps[level].weight
	side := pageStride * l.maps[level].texel
	low := point{float64(page.X), float64(page.Y)}.scale(side)
	for i := level - 1; i >= 0; i-- {
		finer := &l.maps[i]
		width, height := min(low.x+side, finer.high.x)-max(low.x, finer.low.x), min(low.y+side, finer.high.y)-max(low.y, finer.low.y)
		if width <= 0 || height <= 0 {
			return
		}
		finerSide := pageStride * finer.texel
		to[i] += finer.weight * width * height / (finerSide * finerSide)
	}
}

// setSurroundings estimates where the light sees the surfaces that are within a level's reach, in any direction from the eye.
func (m *shadowMap) setSurroundings(eye vec.V3, scene vec.Box) {
	const squareOverDisc = 0.886 // the side of a square over the diameter of a disc of the same area
	extent := func(axis vec.V3) (low, high float64) {
		at, reach := axis.Dot(eye), squareOverDisc*m.farthest
		if m.slab == (gpuscene.Slab{}) {
			return at - reach, at + reach
		}
		height, cosine := m.slab.Normal.Dot(eye), m.slab.Normal.Dot(axis)
		below, above := max(m.slab.Low-height, -reach), min(m.slab.High-height, reach)
		along := reach * math.Sqrt(max(1-cosine*cosine, 0))
		return at + max(min(cosine*below, cosine*above)-along, -reach), at + min(max(cosine*below, cosine*above)+along, reach)
	}
	left, right := extent(m.right)
	bottom, top := extent(m.up)
	low, high := boxFootprint(&m.axes, scene)
	m.low, m.high = point{max(left, low.x), max(bottom, low.y)}, point{min(right, high.x), min(top, high.y)}
}
