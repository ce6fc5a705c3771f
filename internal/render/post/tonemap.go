// Package post turns a shaded image into colours on a target: [ToneMap], and then [Display].
// Between them, a live view averages its frames: with [Temporal] while it moves, and with [Refine] at rest.
package post

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/shade"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/wgsl"
)

// ToneMap is the pass that tone maps, antialiases and dithers radiance, or gives a data view its false colours.
type ToneMap struct {
	target  pass.Scratch[image.Point, gpu.Texture]
	group   pass.Scratch[toneMapBindings, bind.Group]
	kernels pass.Shaders[toneMapVariant]
}

// ToneMapInputs is what tone mapping reads.
type ToneMapInputs struct {
	Image       shade.Image
	Environment *environment.Environment // which has the exposure and the curve; nil for a data view
}

type toneMapBindings struct {
	ToneMapInputs
	target *gpu.Texture
}

// NewPicture makes a texture for sRGB colours, premultiplied by alpha.
func NewPicture(scope *gpu.Scope, size image.Point) *gpu.Texture {
	return pass.NewTexture(scope, "tone-mapped colour", size, gpu.RGBA8, gpu.Writable)
}

// Record writes a picture, or one of its own if that is nil, and returns it. A lit frame can instead pack its bytes into an R32U texture.
func (p *ToneMap) Record(c *pass.Context, in ToneMapInputs, picture *gpu.Texture) *gpu.Texture {
	if size := c.TargetSize(); picture == nil {
		picture = p.target.Get(c, size, func(scope *gpu.Scope) *gpu.Texture { return NewPicture(scope, size) })
	}
	bound := toneMapBindings{in, picture}
	group := p.group.Get(c, bound, func(scope *gpu.Scope) *bind.Group {
		out := bind.Set{"color_out": gpu.Written(bound.target)}
		if !c.Lit() {
			return bind.New(scope, c.FrameBindings(), out, bind.Set{"view_values": gpu.Sampled(in.Image.Values)})
		}
		return bind.New(scope, c.FrameBindings(), out, in.Environment.Bindings(), bind.Set{"radiance_in": gpu.Sampled(in.Image.Radiance)})
	})
	if group == nil {
		return nil
	}
	p.kernels.Get(c, toneMapVariant{c.Lit(), c.Lit() && c.Antialias, picture.Format() == gpu.R32U}, group).DispatchPixels(c, c.Size())
	return bound.target
}

type toneMapVariant struct{ lit, fxaa, packed bool }

func (v toneMapVariant) Shader() pass.Shader {
	if !v.lit {
		return pass.Shader{Module: "render/post/false_color", Kernel: "false_color", Program: views.Colors()}
	}
	program := environment.Program().With(wgsl.Program{Constants: map[string]any{"FXAA": v.fxaa, "PACKED": v.packed}})
	return pass.Shader{Module: "render/post/tonemap", Kernel: "tonemap", Program: program}
}
