package shadow

import (
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const (
	// The directional lights share this many levels, and the others as many maps.
	maxClipmapLevels = 4 * maxLocalMaps
	maxMaps          = 2 * maxClipmapLevels
	// Each of the two kinds may have this many pages, so that a slot's number has 16 bits.
	maxPagesOfAKind = 1<<15 - poolRows
)

// plan is the lights of the last lit frame, and their shadow maps. It reuses its slices from frame to frame.
type plan struct {
	situation
	lights []plannedLight // the sun, and then the frame's lights

	// What all maps together need, and the most that those of the clipmaps may.
	neededPages, localPages    int
	clipmapPages, tableEntries int
	budget                     clipmapBudget // of each

	isSoftware bool // the adapter
	lastCamera camera.Camera
	points     pointSet
}

// situation is what a frame's maps are planned from.
type situation struct {
	*pass.Frame
	bounds gpuscene.Bounds
	slabs  *gpuscene.Slabs
	view   viewVolume
	side   int // the shadow resolution
	detail casterDetail
	motion cameraMotion // since the last lit frame
}

type plannedLight struct {
	light.Light
	number  int
	inView  bool
	hasMaps bool // it is in view and casts shadows
	layout  mapLayout
	// isNew says that the last lit frame's layout was another, so that the pages drawn for it are of no use.
	isNew bool

	maps        []shadowMap
	firstMap    int // among those of all lights
	neededPages int
	sharpness   float64 // of a clipmap
	densities   densities

	// casters is a volume around those of the pages that were last drawn, relative to a point of the world.
	casters     []vec.Plane
	castersFrom vec.V3
}

// mapLayout is what decides where a light's texels lie.
type mapLayout struct {
	position, axis         vec.V3
	reach, cone, depthStep float64
	side                   int
}

// casterDetail is the level of detail that casters are tessellated at. It is the camera's, so that a surface matches its own shadow map.
type casterDetail struct {
	eye vec.V3 // or zero, if the detail is the same from everywhere
	// error is how far triangles usually lie from the true surface, in the unit of pixelScale.
	error float64
}

// serves reports whether casters of one detail can stand for those of another, if the eye may have moved some distance.
func (d *casterDetail) serves(wanted *casterDetail, slack float64) bool {
	const maxErrorRatio = 1.6 // enough for the changes of render scale and error that a governor makes from frame to frame
	moved := d.eye.Sub(wanted.eye)
	return d.error <= maxErrorRatio*wanted.error && moved.Dot(moved) <= slack*slack
}

// pixelScale returns the size of a pixel at a metre from the eye, or anywhere for an orthographic camera.
func pixelScale(c *camera.Camera) float64 { return c.HeightAt(1) / float64(c.Height) }

// typicalErrorPx returns how far triangles usually lie from the true surface, which sets the shadow bias.
func typicalErrorPx(s *tess.Settings) float64 {
	const edgeOverError = 6 // an estimate: an edge's length is a very loose bound on its error
	switch s.Mode {
	case tess.ModeError:
		return s.Pixels()
	case tess.ModeEdge:
		return s.Pixels() / edgeOverError
	}
	return 1 // the other modes bound no error
}

// slack returns how far the eye may move before a map is drawn again, if the map is seen from up to some distance.
// It varies with a number, so that maps that were drawn together do not all expire together.
func (s *situation) slack(distance float64, number int) float64 {
	const (
		least, spread = 0.2, 0.12 // shares of the distance
		goldenRatio   = 1.6180339887
		// The bias does not cover the errors of distance mode, so its casters must be almost the camera's triangles.
		distanceMode = 0.002
	)
	if s.Tessellation.Mode == tess.ModeDistance {
		return distanceMode * distance
	}
	phase := float64(number) * goldenRatio
	return (least + spread*(phase-math.Floor(phase))) * distance
}

// soonSlack returns how far the eye moves before a page of a map is about to expire, which leaves a few frames to draw the map in.
func (s *situation) soonSlack(m *shadowMap) float64 {
	const frames, least, most = 5, 0.6, 0.85 // the last two are shares of the slack
	return min(max(m.slack-frames*s.motion.step.Len(), least*m.slack), most*m.slack)
}

// resolution returns the shadow resolution. By default it is four fifths of the picture's longer side,
// in steps so that resizing a window seldom changes it.
func resolution(f *pass.Frame) int {
	const minChosen, step, minDefault, maxDefault = 32, 256, 1024, 2048
	if f.ShadowResolution > 0 {
		return max(f.ShadowResolution, minChosen) &^ 1 // even, to be halved
	}
	side := min(max((4*max(f.Camera.Output.X, f.Camera.Output.Y)/5+step-1)/step*step, minDefault), maxDefault)
	if f.Camera.Orthographic() { // one map covers the whole view
		side *= 2
	}
	return side
}

func newSituation(f *pass.Frame, bounds gpuscene.Bounds, slabs *gpuscene.Slabs) situation {
	s := situation{Frame: f, bounds: bounds, slabs: slabs, view: newViewVolume(withJitter(f.Camera), bounds.Box), side: resolution(f)}
	s.detail.error = typicalErrorPx(&f.Tessellation) * pixelScale(&f.Camera)
	if !f.Camera.Orthographic() || f.Tessellation.Mode == tess.ModeDistance {
		s.detail.eye = f.Camera.DetailEye
	}
	return s
}

// update plans the maps of a lit frame.
func (p *plan) update(f *pass.Frame, sun light.Light, bounds gpuscene.Bounds, slabs *gpuscene.Slabs) error {
	p.situation = newSituation(f, bounds, slabs)
	p.motion, p.lastCamera = motionBetween(&p.lastCamera, &f.Camera), f.Camera
	clipmaps, localMaps := p.setLights(sun)
	if localMaps > maxLocalMaps {
		return fmt.Errorf("the lights in view need %g layers of shadow maps, and %d is the most; turn some of their shadows off", math.Ceil(localMaps), maxLocalMaps)
	}
	// The second term leaves room for each map's last row and column of pages.
	localSide := int(min(float64(p.side), pageStride*(math.Sqrt(maxPagesOfAKind/localMaps)-2))) &^ 1
	p.shareBudget(clipmaps)

	p.neededPages, p.localPages = 0, 0
	maps := 0
	for i := range p.lights {
		l := &p.lights[i]
		before := l.layout
		l.layout.position, l.layout.axis, l.layout.reach, l.layout.cone = l.Position, l.Axis, l.Range, l.Outer
		switch {
		case !l.hasMaps:
		case l.IsDirectional():
			l.planClipmap(&p.situation, p.budget)
		default:
			l.planLocalMaps(&p.situation, localSide)
			p.localPages += l.neededPages
		}
		l.isNew, l.firstMap = l.layout != before, maps
		if p.looksAhead(l) {
			l.lookAhead(&p.situation, p.budget)
		}
		p.neededPages, maps = p.neededPages+l.neededPages, maps+len(l.maps)
	}
	return nil
}

// looksAhead reports whether pages that are drawn for a light before they are needed will be of use.
func (p *plan) looksAhead(l *plannedLight) bool {
	return p.KeepsShadows() && l.IsDirectional() && !l.isNew
}

// setLights takes the frame's lights, and counts the clipmaps and the other maps that they need.
func (p *plan) setLights(sun light.Light) (clipmaps int, localMaps float64) {
	for len(p.lights) <= len(p.Lights) {
		p.lights = append(p.lights, plannedLight{number: len(p.lights)})
	}
	p.lights = p.lights[:1+len(p.Lights)]
	isEmpty := !(p.bounds.Box.Min.X <= p.bounds.Box.Max.X)
	for i := range p.lights {
		l := &p.lights[i]
		l.Light = sun
		if i > 0 {
			l.Light = p.Lights[i-1]
		}
		l.inView = i == 0 || p.reachesView(&l.Light)
		l.hasMaps, l.maps, l.neededPages = l.inView && l.Shadows && !isEmpty, l.maps[:0], 0
		localMaps += l.localMaps()
		if l.hasMaps && l.IsDirectional() {
			clipmaps++
		}
	}
	return clipmaps, localMaps
}

func (s *situation) reachesView(l *light.Light) bool {
	for _, side := range &s.view.sides {
		if !l.IsDirectional() && side.At(l.Position.Sub(s.Camera.Eye)) < -l.Range {
			return false
		}
	}
	return l.Color != vec.V3{}
}

// shareBudget sets the budget of each of some clipmaps, and their total.
func (p *plan) shareBudget(clipmaps int) {
	const (
		// A view falls on less than half of the square of a cascade that is fitted to it.
		shareOfCascades = 0.5
		// Each level needs up to four pages, however small its footprint.
		sparePages     = 5 * maxLevels
		entriesPerPage = 8
	)
	shares := max(clipmaps, 1)
	pages := min(int(shareOfCascades*float64(p.Cascades*p.side*p.side))/(pageSide*pageSide)+sparePages, maxPagesOfAKind/shares)
	p.clipmapPages, p.tableEntries = clipmaps*pages, clipmaps*pages*entriesPerPage
	p.budget = clipmapBudget{float64(pages), float64(pages * entriesPerPage), min(maxLevels, maxClipmapLevels/shares)}
}

// castsShadows reports whether any light would have maps in some view.
func (p *plan) castsShadows() bool {
	for i := range p.lights {
		if p.lights[i].Shadows {
			return true
		}
	}
	return false
}

// appendVolume adds the planes around a light's casters, relative to an eye.
func (l *plannedLight) appendVolume(planes []vec.Plane, eye vec.V3) []vec.Plane {
	for _, plane := range l.casters {
		planes = append(planes, vec.Plane{Normal: plane.Normal, Offset: plane.At(eye.Sub(l.castersFrom))})
	}
	return planes
}
