package tess

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/wgsl"
)

// Nesting is the least ratio between the importance of an edge and that of any edge its bisection
// leads to. It gives each vertex time to morph into place, and puts rounding out of the question.
const Nesting = 1.067

// Source is a surface to tessellate.
type Source struct {
	// Program defines the functions that wgsl/tess/types.wgsl lists.
	Program wgsl.Program
	// Groups are its bind groups, from @group(1) on.
	Groups []*gpu.Bindings
	// Roots is the number of its root patches.
	Roots int
	// Faces is the number of its faces, for uniform mode, and Quads how many of those have four sides.
	Faces, Quads int
	// TwoSided says that source_facing can return FACING_BOTH.
	TwoSided bool
}

func (s *Source) program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{"HOLES": false}}.With(s.Program)
}

// Vertex is the layout of the vertex buffer.
type Vertex struct {
	Position [3]float32 // metres from the eye
	Root     uint32     // the root patch that it lies on
	Data     [3]float32 // the source's own
	Patch    uint32     // a hash that is the same for all vertices of a patch
}

// VertexAttributes describes [Vertex] to a render pipeline.
func VertexAttributes() []gpu.Attribute {
	return []gpu.Attribute{gpu.Float3, gpu.Uint32, gpu.Float3, gpu.Uint32}
}

// Tessellator turns one source into triangles, for one view at a time.
type Tessellator struct {
	// The output of the last run: [Vertex] values, 32-bit indices, and the arguments of an indexed indirect draw.
	// At [TriangleDispatch], Draw also has those of a dispatch.
	Vertices, Indices, Draw *gpu.Buffer

	source                       Source
	twoSided                     bool
	tiled                        bool // the last run was in uniform mode
	budget                       int
	room                         room
	view                         viewConstants
	settings                     Settings // here so that checking them allocates nothing
	constants, state, dispatches *gpu.Buffer
	planning, working            []*gpu.Bindings
	uniform                      uniformDicer

	begin, refine, planPlace, planCull               *gpu.Kernel
	sortRoots, fan, dice, place, morph, cull, review *gpu.Kernel
	planDice                                         *gpu.Kernel // on a software adapter, where workgroups that find no batch are dear
}

// Sizes and offsets of what the shaders keep in buffers, in bytes.
const (
	slotBytes  = 96
	stateBytes = int(unsafe.Sizeof(stateHead{})) + (3*512+1+MaxMemory)*4
	drawBytes  = 8 * 4

	fanDispatch    = 0
	batchDispatch  = 16
	patchDispatch  = 32
	vertexDispatch = 48
	dispatchBytes  = 64
)

// TriangleDispatch is the byte offset, in a tessellator's Draw, of a dispatch with a workgroup for every 64 triangles drawn.
const TriangleDispatch = 5 * 4

