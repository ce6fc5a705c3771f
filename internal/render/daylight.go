package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// maxDaylightSide keeps the bake to a second or two on a software adapter.
const maxDaylightSide = 1024

// daylight is the terrain's own shadow and its view of the sky: see wgsl/render/daylight.wgsl.
type daylight struct {
	texture *gpu.Texture
	kernel  *gpu.Kernel
	groups  []*gpu.Bindings
	sun     vec.V3 // that the texture was baked for
}

func newDaylight(scope *gpu.Scope, t *terrain.Terrain, constants *gpu.Buffer, ground *gpu.Bindings) (*daylight, error) {
	if t == nil {
		return &daylight{texture: scope.Texture(gpu.TextureSpec{Label: "no daylight", Width: 1, Height: 1, Format: gpu.RGBA16F})}, scope.Err()
	}
	columns, rows := t.Grid.Size()
	d := &daylight{texture: scope.Texture(gpu.TextureSpec{
		Label: "daylight", Width: min(columns/2+1, maxDaylightSide), Height: min(rows/2+1, maxDaylightSide),
		Format: gpu.RGBA16F, Usage: gpu.Writable,
	})}
	d.groups = []*gpu.Bindings{scope.Bindings(gpu.Constants(constants), gpu.Written(d.texture)), ground}
	d.kernel = scope.Kernel(wgsl.Program{Imports: []string{"render/daylight"}}.Compile(scope), "bake_daylight", d.groups...)
	return d, scope.Err()
}

func (d *daylight) bake(c *gpu.Commands, sun vec.V3) {
	if d.kernel != nil && sun != d.sun {
		dispatchPixels(c, d.kernel, d.texture, d.groups)
		d.sun = sun
	}
}

// dispatchPixels runs a kernel of 8x8 workgroups over a texture.
func dispatchPixels(c *gpu.Commands, kernel *gpu.Kernel, over *gpu.Texture, groups []*gpu.Bindings) {
	width, height := over.Size()
	c.Dispatch2D(kernel, (width+7)/8, (height+7)/8, groups...)
}

func (d *daylight) forget() { d.sun = vec.V3{} }
