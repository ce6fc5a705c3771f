package visibility

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/internal/render/raster"
)

const (
	numbersFormat      = gpu.R32U
	triangleInfoFormat = gpu.RG32U
)

// Buffer is a visibility buffer: the triangle that each pixel sees. Shaders read it through wgsl/render/visibility/read.wgsl.
type Buffer struct {
	// numbers is undefined where the depth is 0.
	numbers *gpu.Texture
	// Buffers has the triangles that the numbers stand for.
	Buffers    raster.DrawBuffers
	rasteriser *raster.Rasteriser
	// Depth has the bits of each float depth. For a peeled layer it is a placeholder, and TriangleInfo has the depths.
	Depth *gpu.Texture
	// TriangleInfo is described in wgsl/render/visibility/triangle_info.wgsl. It is a placeholder unless the frame needs it.
	TriangleInfo *gpu.Texture
	// HardwareDepth is the depth attachment, which lacks the compute rasteriser's triangles.
	HardwareDepth *gpu.Texture
}

// Bindings returns the resources of that module.
func (b Buffer) Bindings() bind.Set {
	set := b.Buffers.Triangles.DataBindings()
	set["visibility"], set["depth_buffer"], set["triangle_info"] = gpu.Sampled(b.numbers), gpu.Sampled(b.Depth), gpu.Sampled(b.TriangleInfo)
	return set
}

// Draws returns what the hardware has drawn. Unless the compute rasteriser took part, that is all the triangles.
func (b Buffer) Draws() raster.Draws { return b.rasteriser.Draws() }

// Spent returns the R32U texture of the triangles' numbers, for a pass to overwrite once nothing will read them.
func (b Buffer) Spent() *gpu.Texture { return b.numbers }

// OwnerAt waits for the GPU, and returns what a pixel sees. The pixel must not be sky.
func (b Buffer) OwnerAt(pixel image.Point) (patchtree.Owner, error) {
	var number uint32
	texel, err := b.numbers.ReadRect(image.Rect(0, 0, 1, 1).Add(pixel))
	if err != nil {
		return patchtree.Owner{}, err
	}
	copy(gpu.BytesOf(&number), texel)
	return b.Buffers.Triangles.OwnerOf(int(number))
}

// variant selects a variant of wgsl/render/visibility/write_visibility.wgsl.
type variant struct {
	raster.Features
	peel      bool
	findsHits bool // it has the code for more than plain cut-outs
}

func (v variant) writesTriangleInfo() bool { return v.Barycentrics || v.ParallaxDepth || v.peel }

func (v variant) Shader() pass.Shader {
	spec := gpu.PipelineSpec{Fragment: "fragment", Colors: []gpu.Format{numbersFormat}, Depth: true, CullBack: !v.CullInShader}
	if v.writesTriangleInfo() {
		spec.Colors = append(spec.Colors, triangleInfoFormat)
	}
	s := v.Features.Shader("render/visibility/write_visibility", spec)
	s.Program.Constants["PEEL"], s.Program.Constants["ORDER_VECTORS"] = v.peel, orderVectors
	s.Program.Constants["WRITES_TRIANGLE_INFO"] = v.writesTriangleInfo()
	s.Program.Constants["FINDS_HITS"] = v.findsHits
	s.Program.Constants["WRITES_DEPTH"] = v.ParallaxDepth || v.peel
	return s
}
