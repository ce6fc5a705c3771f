package shadow

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// A directional light's maps are the levels of a clipmap (Tanner et al. 1998). Their texels are powers of two of a metre, and a point
// uses the level that suits its distance from the eye. So a turn changes no point's level, and no texel ever moves or changes its size.
// An orthographic camera has one level.
//
// A clipmap's sharpness is the distance that each level reaches, in its own texels, or for that camera the texels in a metre.
// It can change by any amount from frame to frame, since that only moves the borders between levels.

const (
	// levelFade is the octaves of distance over which a level fades into the next.
	levelFade = 0.15
	// maxLevels is the bits of a mask in wgsl/render/shadow/rasterise.wgsl.
	maxLevels = 32
	// orthographicSteps is the sizes of texel in an octave that an orthographic camera chooses among.
	orthographicSteps = 4
	// minLength keeps logarithms finite, in metres.
	minLength = 1e-9

	// A level's depths are in this many steps to a texel, from an origin that stays within depthOriginTexels of the eye's.
	depthStepsPerTexel = 64
	depthOriginTexels  = 1 << 15
)

// clipmapBudget is the most that one light may have.
type clipmapBudget struct {
	pages, tableEntries float64
	levels              int
}

// Sharpness is chosen so that the needed pages are about the first share of the budget, and lowered if they exceed the second.
// The rest is for looking ahead.
const (
	usualPageShare = 0.76
	maxPageShare   = 0.92
)

// quantiseUp rounds up to one of some steps in each power of two.
func quantiseUp(x, steps float64) float64 { return math.Exp2(math.Ceil(math.Log2(x)*steps) / steps) }

// planClipmap gives a directional light the sharpest levels that fit a budget.
func (l *plannedLight) planClipmap(s *situation, budget clipmapBudget) {
	const (
		// A moving frame keeps the last frame's sharpness while that is at least this share of the ideal, so that the borders seldom move.
		keptSharpness = 0.92
		step          = 0.95
		maxSteps      = 200
	)
	light := axesFacing(l.Axis.Scale(-1))
	ideal := s.idealSharpness(&light, budget)
	if s.KeepsShadows() && l.sharpness > 0 {
		ideal = min(max(l.sharpness, keptSharpness*ideal), ideal)
	}
	l.sharpness = ideal
	for range maxSteps {
		l.setLevels(s, &light, budget.levels)
		if l.fits(budget) {
			return
		}
		l.sharpness *= step
	}
	l.maps, l.neededPages = l.maps[:0], 0 // the scene's size is not a number
}

// finestReach returns the least distance that a clipmap's finest level must reach. Few surfaces are nearer than that.
func (s *situation) finestReach() float64 {
	const overNearest = 1.4 // the bounds take the ground to slope at 45 degrees
	return max(overNearest*s.bounds.Nearest, s.Camera.Near, minLength)
}

// slabAround returns a slab that holds the camera's triangles within some distance of the eye.
// Without it, pages would be drawn for all the air and the rock in the frustum, and with them the casters under and behind the eye.
func (s *situation) slabAround(distance float64) gpuscene.Slab {
	const (
		// The triangles stray from the true surface by these many times their usual error at the most, or by this share of the distance.
		errors, share = 4, 0.02
		// A smaller budget than this can raise their error without limit.
		minBudget = 100_000
	)
	if t := &s.Tessellation; s.Camera.Orthographic() || s.Camera.DetailEye != s.Camera.Eye || t.Mode != tess.ModeError || t.Budget < minBudget {
		return gpuscene.Slab{}
	}
	margin := max(errors*s.detail.error, share) * distance
	slab := s.slabs.Around(distance)
	if slab != (gpuscene.Slab{}) {
		slab.Low, slab.High = slab.Low-margin, slab.High+margin
	}
	return slab
}

// idealSharpness depends on the scene and the view alone.
func (s *situation) idealSharpness(light *axes, budget clipmapBudget) float64 {
	// At the most, the picture's diagonal is this many times the shadow resolution in texels, where a level ends or everywhere if there is one.
	const perspectiveDiagonal, orthographicDiagonal = 2.3, 0.95
	right, up := s.Camera.Axes()
	diagonal := 2 * right.Add(up).Len()

	// The pages grow with the footprints' areas and with their outlines, and the page table with the rectangles around them.
	var area, outline, rectangles float64
	measure := func(near, far, unit float64) {
		var p polygon
		s.view.footprint(&p, light, near, far, unit*minLength, s.slabAround(far))
		low, high := boundsOf(p.corners())
		size := high.sub(low).scale(1 / unit)
		area, outline, rectangles = area+p.area()/(unit*unit), outline+size.x+size.y, rectangles+size.x*size.y
	}
	sharpest := perspectiveDiagonal * float64(s.side) / diagonal
	if s.Camera.Orthographic() {
		sharpest = orthographicDiagonal * float64(s.side) / max(min(diagonal, s.bounds.Box.Diagonal()), minLength)
		measure(0, 0, 1)
	} else {
		// On average the finest level reaches half an octave further than it must.
		farthest := s.view.farthest()
		for near, far := 0.0, math.Sqrt2*max(s.finestReach(), math.Ldexp(farthest, 1-budget.levels)); near < farthest; near, far = far, 2*far {
			measure(near, far, far)
		}
	}
	pages := usualPageShare * budget.pages
	byPages := 2 * pages / (outline + math.Sqrt(outline*outline+4*area*pages))
	byTable := math.Sqrt(budget.tableEntries / 2 / rectangles)
	return min(sharpest, pageStride*byPages, pageStride*byTable)
}

