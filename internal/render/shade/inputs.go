package shade

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	gpulightmap "github.com/scarp3d/scarp/internal/gpuscene/lightmap"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/shadow"
	"github.com/scarp3d/scarp/internal/render/visibility"
)

const radianceFormat = gpu.RGBA16F

// SurfaceInputs is what evaluating materials reads, besides the scene.
type SurfaceInputs struct {
	Triangles     visibility.Triangles
	Visible       visibility.Buffer
	Lights        shadow.Lights // relief is marched toward them for its own shadows
	SkyVisibility *gpu.Texture
	Lightmap      *gpulightmap.Lightmap
	Layers        Layers // from LayerCache
}

// bindings returns the resources of wgsl/render/shade/sample_surface.wgsl.
func (in *SurfaceInputs) bindings() []bind.Set {
	return []bind.Set{in.Triangles.Bindings(), in.Lights.Bindings(), in.Lightmap.Bindings(), {"sky_visibility": gpu.Sampled(in.SkyVisibility)}}
}

// Inputs is what shading a lit view reads, besides the scene.
type Inputs struct {
	SurfaceInputs
	Environment *environment.Environment
	Occlusion   *gpu.Texture // from AmbientOcclusion
	// InFront is the radiance of the blended layers before these surfaces, or nil.
	InFront *gpu.Texture
}

// lightingBindings returns the resources of wgsl/render/shade/lighting.wgsl.
func (in *Inputs) lightingBindings() []bind.Set {
	return []bind.Set{in.Triangles.Bindings(), in.Lights.Bindings(), in.Lights.ShadowBindings(), in.Environment.Bindings(), {"occlusion_map": gpu.Sampled(in.Occlusion)}}
}

// Image is a shaded frame before tone mapping.
type Image struct {
	// Radiance is premultiplied by coverage. It is nil for a data view.
	Radiance *gpu.Texture
	// Values is an RGBA32U texture of floats' bits. In w is the view depth of the parallax hit in metres, or 0 for the sky.
	// In xyz is a data view's value. A lit view has it only if the view depth was asked for.
	Values *gpu.Texture
	// Blended has in alpha how much of a pixel blended surfaces cover. It is nil if the scene has none.
	Blended *gpu.Texture
}
