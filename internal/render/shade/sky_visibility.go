package shade

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/wgsl"
)

// maxSkyVisibilitySide keeps the pass to a second on a software adapter.
const maxSkyVisibilitySide = 1024

// SkyVisibility is the pass that maps how much of the sky each place on the terrain sees.
// It runs only when the terrain is new or has been edited.
type SkyVisibility struct {
	target pass.Resource[int, skyVisibilityMap] // by the terrain's ID
}

type skyVisibilityMap struct {
	texture *gpu.Texture
	kernel  *gpu.Kernel
	groups  []*gpu.Bindings
	result  pass.Result[int] // by the number of the grid's edits
}

// Record returns the map, whose red channel is the visible share of the sky. A data view does not bring it up to date.
func (p *SkyVisibility) Record(c *pass.Context) *gpu.Texture {
	terrain, id := c.Scene.Terrain()
	m := p.target.Get(c, id, func(scope *gpu.Scope) *skyVisibilityMap {
		if terrain == nil {
			return &skyVisibilityMap{texture: pass.NewTexture(scope, "no sky visibility", image.Pt(1, 1), gpu.RGBA8, 0)}
		}
		columns, rows := c.Terrain.Grid.Size()
		size := image.Pt(min(columns/2+1, maxSkyVisibilitySide), min(rows/2+1, maxSkyVisibilitySide))
		m := &skyVisibilityMap{texture: pass.NewTexture(scope, "sky visibility", size, gpu.RGBA8, gpu.Writable)}
		// It reads the terrain alone, so that a change of materials does not compile it again.
		group := bind.New(scope, bind.Set{"sky_visibility_out": gpu.Written(m.texture)})
		program := terrain.Program().With(pass.Program()).With(group.Numbers).With(wgsl.Program{Imports: []string{"render/shade/sky_visibility"}})
		m.groups = []*gpu.Bindings{group.Bindings, terrain.Bindings}
		m.kernel = scope.Kernel(program.Compile(scope), "map_sky_visibility", m.groups...)
		return m
	})
	if m == nil {
		return nil
	}
	if terrain == nil || !c.Lit() {
		return m.texture
	}
	if edits := terrain.GridVersion(); m.result.Stale(c, edits) {
		groups := pass.PixelWorkgroups(image.Pt(m.texture.Size()))
		c.Commands.Dispatch2D(m.kernel, groups.X, groups.Y, m.groups...)
		m.result.Set(c, edits)
	}
	return m.texture
}
