package shadow

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/vec"
)

type atlasSize struct{ side, layers int }

// atlas is the shadow maps, and what each quarter of each layer was last drawn from.
type atlas struct {
	depth    *gpu.Texture // the bits of float depths, since the compute rasteriser cannot write a depth format
	quarters [][4]pass.Result[mapInputs]
}

func newAtlas(scope *gpu.Scope, size atlasSize) *atlas {
	return &atlas{
		depth:    scope.Texture(gpu.TextureSpec{Label: "shadow maps", Width: size.side, Height: size.side, Layers: size.layers, Format: gpu.R32U, Usage: gpu.Writable}),
		quarters: make([][4]pass.Result[mapInputs], size.layers),
	}
}

// mapInputs is what a shadow map's depths depend on.
type mapInputs struct {
	shadowMap
	revision gpuscene.Revision
	detail   gpuscene.Detail // casters are tessellated at the camera's level of detail
	// These decide the caster volume.
	lightRange float64
	cascades   int
	// lightNumber is where the casters' budget scale is stored.
	lightNumber   int
	computeRaster bool
}

// How far the camera may move in a live view before a cascade is drawn again.
const (
	maxCascadeShift = 0.02  // of its half width: within the cascade's padding
	maxEyeShift     = 0.004 // of its half width: the level of detail is then much the same
	maxTurn         = 0.02  // of the field of view: within the caster volume's padding
)

// canStandFor reports whether a map that was drawn can be used in place of one that is wanted.
func (drawn *mapInputs) canStandFor(wanted *mapInputs) bool {
	if *drawn == *wanted || wanted.detail.Still || drawn.perspective {
		return *drawn == *wanted
	}
	was, is := &drawn.detail.Camera, &wanted.detail.Camera
	moved := *drawn
	moved.origin = wanted.origin
	moved.detail.Camera.Eye, moved.detail.Camera.DetailEye, moved.detail.Camera.Forward = is.Eye, is.DetailEye, is.Forward
	return moved == *wanted &&
		drawn.origin.Sub(wanted.origin).Len() < maxCascadeShift*drawn.halfWidth &&
		max(was.Eye.Sub(is.Eye).Len(), was.DetailEye.Sub(is.DetailEye).Len()) < maxEyeShift*drawn.halfWidth &&
		was.Forward.Dot(is.Forward) > math.Cos(vec.Radians(maxTurn*is.FOV))
}

// reuse replaces each map of a plan by the one that the atlas holds, if that will do, and otherwise lists it as stale.
// The caller draws the stale maps in this frame.
func (a *atlas) reuse(c *pass.Context, p *Plan) {
	wanted := mapInputs{revision: c.Scene.Revision(), detail: c.Detail, cascades: c.Cascades, computeRaster: c.ComputeRaster}
	wanted.detail.Camera = c.Camera.Whole() // tiles and samples share their maps
	for i := range p.lights {
		l := &p.lights[i]
		for j := range l.maps {
			wanted.shadowMap, wanted.lightRange, wanted.lightNumber = l.maps[j], l.Range, i
			quarters := a.quartersOf(&l.maps[j], p.side)
			if drawn, ok := intactMap(c, quarters); ok && drawn.canStandFor(&wanted) {
				l.maps[j] = drawn.shadowMap
				continue
			}
			l.stale = append(l.stale, j)
			for k := range quarters {
				quarters[k].Set(c, wanted)
			}
		}
	}
}

func (a *atlas) quartersOf(m *shadowMap, side int) []pass.Result[mapInputs] {
	if m.texels == side {
		return a.quarters[m.layer][:]
	}
	i := m.corner.X/m.texels + 2*(m.corner.Y/m.texels)
	return a.quarters[m.layer][i : i+1]
}

// intactMap returns the map that some quarters hold, unless another has been drawn over part of it.
func intactMap(c *pass.Context, quarters []pass.Result[mapInputs]) (drawn mapInputs, ok bool) {
	drawn, ok = quarters[0].Inputs(c)
	for i := 1; ok && i < len(quarters); i++ {
		ok = !quarters[i].Stale(c, drawn)
	}
	return drawn, ok
}