// setLevels makes the levels for the light's sharpness.
func (l *plannedLight) setLevels(s *situation, light *axes, limit int) {
	// Texels are counted from the world's origin, and the count must be exact in double precision.
	smallest := math.Log2(max(math.Ldexp(s.Camera.Eye.Len()+s.view.farthest(), -44), minLength))
	l.maps = l.maps[:0]
	if s.Camera.Orthographic() {
		number := math.Ceil(orthographicSteps * max(-math.Log2(l.sharpness), smallest))
		l.addLevel(s, light, int(number), math.Exp2(number/orthographicSteps), 0, s.Camera.Span)
		return
	}
	levelAt := func(distance float64) int { return int(math.Ceil(max(math.Log2(distance/l.sharpness), smallest))) }
	last := levelAt(s.view.farthest())
	nearest := 0.0
	for number := min(max(levelAt(s.finestReach()), last+1-limit), last); number <= last; number++ {
		texel := math.Ldexp(1, number)
		l.addLevel(s, light, number, texel, nearest, l.sharpness*texel)
		nearest = l.sharpness * texel * math.Exp2(-levelFade)
	}
}

func (l *plannedLight) addLevel(s *situation, light *axes, number int, texel, nearest, farthest float64) {
	depthGrid := 2 * depthOriginTexels * texel
	l.maps = append(l.maps, shadowMap{
		axes: *light, number: number, texel: texel, depthStep: texel / depthStepsPerTexel,
		origin:  light.toLight.Scale(math.Round(s.Camera.Eye.Dot(light.toLight)/depthGrid) * depthGrid),
		nearest: nearest, farthest: farthest, slab: s.slabAround(farthest), slack: s.slack(farthest, number),
	})
	m := &l.maps[len(l.maps)-1]
	m.pagesUnder(&m.needed, &s.view, 1)
}

// pagesUnder sets a polygon to the pages of a level that a view can fall on, with the level's range of distances widened by a factor.
func (m *shadowMap) pagesUnder(p *polygon, v *viewVolume, padding float64) {
	const marginTexels = 3 // for rounding, and for a parallax hit just outside the scene's box
	v.footprint(p, &m.axes, m.nearest/padding, m.farthest*padding, marginTexels*m.texel, m.slab)
	p.transform(m.project(v.camera.Eye), 1/(pageStride*m.texel))
}

func (l *plannedLight) fits(budget clipmapBudget) bool {
	if !l.setWindows(budget) {
		return false
	}
	l.neededPages = 0
	for i := range l.maps {
		l.neededPages += l.maps[i].neededPages()
	}
	return float64(l.neededPages) <= maxPageShare*budget.pages
}

// setWindows reports whether the levels' windows fit the page table.
func (l *plannedLight) setWindows(budget clipmapBudget) bool {
	entries := 0.0
	for i := range l.maps {
		entries += l.maps[i].setWindow()
	}
	return entries <= budget.tableEntries
}

// lookAhead finds the pages of each level that the camera is about to need.
func (l *plannedLight) lookAhead(s *situation, budget clipmapBudget) {
	const share = 0.5 // of the time for which pages are drawn ahead
	for i := range l.maps {
		m := &l.maps[i]
		view := newViewVolume(s.motion.ahead(s.view.camera, m.farthest, share), s.bounds.Box)
		m.pagesUnder(&m.soon, &view, 1)
	}
	l.widenWindows(budget)
}

// lookFurtherAhead finds all the pages that the camera is heading for, and a few all round for what cannot be foreseen.
// They are drawn together, so that most frames draw none.
func (l *plannedLight) lookFurtherAhead(s *situation, budget clipmapBudget, points *pointSet) {
	const (
		padding = 1.03
		sides   = 16
	)
	for i := range l.maps {
		m := &l.maps[i]
		view := newViewVolume(widened(s.motion.ahead(s.view.camera, m.farthest, 1), padding), s.bounds.Box)
		m.pagesUnder(&m.wanted, &view, padding)
		eye := m.project(s.Camera.Eye).scale(1 / (pageStride * m.texel))
		for _, p := range [...]*polygon{&m.needed, &m.soon, &m.wanted} {
			for _, corner := range p.corners() {
				points.add(corner.sub(eye))
			}
		}
		points.enclose(&m.wanted, sides, m.farthest/(pageStride*m.texel))
		m.wanted.transform(eye, 1)
	}
	l.widenWindows(budget)
}

// widenWindows makes room in the page table for the pages ahead, or else gives them up.
func (l *plannedLight) widenWindows(budget clipmapBudget) {
	if !l.setWindows(budget) {
		for i := range l.maps {
			l.maps[i].soon.count, l.maps[i].wanted.count = 0, 0
		}
		l.setWindows(budget)
	}
}

// boxFootprint returns the rectangle around a box as a directional light sees it, in metres.
func boxFootprint(light *axes, b vec.Box) (low, high point) {
	var corners [8]point
	for i := range corners {
		corners[i] = light.project(b.Corner(i))
	}
	return boundsOf(corners[:])
}
