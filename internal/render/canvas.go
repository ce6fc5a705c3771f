package render

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
)

// canvas is a depth texture for the hardware's triangles, with a record of where they lie. See wgsl/render/stains.wgsl.
type canvas struct {
	depth  *gpu.Texture
	stains *gpu.Buffer
	wiping *gpu.Bindings
	tiles  int
}

func newCanvas(scope *gpu.Scope, label string, size image.Point) canvas {
	tiles := tilesOver(size)
	c := canvas{tiles: tiles.X * tiles.Y}
	c.depth = scope.Texture(gpu.TextureSpec{Label: label, Width: size.X, Height: size.Y, Format: gpu.Depth32F, Usage: gpu.Attachment})
	words := make([]uint32, (c.tiles+3)&^1)
	words[0], words[1] = uint32(size.X), uint32(size.Y)
	c.stains = scope.BufferOf(label+": stains", gpu.Bytes(words), gpu.Storage)
	c.wiping = bind(scope, slots{atStains: gpu.ReadOnly(c.stains)})
	return c
}

func (r *Renderer) wiper(c *gpu.Commands, v canvas) *gpu.Pipeline {
	return r.pipeline(c, "render/wipe", 0, gpu.PipelineSpec{Depth: true, DepthAlways: true}, v.wiping)
}

// wipe empties a canvas that was last merged, in a pass that has no colours.
func (v canvas) wipe(pass gpu.Pass, wiper *gpu.Pipeline) {
	pass.Use(wiper, v.wiping)
	pass.Draw(6 * v.tiles)
}
