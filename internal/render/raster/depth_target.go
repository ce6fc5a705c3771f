package raster

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// depthTarget is the depth attachment for the hardware's triangles, and a record of the tiles that they covered.
// Beside the compute rasteriser they cover little, and on a GPU without fast clears a whole clear costs more than drawing them.
type depthTarget struct {
	depth      *gpu.Texture
	dirtyTiles *gpu.Buffer // DirtyTiles in wgsl/render/raster/dirty_tiles.wgsl
	clearing   *bind.Group
	tiles      int
}

func newDepthTarget(scope *gpu.Scope, size image.Point) *depthTarget {
	tiles := tilesOver(size)
	t := &depthTarget{depth: pass.NewTexture(scope, "hardware depth", size, gpu.Depth32F, gpu.Attachment), tiles: tiles.X * tiles.Y}
	words := make([]uint32, (2+t.tiles+1)&^1) // the size, the tiles, and padding to the alignment of a vec2u
	words[0], words[1] = uint32(size.X), uint32(size.Y)
	t.dirtyTiles = scope.BufferOf("dirty tiles", gpu.Bytes(words), gpu.Storage)
	t.clearing = bind.New(scope, bind.Set{"dirty_tiles": gpu.ReadOnly(t.dirtyTiles)})
	return t
}

type clearTiles struct{}

func (clearTiles) Shader() pass.Shader {
	return pass.Shader{Module: "render/raster/clear_tiles", Program: constants(), Pipeline: gpu.PipelineSpec{Depth: true, DepthAlways: true}}
}

// TileClear is a draw that empties the hardware depth where the last merge found anything.
type TileClear struct {
	pipeline *pass.Pipeline
	tiles    int
}

// TileClear prepares that draw.
func (r *Rasteriser) TileClear(c *pass.Context) TileClear {
	t := r.bound.target
	return TileClear{r.clearing.Get(c, clearTiles{}, t.clearing), t.tiles}
}

// Draw records it in a render pass that keeps the depth and has no colour attachment.
func (t TileClear) Draw(draws gpu.Pass) {
	t.pipeline.Use(draws)
	draws.Draw(6 * t.tiles) // two triangles each
}
