package render

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
)

// The most lamps besides the sun, and the most shadow maps and layers of them.
const (
	MaxLamps        = 63
	maxShadowMaps   = 96
	maxShadowLayers = 24
)

// Lamp is a light besides the sun.
type Lamp struct {
	Position vec.V3
	Axis     vec.V3  // the way that it shines, of unit length
	Color    vec.V3  // times its intensity
	Range    float64 // 0 for a directional light
	// A spot fades between these angles from its axis, in radians. Both are 0 for other lamps.
	Inner, Outer float64
	Shadows      bool
}

// shadowMap is one square view from a lamp.
type shadowMap struct {
	origin, right, up, toward vec.V3
	spread, depthUnit         float64 // as in wgsl/render/lamps.wgsl
	perspective               bool
	texels, layer             int
	corner                    image.Point
}

// facing returns a map whose axes look against a direction.
func facing(toward vec.V3) shadowMap {
	right := vec.V3{X: toward.Z, Z: -toward.X}
	if right.Len() < 1e-9 {
		right = vec.V3{X: 1}
	}
	right = right.Unit()
	return shadowMap{right: right, up: toward.Cross(right), toward: toward}
}

// rows returns those of the matrix from an eye's space to the map's clip space.
func (m *shadowMap) rows(eye vec.V3) [4]plane {
	along := func(axis vec.V3) plane { return planeThrough(m.origin.Sub(eye), axis) }
	x, y := along(m.right).scaled(1/m.spread), along(m.up).scaled(1/m.spread)
	if m.perspective {
		return [4]plane{x, y, {offset: m.depthUnit}, along(m.toward).scaled(-1)}
	}
	return [4]plane{x, y, along(m.toward).plus(plane{offset: m.spread}).scaled(1 / m.depthUnit), {offset: 1}}
}

// plannedLamp is a lamp with the maps that it needs for a frame, and where its casters can be.
type plannedLamp struct {
	Lamp
	maps   []shadowMap
	volume []plane
	due    []int // the maps that are to be drawn
}

// lampPlan is the lamps that can light a frame. The sun is the first.
type lampPlan struct {
	lamps        []plannedLamp
	side, layers int // of the shadow maps

	// Room for lists, which like those above is used again by the next frame.
	spheres []sphere
	sides   [4]plane
	wanted  [][]plane
}

// add appends a lamp with no maps.
func (p *lampPlan) add(lamp Lamp) {
	p.lamps = slices.Grow(p.lamps, 1)[:len(p.lamps)+1]
	l := &p.lamps[len(p.lamps)-1]
	*l = plannedLamp{lamp, l.maps[:0], l.volume[:0], l.due[:0]}
}

// shadowSide returns the texels on a side of a cascade.
func (f *Frame) shadowSide() int {
	if f.ShadowSide > 0 {
		return max(f.ShadowSide, 32) &^ 1
	}
	const step = 256
	side := min(max((4*max(f.Width, f.Height)/5+step-1)/step*step, 4*step), 8*step)
	if f.orthographic() { // one cascade covers it all
		side *= 2
	}
	return side
}

func (p *lampPlan) update(f *Frame, sun Lamp, e extent) error {
	p.lamps, p.spheres, p.side, p.layers = p.lamps[:0], p.spheres[:0], f.shadowSide(), 0
	if f.Lit() {
		p.spheres = f.appendSlices(p.spheres, e, f.Cascades)
	}
	p.add(sun)
	for _, lamp := range f.Lamps {
		if f.reaches(lamp) {
			p.add(lamp)
		}
	}
	var maps, quarter int // the next quarter of the last layer that is free, or 0
	for i := range p.lamps {
		planned := &p.lamps[i]
		if planned.Shadows && len(p.spheres) > 0 {
			planned.maps, planned.volume = f.mapsOf(planned, p.side, p.spheres, e.box)
		}
		for j := range planned.maps {
			m := &planned.maps[j]
			if m.texels == p.side || quarter == 0 {
				p.layers, quarter = p.layers+1, 0
			}
			m.layer, m.corner = p.layers-1, image.Pt(quarter%2, quarter/2).Mul(m.texels)
			if m.texels < p.side {
				quarter = (quarter + 1) % 4
			}
		}
		maps += len(planned.maps)
	}
	if maps > maxShadowMaps || p.layers > maxShadowLayers {
		return fmt.Errorf("the lights in view need %d layers of shadow maps, and %d is the most; turn some of their shadows off", p.layers, maxShadowLayers)
	}
	return nil
}

// volumes returns where objects matter: in view, or casting a shadow into it. It returns nil for everywhere.
func (p *lampPlan) volumes(f *Frame) [][]plane {
	if !f.Culling.Frustum {
		return nil
	}
	wider := f.Geometry // by a pixel or two, for samples that are off their pixels' centres
	slack := 1 + 4/float64(min(f.Width, f.Height))
	wider.FOV, wider.Span = math.Atan(slack*math.Tan(vec.Radians(f.FOV)/2))*360/math.Pi, slack*f.Span
	p.sides = wider.sides()
	p.wanted = append(p.wanted[:0], p.sides[:])
	for _, lamp := range p.lamps {
		if len(lamp.maps) > 0 {
			p.wanted = append(p.wanted, lamp.volume)
		}
	}
	return p.wanted
}

// reaches reports whether a lamp's light can come into view.
func (g *Geometry) reaches(lamp Lamp) bool {
	for _, side := range g.sides() {
		if lamp.Range > 0 && side.at(lamp.Position.Sub(g.Eye)) < -lamp.Range {
			return false
		}
	}
	return lamp.Color != vec.V3{}
}

// mapsOf returns a directional light's cascades, a spot's one map, or the six of half the side around a point light.
func (g *Geometry) mapsOf(lamp *plannedLamp, side int, spheres []sphere, scene box) (maps []shadowMap, volume []plane) {
	maps, volume = lamp.maps, lamp.volume
	if lamp.Range == 0 {
		for _, s := range spheres {
			maps = append(maps, cascade(s, lamp.Axis.Scale(-1), side, scene))
		}
		return maps, g.appendCasterVolume(volume, maps)
	}
	look := func(axis vec.V3, spread float64, texels int) {
		const border = 3 // texels, for the filter
		m := facing(axis.Scale(-1))
		m.origin, m.perspective, m.depthUnit = lamp.Position, true, g.Near
		m.spread, m.texels = spread*float64(texels)/float64(texels-2*border), texels
		maps = append(maps, m)
		volume = append(volume, planeThrough(lamp.Position.Add(axis.Scale(lamp.Range)).Sub(g.Eye), m.toward))
	}
	if lamp.Outer > 0 {
		look(lamp.Axis, math.Tan(lamp.Outer), side)
		rows := maps[0].rows(g.Eye)
		for _, row := range rows[:2] {
			volume = append(volume, rows[3].plus(row), rows[3].plus(row.scaled(-1)))
		}
		return maps, volume
	}
	for _, axis := range []vec.V3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		look(axis, 1, side/2)
	}
	return maps, volume
}
