package shade

import (
	"cmp"
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// occlusionFormat is described in wgsl/render/shade/occlusion_texel.wgsl.
const occlusionFormat = gpu.R32U

// occlusionRadius is OcclusionRadius in wgsl/render/shade/ambient_occlusion.wgsl.
type occlusionRadius struct {
	Pixels, Metres float32
	Unused         [2]uint32
}

// OcclusionRadiusPx returns the farthest that ambient occlusion looks from a pixel.
func OcclusionRadiusPx(f *pass.Frame) float64 {
	const (
		defaultShare = 0.06 // of the picture's height, for a radius that is constant on screen
		maxShare     = 0.15 // the limit on a radius that is given in metres
		maxPx        = 256  // which bounds the overlap of tiles
	)
	share := defaultShare
	if f.OcclusionRadius > 0 {
		share = maxShare
	}
	return min(share*float64(f.Camera.Height), maxPx)
}

// AmbientOcclusion is the pass that estimates occlusion from the depth buffer, and then blurs the estimate.
type AmbientOcclusion struct {
	radius  pass.Uniform[occlusionRadius]
	targets pass.Scratch[*gpu.Texture, occlusionTargets] // by the depth texture
	kernels pass.Shaders[pass.Entry]
}

type occlusionTargets struct {
	blurred              *gpu.Texture
	estimating, blurring *bind.Group
}

// Record reads the Depth of the opaque visibility buffer, and returns a map at half resolution, or a placeholder if the pass is off.
func (p *AmbientOcclusion) Record(c *pass.Context, depth *gpu.Texture) *gpu.Texture {
	if c.OcclusionStrength == 0 {
		return c.Placeholder(occlusionFormat)
	}
	const unlimited = 1e30
	radius := p.radius.Write(c, "occlusion radius", occlusionRadius{Pixels: float32(OcclusionRadiusPx(c.Frame)), Metres: float32(cmp.Or(c.OcclusionRadius, unlimited))})
	halve := func(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }
	half := halve(c.Size())
	t := p.targets.Get(c, depth, func(scope *gpu.Scope) *occlusionTargets {
		noisy := pass.NewTexture(scope, "noisy ambient occlusion", halve(c.TargetSize()), occlusionFormat, gpu.Writable)
		blurred := pass.NewTexture(scope, "ambient occlusion", halve(c.TargetSize()), occlusionFormat, gpu.Writable)
		return &occlusionTargets{
			blurred,
			bind.New(scope, c.FrameBindings(), bind.Set{
				"occlusion_radius": gpu.Constants(radius), "depth_buffer": gpu.Sampled(depth), "occlusion_out": gpu.Written(noisy),
			}),
			bind.New(scope, c.FrameBindings(), bind.Set{"occlusion_map": gpu.Sampled(noisy), "occlusion_out": gpu.Written(blurred)}),
		}
	})
	if t == nil {
		return nil
	}
	p.kernels.Get(c, pass.Entry{Module: "render/shade/ambient_occlusion", Kernel: "estimate_occlusion"}, t.estimating).DispatchPixels(c, half)
	p.kernels.Get(c, pass.Entry{Module: "render/shade/occlusion_blur", Kernel: "blur_occlusion"}, t.blurring).DispatchPixels(c, half)
	c.Mark("occlusion")
	return t.blurred
}