// New makes a tessellator with room for a budget of triangles. The scope owns it.
func New(scope *gpu.Scope, source Source, budget int) (*Tessellator, error) {
	if source.Roots < 0 || budget < 1 {
		return nil, fmt.Errorf("tessellator: %d root patches and a budget of %d make no sense", source.Roots, budget)
	}
	r, err := roomFor(budget, source.leastTriangles())
	if err != nil {
		return nil, err
	}
	indexBytes := r.triangles * 3 * 4
	if source.TwoSided { // a triangle that is nearly edge on is drawn both ways round
		indexBytes *= 2
	}
	t := &Tessellator{
		source: source, budget: budget, twoSided: source.TwoSided, room: r,
		Vertices:   scope.Buffer("vertices", r.vertices*vertexBytes, gpu.Storage|gpu.Vertex),
		Indices:    scope.Buffer("indices", indexBytes, gpu.Storage|gpu.Index),
		Draw:       scope.Buffer("draw arguments", drawBytes, gpu.Storage|gpu.Indirect),
		constants:  scope.Buffer("tessellation view", int(unsafe.Sizeof(viewConstants{})), gpu.Uniform),
		state:      scope.Buffer("tessellation state", stateBytes, gpu.Storage),
		dispatches: scope.Buffer("dispatch arguments", dispatchBytes, gpu.Storage|gpu.Indirect),
	}
	slots := scope.Buffer("patches", (r.patches+3*r.blocks)*slotBytes, gpu.Storage)
	triangles := scope.Buffer("triangles", r.triangles*4, gpu.Storage)
	// A dispatch may not write the buffer that sizes it, so only the kernels that plan are given that one.
	groupsWith := func(arguments *gpu.Buffer) []*gpu.Bindings {
		own := scope.Bindings(gpu.Constants(t.constants), gpu.ReadWrite(t.state), gpu.ReadWrite(slots),
			gpu.ReadWrite(t.Vertices), gpu.ReadWrite(triangles), gpu.ReadWrite(t.Indices), gpu.ReadWrite(arguments))
		return append([]*gpu.Bindings{own}, source.Groups...)
	}
	t.planning, t.working = groupsWith(t.dispatches), groupsWith(t.Draw)
	t.uniform = t.newUniformDicer(scope, slots, triangles)

	sizes := kernelsize.For(scope.Device().Info())
	shader := source.program().With(wgsl.Program{
		Imports: []string{"tess/roots", "tess/refine", "tess/fan", "tess/dice", "tess/place", "tess/review"},
		Constants: map[string]any{
			"ATTEMPTS": attempts, "DICERS": sizes.DiceThreads, "MOST_IN_BATCH": min(sizes.DiceThreads, 48), "ATOMIC_BROADCAST": sizes.AtomicBroadcast,
		},
	}).Compile(scope)
	t.refine = scope.Kernel(shader, "refine", t.planning...)
	t.sortRoots = scope.Kernel(shader, "sort_roots", t.working...)
	t.begin = scope.Kernel(shader, "begin", t.working...)
	t.planPlace = scope.Kernel(shader, "plan_place", t.planning...)
	if sizes.CountBatches {
		t.planDice = scope.Kernel(shader, "plan_dice", t.planning...)
	}
	t.planCull = scope.Kernel(shader, "plan_cull", t.planning...)
	t.fan = scope.Kernel(shader, "fan", t.working...)
	t.dice = scope.Kernel(shader, "dice", t.working...)
	t.place = scope.Kernel(shader, "place", t.working...)
	t.morph = scope.Kernel(shader, "morph", t.working...)
	t.cull = scope.Kernel(shader, "cull", t.working...)
	t.review = scope.Kernel(shader, "review", t.working...)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

// Rebind gives the tessellator another source of the same program, as when objects come and go,
// and reports whether it has room for that. If not, make a new one.
func (t *Tessellator) Rebind(source Source) bool {
	if source.leastTriangles() > t.room.roots || (source.TwoSided && !t.twoSided) || !source.Program.Equal(t.source.Program) {
		return false
	}
	t.source = source
	t.planning, t.working = append(t.planning[:1], source.Groups...), append(t.working[:1], source.Groups...)
	return true
}

// rounds is how often a frame can make its triangles. The first round may find too many patches to count
// them all, the second then finds the scale for the budget, and the third is at that scale. The fourth confirms it, or tries
// again if a mesh's count came out higher than foreseen. Once a round fits, the later ones do nothing.
const rounds = 4

// Under smallBudget triangles, a frame may be tessellated several times: see wgsl/tess/review.wgsl.
const (
	smallBudget = 100_000
	attempts    = 6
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
	if t.tiled = s.Mode == ModeUniform && view.Tolerance == 0; t.tiled || s.Budget < smallBudget {
		view.Memory = 0
	}
	t.look(c, view, s, culling)
	c.Dispatch(t.begin, 1, t.working...)
	if t.tiled {
		t.runUniform(c, s)
		return
	}
	t.attempt(c, rounds+min(view.Memory, 1)) // a remembered scale may prove too coarse
	for i := 1; i < attempts && s.Budget < smallBudget; i++ {
		c.Dispatch(t.review, 1, t.working...)
		t.attempt(c, rounds)
	}
}

// Cull records a new index buffer and draw, of the last run's triangles as another view sees them, such as
// one face of a shadow map. Like a run, it must be submitted before the next.
func (t *Tessellator) Cull(c *gpu.Commands, view View, culling Culling) {
	t.look(c, view, DefaultSettings(), culling)
	c.Clear(t.Draw)
	c.Dispatch(t.planCull, 1, t.planning...)
	c.DispatchIndirect(t.cull, t.dispatches, batchDispatch, t.working...)
}

// look sets the view.
func (t *Tessellator) look(c *gpu.Commands, view View, s Settings, culling Culling) {
	if view.Width < 1 || view.Height < 1 || !(view.Near > 0 && view.PixelAngle > 0) {
		c.Fail(errors.New("tessellator: the view needs a size, a near plane and a pixel angle above zero"))
	}
	if len(view.Volume) > maxPlanes {
		c.Fail(fmt.Errorf("tessellator: the view's volume has %d planes, and %d is the most", len(view.Volume), maxPlanes))
	}
	t.view = t.constantsFor(view, s, culling)
	c.Fail(t.constants.Write(0, gpu.BytesOf(&t.view)))
}

func (t *Tessellator) attempt(c *gpu.Commands, rounds int) {
	c.Dispatch(t.sortRoots, (t.source.Roots+workgroupSize-1)/workgroupSize, t.working...)
	for range rounds {
		c.Dispatch(t.refine, 1, t.planning...)
		c.DispatchIndirect(t.fan, t.dispatches, fanDispatch, t.working...)
		if t.planDice != nil {
			c.Dispatch(t.planDice, 1, t.planning...)
		}
		c.DispatchIndirect(t.dice, t.dispatches, batchDispatch, t.working...)
	}
	t.finish(c)
}

// finish turns diced patches into a draw.
func (t *Tessellator) finish(c *gpu.Commands) {
	c.Dispatch(t.planPlace, 1, t.planning...)
	c.DispatchIndirect(t.place, t.dispatches, vertexDispatch, t.working...)
	c.DispatchIndirect(t.morph, t.dispatches, patchDispatch, t.working...)
	c.DispatchIndirect(t.cull, t.dispatches, batchDispatch, t.working...)
}

// Scale returns a buffer that starts with one f32: the factor by which the budget
// multiplied ErrorPx or EdgePx in the last run. It can be bound as read-only storage.
func (t *Tessellator) Scale() *gpu.Buffer { return t.state }
