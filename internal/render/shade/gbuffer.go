package shade

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/shadow"
	"github.com/scarp3d/scarp/internal/render/views"
)

// gBuffer is two textures, which wgsl/render/shade/gbuffer.wgsl describes. In a lit view they hold one round of batches.
type gBuffer struct{ geometry, material *gpu.Texture }

// oneTexel is the size of a texture that must be bound, but is not wanted.
var oneTexel = image.Pt(1, 1)

func newGBuffer(scope *gpu.Scope, geometry, material image.Point) gBuffer {
	return gBuffer{
		pass.NewTexture(scope, "G-buffer geometry", geometry, gpu.RGBA32U, gpu.Writable),
		pass.NewTexture(scope, "G-buffer material", material, gpu.RGBA32U, gpu.Writable),
	}
}

// newRoundNumber returns the buffer that tells a dispatch its round.
func newRoundNumber(scope *gpu.Scope, round int) *gpu.Buffer {
	return scope.BufferOf("round", gpu.BytesOf(&[4]uint32{uint32(round)}), gpu.Uniform|gpu.Storage)
}

// resolveGroup returns a bind group for wgsl/render/shade/resolve.wgsl.
func (g gBuffer) resolveGroup(c *pass.Context, scope *gpu.Scope, in *SurfaceInputs, lists *workLists, round *gpu.Buffer) *bind.Group {
	return bind.New(scope, append(in.bindings(), c.FrameBindings(), in.Visible.Bindings(), bind.Set{
		"round": gpu.Constants(round), "batches": gpu.ReadOnly(lists.batches), "layer_cache": gpu.ReadWrite(in.Layers.table),
		"gbuffer_geometry": gpu.Written(g.geometry), "gbuffer_material": gpu.Written(g.material),
	})...)
}

// resolveVariant selects a variant of the kernel that fills the G-buffer from a visibility buffer.
type resolveVariant struct {
	positionsOnly bool // it stops at the parallax hit
}

func (v resolveVariant) Shader() pass.Shader {
	program := shadow.Program().With(views.Values()).With(tileProgram(map[string]any{"POSITIONS_ONLY": v.positionsOnly}))
	return pass.Shader{Module: "render/shade/resolve", Kernel: "resolve", Program: program, ReadsScene: true}
}
