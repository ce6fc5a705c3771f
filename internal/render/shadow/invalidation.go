package shadow

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/vec"
)

// invalidate drops the pages that anything in a box can cast a shadow on.
func (c *pageCache) invalidate(p *plan, box vec.Box) {
	c.forShadowed(p, box, func(s *slot) { *s = slot{} })
}

// lagFrames is the most frames by which a page can be behind a terrain that is fading. It is less than one fade.
const lagFrames = 4

// followFades drops the pages under some boxes, in which the terrain has taken a step of a fade. A step moves the ground very little,
// so while fades go on in a moving view, the levels take turns. They do so in pairs, since neighbours share most of their casters.
func (c *pageCache) followFades(p *plan, boxes []vec.Box) {
	for _, box := range boxes {
		c.forShadowed(p, box, func(s *slot) { s.lags = true })
	}
	c.turn++
	takesTurns := len(boxes) > 0 && p.KeepsShadows()
	for i := range c.slots {
		if s := &c.slots[i]; s.lags && (!takesTurns || (s.in>>1+c.turn)%(lagFrames+1) == 0) {
			*s = slot{}
		}
	}
}

// followWind drops the pages whose casters can have swayed by some texels. The wind moves them by up to `reach` metres, and that far in a second.
// Coarser pages keep an earlier pose until the view rests.
func (c *pageCache) followWind(p *plan, reach float64, before, now gpuscene.Wind) {
	// In leastSeconds a leaf moves by less than its penumbra. The levels that are finer than that take turns, in pairs.
	const leastTexels, leastSeconds, turns = 2, 1.0 / 15, 4
	for i := range c.slots {
		s := &c.slots[i]
		if !s.isFull {
			continue
		}
		seconds, phase := leastTexels*s.texel/reach, 0.0
		if s.light >= len(p.lights) || !p.lights[s.light].IsDirectional() || seconds < leastSeconds {
			seconds, phase = leastSeconds, float64(s.in/2%turns)/turns
		}
		if before.Velocity != now.Velocity || seconds < 1 && math.Floor(before.Time/seconds+phase) != math.Floor(now.Time/seconds+phase) {
			*s = slot{}
		}
	}
}

// forShadowed visits the slots of the pages that anything in a box can cast a shadow on.
func (c *pageCache) forShadowed(p *plan, box vec.Box, visit func(*slot)) {
	for i := range p.lights {
		l := &p.lights[i]
		if !l.Shadows || !l.IsDirectional() && !box.Intersects(l.casters, l.castersFrom) {
			continue
		}
		light := axesFacing(l.Axis.Scale(-1))
		low, high := boxFootprint(&light, box)
		for j := range c.slots {
			s := &c.slots[j]
			if !s.isFull || s.light != i {
				continue
			}
			from, to := pageBounds(s.page)
			from, to = from.scale(pageStride*s.texel), to.scale(pageStride*s.texel)
			if !l.IsDirectional() || from.x <= high.x && low.x <= to.x && from.y <= high.y && low.y <= to.y {
				visit(s)
			}
		}
	}
}

// dropFrame drops the pages that were drawn in some frame.
func (c *pageCache) dropFrame(frame int) {
	for i := range c.slots {
		if c.slots[i].drawn == frame {
			c.slots[i] = slot{}
		}
	}
}
