package tess

import (
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
)

// Tessellator turns one source into triangles, for one view at a time.
type Tessellator struct {
	// The output of the last run: [Vertex] values, 32-bit indices, and the arguments of an indexed indirect draw.
	// At [TriangleDispatch], Draw also has those of a dispatch.
	Vertices, Indices, Draw *gpu.Buffer

	source   Source
	budget   int // the largest that a run may have
	capacity capacity
	twoSided bool // Indices can hold both sides of every triangle

	viewBuffer, state, dispatches *gpu.Buffer
	// The bind groups of the kernels, with the source's from the second on. A dispatch may not write the buffer that sizes it,
	// so planGroups has dispatches where workGroups has Draw.
	planGroups, workGroups []*gpu.Bindings
	kernels                kernels
	uniformMode            uniformDicer

	lastRunWasUniform bool
	// Pointers to these escape, so they are fields to keep a run from allocating.
	view     tessview.Uniform
	settings Settings
}

// New makes a tessellator whose buffers can hold a budget of triangles. The scope owns it.
func New(scope *gpu.Scope, source Source, budget int) (*Tessellator, error) {
	if source.Roots < 0 || budget < 1 {
		return nil, fmt.Errorf("tessellator: %d root patches and a budget of %d make no sense", source.Roots, budget)
	}
	capacity, err := capacityFor(budget, source.baseTriangles())
	if err != nil {
		return nil, err
	}
	indexBytes := capacity.triangles * 3 * wordBytes
	if source.TwoSided { // a triangle that is nearly edge on is drawn with both windings
		indexBytes *= 2
	}
	t := &Tessellator{
		source: source, budget: budget, twoSided: source.TwoSided, capacity: capacity,
		Vertices:   scope.Buffer("vertices", capacity.vertices*vertexBytes, gpu.Storage|gpu.Vertex),
		Indices:    scope.Buffer("indices", indexBytes, gpu.Storage|gpu.Index),
		Draw:       scope.Buffer("draw arguments", drawBytes, gpu.Storage|gpu.Indirect),
		viewBuffer: scope.Buffer("tessellation view", int(unsafe.Sizeof(tessview.Uniform{})), gpu.Uniform),
		state:      scope.Buffer("tessellation state", stateBytes, gpu.Storage),
		dispatches: scope.Buffer("dispatch arguments", int(dispatchSlots)*dispatchBytes, gpu.Storage|gpu.Indirect),
	}
	patchSlots := scope.Buffer("patches", (capacity.patches+blockLists*capacity.blocks)*patchSlotBytes, gpu.Storage)
	localTriangles := scope.Buffer("triangles", capacity.triangles*localTriangleBytes, gpu.Storage)
	// Every group 0 starts with the bindings of wgsl/tess/view.wgsl, state.wgsl and buffers.wgsl.
	groupsWith := func(more ...gpu.Binding) []*gpu.Bindings {
		common := []gpu.Binding{
			gpu.Constants(t.viewBuffer), gpu.ReadWrite(t.state), gpu.ReadWrite(patchSlots), gpu.ReadWrite(t.Vertices), gpu.ReadWrite(localTriangles),
		}
		return append([]*gpu.Bindings{scope.Bindings(append(common, more...)...)}, source.Groups...)
	}
	t.planGroups = groupsWith(gpu.ReadWrite(t.Indices), gpu.ReadWrite(t.dispatches))
	t.workGroups = groupsWith(gpu.ReadWrite(t.Indices), gpu.ReadWrite(t.Draw))
	t.uniformMode = newUniformDicer(scope, groupsWith)
	t.kernels = compileKernels(scope, &source, t.planGroups, t.workGroups)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

// Rebind gives the tessellator another source with the same program, as when objects come and go.
// It reports false, and changes nothing, if the program differs or the buffers are too small. Make a new tessellator then.
func (t *Tessellator) Rebind(source Source) bool {
	if source.baseTriangles() > t.capacity.roots || (source.TwoSided && !t.twoSided) || !source.Program.Equal(t.source.Program) {
		return false
	}
	t.source = source
	t.planGroups = append(t.planGroups[:1], source.Groups...)
	t.workGroups = append(t.workGroups[:1], source.Groups...)
	t.uniformMode.groups = append(t.uniformMode.groups[:1], source.Groups...)
	return true
}

// Scale returns a buffer that starts with one f32: the factor by which the budget
// multiplied ErrorPx or EdgePx in the last run. It can be bound as read-only storage.
func (t *Tessellator) Scale() *gpu.Buffer { return t.state }
