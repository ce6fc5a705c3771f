package shade

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/shadow"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/wgsl"
)

// bandRows is the height of the G-buffer. A picture is resolved and lit in bands, so that the G-buffer's 32 bytes a pixel
// take little memory. Four bands cover 1080 rows in whole workgroups.
const bandRows = 272

// gBuffer is two textures, which wgsl/render/shade/gbuffer.wgsl describes.
type gBuffer struct {
	geometry, material *gpu.Texture
	bands              int
}

type gBufferSpec struct {
	size image.Point // of the viewport
	// wholeGeometry gives the first texture the viewport's height, so that it can serve as Image.Values.
	wholeGeometry bool
}

func (s gBufferSpec) band() image.Point { return image.Pt(s.size.X, min(s.size.Y, bandRows)) }

func (s gBufferSpec) build(scope *gpu.Scope) *gBuffer {
	geometrySize := s.band()
	if s.wholeGeometry {
		geometrySize = s.size
	}
	return &gBuffer{
		geometry: pass.NewTexture(scope, "G-buffer geometry", geometrySize, gpu.RGBA32U, gpu.Writable),
		material: pass.NewTexture(scope, "G-buffer material", s.band(), gpu.RGBA32U, gpu.Writable),
		bands:    (s.size.Y + bandRows - 1) / bandRows,
	}
}

// bandBinding is Band in wgsl/render/shade/band.wgsl.
func bandBinding(scope *gpu.Scope, band int, withBackground bool) gpu.Binding {
	return gpu.ReadOnly(scope.BufferOf("band", gpu.Bytes([]uint32{uint32(band * bandRows), pass.Flag(withBackground)}), gpu.Storage))
}

// resolveGroups returns the bind group of each band for wgsl/render/shade/resolve.wgsl.
func (g *gBuffer) resolveGroups(c *pass.Context, scope *gpu.Scope, in *SurfaceInputs) (groups []*bind.Group) {
	for band := range g.bands {
		groups = append(groups, bind.New(scope, slices.Concat(in.bindings(), []bind.Set{c.FrameBindings(), in.Visible.Bindings(), {
			"band": bandBinding(scope, band, false), "gbuffer_geometry": gpu.Written(g.geometry), "gbuffer_material": gpu.Written(g.material),
		}})...))
	}
	return groups
}

// resolveVariant selects a variant of the kernel that fills the G-buffer from a visibility buffer.
type resolveVariant struct {
	positionsOnly bool // it stops at the parallax hit
}

func (v resolveVariant) Shader() pass.Shader {
	program := shadow.Program().With(views.Values()).With(wgsl.Program{Constants: map[string]any{"POSITIONS_ONLY": v.positionsOnly}})
	return pass.Shader{Module: "render/shade/resolve", Kernel: "resolve", Program: program, ReadsScene: true}
}
