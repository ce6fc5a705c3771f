package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// maxDaylightSide keeps the bake to a second on a software adapter.
const maxDaylightSide = 1024

// daylight is the terrain's view of the sky: see wgsl/render/daylight.wgsl.
type daylight struct {
	ground  *terraingpu.Source // or nil
	texture *gpu.Texture
	kernel  *gpu.Kernel
	groups  []*gpu.Bindings
	grid    *terrain.Grid
	baked   int // the grid's version, or -1
}

func newDaylight(scope *gpu.Scope, t *terrain.Terrain, ground *terraingpu.Source) (*daylight, error) {
	if t == nil {
		return &daylight{texture: scope.Texture(gpu.TextureSpec{Label: "no daylight", Width: 1, Height: 1, Format: gpu.RGBA8})}, scope.Err()
	}
	columns, rows := t.Grid.Size()
	d := &daylight{ground: ground, grid: t.Grid, baked: -1, texture: scope.Texture(gpu.TextureSpec{
		Label: "daylight", Width: min(columns/2+1, maxDaylightSide), Height: min(rows/2+1, maxDaylightSide),
		Format: gpu.RGBA8, Usage: gpu.Writable,
	})}
	d.groups = []*gpu.Bindings{scope.Bindings(gpu.Written(d.texture)), ground.Bindings}
	d.kernel = scope.Kernel(ground.Program().With(wgsl.Program{Imports: []string{"render/daylight"}}).Compile(scope), "bake_daylight", d.groups...)
	return d, scope.Err()
}

func (d *daylight) bake(c *gpu.Commands) {
	if d.grid != nil && d.baked != terraingpu.Edits(d.grid) {
		dispatchPixels(c, d.kernel, d.texture, d.groups)
		d.baked = terraingpu.Edits(d.grid)
	}
}
