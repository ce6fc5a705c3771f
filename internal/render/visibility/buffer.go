package visibility

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/raster"
)

const (
	pointsFormat       = gpu.RGBA32F
	triangleInfoFormat = gpu.RG32U
)

// Buffer is a visibility buffer. Tessellated triangles do not outlast a frame, so in place of a triangle's number
// it holds the point of the root patch that each pixel sees.
type Buffer struct {
	// Points has the interpolated tess.Vertex.Data in xyz, and the root patch in w. It is undefined where the depth is 0.
	Points *gpu.Texture
	// Depth has the bits of each float depth. For a peeled layer it is a placeholder, and TriangleInfo has the depths.
	Depth *gpu.Texture
	// TriangleInfo is described in wgsl/render/visibility/triangle_info.wgsl. It is a placeholder unless the frame needs it.
	TriangleInfo *gpu.Texture
	// HardwareDepth is the depth attachment, which lacks the compute rasteriser's triangles.
	HardwareDepth *gpu.Texture
}

// Bindings returns the textures for a shader to read.
func (b Buffer) Bindings() bind.Set {
	return bind.Set{"visibility": gpu.Sampled(b.Points), "depth_buffer": gpu.Sampled(b.Depth), "triangle_info": gpu.Sampled(b.TriangleInfo)}
}

// variant selects a variant of wgsl/render/visibility/write_visibility.wgsl.
type variant struct {
	raster.Features
	peel bool
}

func (v variant) writesTriangleInfo() bool { return v.Barycentrics || v.ParallaxDepth || v.peel }

func (v variant) Shader() pass.Shader {
	spec := gpu.PipelineSpec{Fragment: "fragment", Colors: []gpu.Format{pointsFormat}, Depth: true, CullBack: !v.CullInShader}
	if v.writesTriangleInfo() {
		spec.Colors = append(spec.Colors, triangleInfoFormat)
	}
	s := v.Features.Shader("render/visibility/write_visibility", spec)
	s.Program.Constants["PEEL"], s.Program.Constants["ORDER_VECTORS"] = v.peel, orderVectors
	s.Program.Constants["WRITES_TRIANGLE_INFO"] = v.writesTriangleInfo()
	s.Program.Constants["WRITES_DEPTH"] = v.ParallaxDepth || v.peel
	return s
}
