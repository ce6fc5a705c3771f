package tess

import (
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
	"github.com/scarp3d/scarp/internal/settings"
)

// roundsPerAttempt is the most times that an attempt splits and dices the view. The first round may overflow the list of patches,
// which leaves its histograms incomplete. The second then gives complete ones, and the third is at the scale that they predict.
// The fourth runs only if a mesh's count came out above the prediction.
const roundsPerAttempt = 4

// Under a budget of smallBudget triangles, a run makes up to maxAttempts attempts to fill it: see wgsl/tess/retry.wgsl.
const (
	smallBudget = 100_000
	maxAttempts = 6
)

// Run records the tessellation of a view. Submit it before the next run, since all runs share
// one copy of the view. The budget may not exceed the one given to [New].
func (t *Tessellator) Run(c *gpu.Commands, view View, s Settings, culling Culling) {
	t.settings = s
	c.Fail(settings.Validate("tessellation", &t.settings))
	if s.Budget > t.budget {
		c.Fail(fmt.Errorf("tessellation.budget: %d is more than the %d that the tessellator was made for", s.Budget, t.budget))
	}
	if view.Memory < 0 || view.Memory > MaxMemory {
		c.Fail(fmt.Errorf("tessellator: the view's memory is %d, outside 0 to %d", view.Memory, MaxMemory))
	}
	uniform, retries := s.Mode == ModeUniform && view.Tolerance == 0, s.Budget < smallBudget
	t.lastRunWasUniform = uniform
	if uniform || retries {
		view.Memory = 0
	}
	t.uploadView(c, view, s, culling)
	c.Dispatch(t.kernels.beginRun, 1, t.workGroups...)
	if uniform {
		t.recordUniform(c, s)
		return
	}
	rounds := roundsPerAttempt
	if view.Memory > 0 {
		rounds++ // the first is wasted if the remembered scale proves too coarse
	}
	t.recordAttempt(c, rounds)
	if retries {
		for range maxAttempts - 1 {
			c.Dispatch(t.kernels.planRetry, 1, t.workGroups...)
			t.recordAttempt(c, rounds)
		}
	}
}

// Cull records a new index buffer and draw, of the last run's triangles as another view sees them, such as
// one face of a shadow map. Like a run, it must be submitted before the next.
func (t *Tessellator) Cull(c *gpu.Commands, view View, culling Culling) {
	t.uploadView(c, view, DefaultSettings(), culling)
	c.Clear(t.Draw)
	c.Dispatch(t.kernels.planCull, 1, t.planGroups...)
	t.dispatchIndirect(c, t.kernels.cullTriangles, batchDispatch)
}

// uploadView checks a view and writes it to the kernels' uniform buffer.
func (t *Tessellator) uploadView(c *gpu.Commands, view View, s Settings, culling Culling) {
	if view.Width < 1 || view.Height < 1 || !(view.Near > 0 && view.PixelAngle > 0) {
		c.Fail(errors.New("tessellator: the view needs a size, a near plane and a pixel angle above zero"))
	}
	if len(view.Volume) > tessview.MaxPlanes {
		c.Fail(fmt.Errorf("tessellator: the view's volume has %d planes, and %d is the most", len(view.Volume), tessview.MaxPlanes))
	}
	detail := tessview.Settings{Mode: string(s.Mode), Partition: string(s.Partition), Pixels: s.Pixels(), Distance: struct{ Near, Far, Max float64 }(s.Distance)}
	v := &t.view
	*v = tessview.New(tessview.View(view), detail, tessview.Culling(culling))
	v.Roots, v.Faces, v.Budget = uint32(t.source.Roots), uint32(t.source.Faces), uint32(s.Budget)
	v.TriangleCapacity, v.VertexCapacity = uint32(t.capacity.triangles), uint32(t.capacity.vertices)
	v.PatchCapacity, v.BlockCapacity = uint32(t.capacity.patches), uint32(t.capacity.blocks)
	c.Fail(t.viewBuffer.Write(0, gpu.BytesOf(&t.view)))
}

// recordAttempt records the kernels that take the roots to a draw, in an adaptive mode.
func (t *Tessellator) recordAttempt(c *gpu.Commands, rounds int) {
	k := &t.kernels
	c.Dispatch(k.classifyRoots, (t.source.Roots+workgroupSize-1)/workgroupSize, t.workGroups...)
	for range rounds {
		c.Dispatch(k.splitRoots, 1, t.planGroups...)
		t.dispatchIndirect(c, k.splitBlocks, blockDispatch)
		if k.planDice != nil {
			c.Dispatch(k.planDice, 1, t.planGroups...)
		}
		t.dispatchIndirect(c, k.dice, batchDispatch)
	}
	t.recordOutput(c)
}

// recordOutput records the kernels that turn diced patches into a draw, in any mode.
func (t *Tessellator) recordOutput(c *gpu.Commands) {
	k := &t.kernels
	c.Dispatch(k.planOutput, 1, t.planGroups...)
	t.dispatchIndirect(c, k.evaluateVertices, vertexDispatch)
	t.dispatchIndirect(c, k.morphVertices, patchDispatch)
	t.dispatchIndirect(c, k.cullTriangles, batchDispatch)
}

func (t *Tessellator) dispatchIndirect(c *gpu.Commands, kernel *gpu.Kernel, slot dispatchSlot) {
	c.DispatchIndirect(kernel, t.dispatches, slot.offset(), t.workGroups...)
}
