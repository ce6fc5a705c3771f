package shadow

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/vec"
)

// The atlas is a texture array. A layer holds one map, or four of half the side.
const (
	maxLayers = 24
	maxMaps   = 4 * maxLayers
)

// Plan is the lights that can reach a frame's view, and their shadow maps. The sun is the first.
// A plan reuses its slices from frame to frame.
type Plan struct {
	lights       []plannedLight
	side, layers int // of the atlas

	spheres []sphere // of the cascades
	frustum [4]vec.Plane
	volumes [][]vec.Plane
}

type plannedLight struct {
	light.Light
	maps    []shadowMap
	casters []vec.Plane // the volume that holds them, in eye space
	stale   []int       // the maps that this frame draws
}

// Update plans a frame. A data view has no shadow maps.
func (p *Plan) Update(f *pass.Frame, sun light.Light, scene gpuscene.Bounds) error {
	p.lights, p.spheres, p.side = p.lights[:0], p.spheres[:0], atlasSide(f)
	if f.Lit() {
		p.spheres = appendSliceSpheres(p.spheres, &f.Camera, scene, f.Cascades)
	}
	p.add(&f.Camera, sun, scene.Box)
	for _, l := range f.Lights {
		if reachesView(&f.Camera, &l) {
			p.add(&f.Camera, l, scene.Box)
		}
	}
	return p.pack()
}

// Volumes returns where objects matter: the frustum, and each light's caster volume. It returns nil for everywhere.
func (p *Plan) Volumes(f *pass.Frame) [][]vec.Plane {
	if !f.Culling.Frustum {
		return nil
	}
	wider := f.Camera // by two pixels on each side, for jittered samples
	scale := 1 + 4/float64(min(wider.Width, wider.Height))
	wider.FOV, wider.Span = math.Atan(scale*math.Tan(vec.Radians(wider.FOV)/2))*360/math.Pi, scale*wider.Span
	p.frustum = wider.FrustumSides()
	p.volumes = append(p.volumes[:0], p.frustum[:])
	for i := range p.lights {
		if l := &p.lights[i]; len(l.maps) > 0 {
			p.volumes = append(p.volumes, l.casters)
		}
	}
	return p.volumes
}

// atlasSide returns the texels on a side of a layer. By default it is four fifths of the picture's longer side,
// in steps so that resizing a window seldom changes it.
func atlasSide(f *pass.Frame) int {
	const minChosen, step, minDefault, maxDefault = 32, 256, 1024, 2048
	if f.ShadowResolution > 0 {
		return max(f.ShadowResolution, minChosen) &^ 1 // even, to be halved
	}
	side := min(max((4*max(f.Camera.Output.X, f.Camera.Output.Y)/5+step-1)/step*step, minDefault), maxDefault)
	if f.Camera.Orthographic() { // one cascade usually covers the whole view
		side *= 2
	}
	return side
}

func reachesView(c *camera.Camera, l *light.Light) bool {
	for _, side := range c.FrustumSides() {
		if !l.IsDirectional() && side.At(l.Position.Sub(c.Eye)) < -l.Range {
			return false
		}
	}
	return l.Color != vec.V3{}
}

// add appends a light with its maps.
func (p *Plan) add(c *camera.Camera, source light.Light, scene vec.Box) {
	p.lights = slices.Grow(p.lights, 1)[:len(p.lights)+1]
	l := &p.lights[len(p.lights)-1]
	*l = plannedLight{source, l.maps[:0], l.casters[:0], l.stale[:0]}
	switch {
	case !l.Shadows || len(p.spheres) == 0: // with no spheres, nothing is in view
	case l.IsDirectional():
		for _, s := range p.spheres {
			l.maps = append(l.maps, cascade(s, l.Axis.Scale(-1), p.side, scene))
		}
		l.casters = appendCasterVolume(l.casters, c, l.maps)
	case l.IsSpot():
		l.addPerspectiveMap(c, l.Axis, math.Tan(l.Outer), p.side)
		rows := l.maps[0].projection(c.Eye)
		for _, row := range rows[:2] { // -w <= x, y <= w (Gribb and Hartmann 2001)
			l.casters = append(l.casters, rows[3].Add(row), rows[3].Add(row.Scale(-1)))
		}
	default:
		for _, axis := range []vec.V3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
			l.addPerspectiveMap(c, axis, 1, p.side/2)
		}
	}
}

// addPerspectiveMap adds a map that looks along an axis, and the plane at the light's range in that direction.
func (l *plannedLight) addPerspectiveMap(c *camera.Camera, axis vec.V3, halfWidth float64, texels int) {
	const border = 3 // texels, for the filter
	m := mapFacing(axis.Scale(-1))
	m.origin, m.perspective, m.depthScale = l.Position, true, c.Near
	m.halfWidth, m.texels = halfWidth*float64(texels)/float64(texels-2*border), texels
	l.maps = append(l.maps, m)
	l.casters = append(l.casters, vec.PlaneThrough(l.Position.Add(axis.Scale(l.Range)).Sub(c.Eye), m.toLight))
}

// pack gives each map its place in the atlas.
func (p *Plan) pack() error {
	p.layers = 0
	quarter := 0 // the last layer's next free quarter, or 0 if it is full
	for i := range p.lights {
		for j := range p.lights[i].maps {
			m := &p.lights[i].maps[j]
			if m.texels == p.side || quarter == 0 {
				p.layers, quarter = p.layers+1, 0
			}
			m.layer, m.corner = p.layers-1, image.Pt(quarter%2, quarter/2).Mul(m.texels)
			if m.texels < p.side {
				quarter = (quarter + 1) % 4
			}
		}
	}
	if p.layers > maxLayers {
		return fmt.Errorf("the lights in view need %d layers of shadow maps, and %d is the most; turn some of their shadows off", p.layers, maxLayers)
	}
	return nil
}
