package raster

import (
	"image"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/hiz"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// depthTarget is the depth attachment for the hardware's triangles, and a record of the tiles that they covered.
// Beside the compute rasteriser they cover little, and on a GPU without fast clears a whole clear costs more than drawing them.
type depthTarget struct {
	depth      *gpu.Texture
	dirtyTiles *gpu.Buffer // DirtyTiles in wgsl/render/raster/dirty_tiles.wgsl
	clearing   *bind.Group
}

func newDepthTarget(scope *gpu.Scope, size image.Point) *depthTarget {
	tiles := hiz.TilesOver(size)
	t := &depthTarget{depth: pass.NewTexture(scope, "hardware depth", size, gpu.Depth32F, gpu.Attachment)}
	words := make([]uint32, (2+tiles.X*tiles.Y+1)&^1) // the size, the tiles, and padding to the alignment of a vec2u
	words[0], words[1] = uint32(size.X), uint32(size.Y)
	t.dirtyTiles = scope.BufferOf("dirty tiles", gpu.Bytes(words), gpu.Storage)
	t.clearing = bind.New(scope, bind.Set{"dirty_tiles": gpu.ReadOnly(t.dirtyTiles)})
	return t
}

type clearTiles struct{}

func (clearTiles) Shader() pass.Shader {
	return pass.Shader{Module: "render/raster/clear_tiles", Program: constants(), Pipeline: gpu.PipelineSpec{Depth: true, DepthAlways: true}}
}

// tileVertices is the two triangles that clear a tile.
const tileVertices = 6

// ClearTiles records a draw that empties the hardware depth where the last merge found anything.
func (r *Rasteriser) ClearTiles(c *pass.Context) {
	r.clear(c, func(draws gpu.Pass) { draws.Draw(int(r.constants.ClearingVertices)) })
}

// ClearVoidTiles is [Rasteriser.ClearTiles] if the first phase has been discarded, and otherwise draws nothing.
func (r *Rasteriser) ClearVoidTiles(c *pass.Context) {
	r.clear(c, func(draws gpu.Pass) {
		draws.DrawIndirect(r.bound.buffers.counters, int(unsafe.Offsetof(counters{}.Clearing)))
	})
}

func (r *Rasteriser) clear(c *pass.Context, draw func(gpu.Pass)) {
	t := r.bound.target
	pipeline := r.clearing.Get(c, clearTiles{}, t.clearing)
	c.Commands.Render(gpu.PassSpec{Depth: t.depth, Keep: true}, func(draws gpu.Pass) {
		pipeline.Use(draws)
		draw(draws)
	})
}
