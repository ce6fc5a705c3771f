package shadow

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// maxLocalMaps is the most maps of full size that the spot and point lights in view may have. Four faces of a cube count as one.
const maxLocalMaps = 24

// localMaps returns what a light adds toward that limit.
func (l *plannedLight) localMaps() float64 {
	switch {
	case !l.hasMaps || l.IsDirectional():
		return 0
	case l.IsSpot():
		return 1
	}
	return 6.0 / 4
}

// planLocalMaps gives a spot or a point light its maps, all of whose pages are needed, and the volume that holds its casters.
func (l *plannedLight) planLocalMaps(s *situation, side int) {
	// A depth has 30 bits, which reach the light's range or the scene's end.
	span := min(l.Range, s.bounds.Box.Centre().Sub(l.Position).Len()+s.bounds.Box.Diagonal())
	l.layout.side, l.layout.depthStep = side, quantiseUp(max(span, minLength), 1)/(1<<29)
	l.casters, l.castersFrom = l.casters[:0], l.Position
	if !l.IsSpot() {
		for _, axis := range [...]vec.V3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
			l.addPerspectiveMap(s, axis, 1, side/2)
		}
		return
	}
	m := l.addPerspectiveMap(s, l.Axis, math.Tan(l.Outer), side)
	for _, across := range [...]vec.V3{m.right, m.up, m.right.Scale(-1), m.up.Scale(-1)} {
		l.casters = append(l.casters, vec.Plane{Normal: l.Axis.Scale(m.centre * m.texel).Add(across)})
	}
}

// addPerspectiveMap adds a map that looks along an axis, and the plane at the light's range in that direction.
// The half width is at a metre from the light.
func (l *plannedLight) addPerspectiveMap(s *situation, axis vec.V3, halfWidth float64, texels int) *shadowMap {
	const border = 3 // texels, for the filter
	c := &s.Camera
	l.maps = append(l.maps, shadowMap{
		axes: axesFacing(axis.Scale(-1)), number: len(l.maps), origin: l.Position, centre: float64(texels) / 2,
		texel: 2 * halfWidth / float64(texels-2*border), depthStep: l.layout.depthStep, near: c.Near,
		slack: s.slack(max(2*s.bounds.Nearest, l.Position.Sub(c.Eye).Len()-l.Range), l.number),
	})
	m := &l.maps[len(l.maps)-1]
	m.needed.setSquare(0.5/pageStride, (float64(texels)-0.5)/pageStride)
	m.setWindow()
	l.neededPages += m.neededPages()
	l.casters = append(l.casters, vec.Plane{Normal: m.toLight, Offset: l.Range})
	return m
}
