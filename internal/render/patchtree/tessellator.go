package patchtree

import (
	"runtime"

	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
	"github.com/scarp3d/scarp/internal/render/hiz"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

// Request is a view of the frame's scene to tessellate. Its positions are measured from the frame's eye.
type Request struct {
	View     tess.View
	Settings tess.Settings
	Culling  tess.Culling
	// Continues says that the view follows that of the last run, as a camera's does. Otherwise the run starts from the roots.
	Continues bool
	// HiZ, unless it is zero, culls by occlusion. The caller then draws the first list, and calls [Tessellator.RunSecondPhase].
	HiZ hiz.Pyramids
	// Mask narrows the volume of a view that does not continue. Uniform mode ignores it.
	Mask Mask
	// Tags gives each vertex a hash of its patch.
	Tags bool
	// Toward is where the view is seen from: a position from the eye and 1, or a direction and 0.
	Toward [4]float32
}

// Tessellator turns the frame's scene into triangles, for one view at a time. The zero value is ready to use.
type Tessellator struct {
	view     pass.Uniform[tessview.Uniform]
	settings pass.ScratchUniform[runSettings]
	buffers  pass.Scratch[bufferSpec, buffers]
	noHiZ    pass.Resource[struct{}, hiz.Pyramids]
	groups   pass.Scratch[groupInputs, groups]
	kernels  pass.Shaders[kernel]
	patterns patternDicer
	clusters clusterRun
	sizes    kernelsize.Sizes

	// The last run.
	result                pass.Result[*buffers]
	last                  inputs
	run                   runSettings
	bound                 *groups
	hasTerrain, hasMeshes bool
	twoSided              bool
	travel                float64
	isPending             bool // its second phase is still to be recorded
	dicesLate             bool
	wasCut, wasSearched   bool
	isOutgrown            bool // an audit has found the buffers too small

	waits    int  // for the GPU, in the last run
	isWindow bool // it has run for a lit live frame, and so keeps room for a jump

	// What has been learnt from the GPU's counts.
	need          capacity
	needRoots     int // that the scene had then
	mostTriangles int // of any run since the settings last changed
	level         int
	crowding      float64 // 0 while the triangles are well within the budget, and 1 where it binds
	hasRoom       bool    // the budget does not bind, and would not after a small change
	typicalOctave int     // the exponent field of a visible patch's distance
	requested     int     // the serial number of the last report that was asked for
	staleReports  int     // and of the last before a cut

	// Pointers to these escape, so they are fields to keep a run from allocating.
	report, reset state
}

// The margins of dicing, in octaves of importance.
const (
	minMargin    = 0.003 // for a topology that is used once
	narrowMargin = 0.04
	wideMargin   = 0.2
)

// Run records the tessellation of a view, unless the buffers hold it already. Submit it before the next run.
// It may wait for the GPU in a still and after a cut that is not a jump, to fit the budget closely and to size the buffers.
// The result is zero if the frame has failed.
func (t *Tessellator) Run(c *pass.Context, r *Request) Triangles {
	source := c.Scene.Source(r.Settings.Mode)
	if c.Failed() {
		return Triangles{}
	}
	if t.sizes == (kernelsize.Sizes{}) {
		t.sizes = kernelsize.For(c.Device().Info())
	}
	r = t.clusters.prepare(c, r)
	held, now, level := t.buffers.Held(), newInputs(c, r, source.Roots), t.level
	now.clusters = t.clusters.capacity
	now.clusterTolerance = t.clusters.request.Tolerance
	isKept := held != nil && !t.result.Stale(c, held)
	if held != nil && !c.Still && r.Settings.Mode != tess.ModeUniform {
		t.takeReport(held, r.Settings.Budget, r.Continues)
	}
	if isKept && !t.isOutgrown && now == t.last && t.groups.Held() != nil && (t.wasSearched || level == t.level && t.report.Scale <= scaleOf(level)) {
		t.Keep(c)
		t.isPending = false
		return t.triangles()
	}
	if t.clusters.scene != nil && c.Terrain == nil && t.report.Samples == 0 {
		t.guessOctave(c)
	}

	ch := change{newTerrain: true, newMeshes: true, isCut: true}
	if isKept && !c.Still {
		ch = t.changeTo(c, r, &now)
	}
	t.hasTerrain, t.hasMeshes, t.twoSided = c.Terrain != nil, source.Roots > gputerrain.Roots, source.TwoSided
	t.plan(c, r, &now, ch)
	t.last, t.travel, t.isPending, t.dicesLate = now, ch.travel, r.HiZ.Buffer != nil, false
	t.run.Inherits = pass.Flag(level == t.level && t.report.Scale <= scaleOf(level))
	t.wasCut, t.wasSearched, t.isOutgrown = c.Cut, false, false
	if ch.isCut {
		t.travel = 0
	}
	t.waits, t.isWindow = 0, t.isWindow || c.Live && c.Lit() && r.Continues && r.Settings.Budget >= smallBudget
	t.record(c, r, &source, ch.isCut && !ch.isJump)
	if t.clusters.scene != nil && !c.Failed() {
		t.recordClusters(c)
	}
	if c.Failed() {
		return Triangles{}
	}
	t.result.Set(c, t.bound.buffers)
	return t.triangles()
}

func (t *Tessellator) triangles() Triangles {
	out := t.bound.buffers.Triangles
	if t.clusters.scene != nil {
		out.clusterPool = t.clusters.scene.Pool.Texture
	}
	return out
}

// hasOnlyClusters reports whether the last run had nothing for the tree.
func (t *Tessellator) hasOnlyClusters() bool {
	return t.clusters.scene != nil && !t.hasTerrain && !t.hasMeshes
}

func (t *Tessellator) usesPatterns() bool {
	return t.last.settings.Mode == tess.ModeUniform && !t.hasOnlyClusters()
}

// plan fills in the settings of a run that do not depend on its buffers or its scale.
func (t *Tessellator) plan(c *pass.Context, r *Request, now *inputs, ch change) {
	const (
		// An edge's importance is that of the worst place below it, so most patches have far fewer segments than this allows.
		// Larger patches share more vertices, but more of them is out of view or hidden, which a small budget cannot afford.
		patchOctaves, smallPatchOctaves = 4.8, 2.0
		// Importances in distance mode often equal the threshold exactly. Those edges should stay out of the margin.
		distanceModeBias = 1.005
	)
	if ch.isCut && !ch.isJump || !r.Continues {
		t.level, t.crowding = 0, 1
	}
	if ch.isCut {
		t.staleReports = t.requested
	}
	t.run = runSettings{
		PreviousClip: reprojection(t.last.view.ClipFromEye, now.eye.Sub(t.last.eye)), PreviousSize: t.last.view.Viewport,
		Shift: t.last.eye.Sub(now.eye).Float32(), Travel: float32(ch.travel), Zoom: float32(ch.zoom),
		ThresholdBias: 1, MaxMargin: float32(wideMargin + (narrowMargin-wideMargin)*t.crowding), PatchOctaves: patchOctaves,
		CurrentHalf: 1 - t.run.CurrentHalf, NewTerrain: pass.Flag(ch.newTerrain), NewMeshes: pass.Flag(ch.newMeshes),
		Occlusion: pass.Flag(r.HiZ.Buffer != nil && r.HiZ == t.last.hiZ && !ch.isCut), HizColumns: uint32(r.HiZ.Columns), Tags: pass.Flag(r.Tags),
	}
	t.run.setMask(&r.Mask)
	if !ch.isCut {
		t.run.Speed = float32(ch.travel)
	}
	if c.Still || !r.Continues || r.Settings.Mode == tess.ModeDistance {
		t.run.MaxMargin = minMargin
	}
	if r.Settings.Mode == tess.ModeDistance {
		t.run.ThresholdBias = distanceModeBias
	}
	if r.Settings.Budget < smallBudget {
		t.run.PatchOctaves = smallPatchOctaves
	}
}

// mayWait is false in a browser's live frames: waiting there would expire a host's canvas, and can take a tenth of a second.
func mayWait(c *pass.Context) bool { return !c.Live || runtime.GOOS != "js" }

func (t *Tessellator) record(c *pass.Context, r *Request, source *tess.Source, isCut bool) {
	switch {
	case t.hasOnlyClusters():
		t.recordNoRoots(c, r)
	case t.usesPatterns():
		t.recordPatterns(c, r, source)
	case (c.Still || isCut) && mayWait(c):
		t.search(c, r)
		t.dispatch(c, evaluateKernel, 0, firstStage)
	default:
		t.recordWithoutWaiting(c, r, isCut)
	}
}

// lateDicingTriangles is the size of view from which hidden patches are left undiced on a GPU, unless it is short of budget.
// Below it, a second dispatch of dice and a second draw take longer than dicing them.
const lateDicingTriangles = 500_000

func (t *Tessellator) recordWithoutWaiting(c *pass.Context, r *Request, isCut bool) {
	if isCut { // there are no counts to go by, so this guesses high
		const pixelsPerTriangle, trianglesPerNode = 4, 32
		triangles := c.Camera.Output.X * c.Camera.Output.Y / pixelsPerTriangle
		t.need = t.need.atLeast(capacity{triangles / trianglesPerNode, triangles, triangles})
	}
	t.run.Limit, t.run.Scale, t.run.Rounds = uint32(r.Settings.Budget), scaleOf(t.level), maxRounds
	// Starting again would void the clusters' first phase too.
	hasClusters := t.clusters.scene != nil && !t.clusters.scene.IsIdle
	canDiceLate := t.run.Occlusion != 0 && !hasClusters && (c.Device().Info().Software || t.need.triangles > lateDicingTriangles || t.crowding > 0)
	t.run.DropsHidden = pass.Flag(canDiceLate && t.crowding > 0)
	if !t.begin(c, r, maxCapacity(r.Settings.Budget, t.last.roots)) {
		return
	}
	fromRoots := t.run.NewTerrain&t.run.NewMeshes != 0
	if !fromRoots {
		t.dispatch(c, updateKernel, 0, onlyStage)
	}
	t.dicesLate = canDiceLate && !fromRoots
	if t.dicesLate {
		t.recordRound(c, 0, firstStage)
		t.dispatch(c, evaluateKernel, 0, firstStage)
		return
	}
	t.recordRound(c, 0, onlyStage)
	t.recordRetries(c)
	t.dispatch(c, evaluateKernel, int(t.run.Rounds)-1, firstStage)
}

// begin sizes the buffers to the need, within some limits, and resets the counts. It reports whether the frame is still sound.
func (t *Tessellator) begin(c *pass.Context, r *Request, most capacity) bool {
	const trianglesPerRoot = 4 // a guess, for roots that have come into view since the need was counted
	added := trianglesPerRoot * max(t.last.roots-t.needRoots, 0)
	need := capacity{t.need.nodes + added/runRoots, t.need.vertices + added, t.need.triangles + added}
	if !r.Continues { // the need is that of the largest of many runs, and an Audit catches a larger one
		const lessHeadroom = 0.85 // above growAt, so that the buffers still grow before they are full
		need = need.times(lessHeadroom)
	}
	held := t.buffers.Inputs()
	// A turn from the sky to the ground raises the need faster than reports come back. Objects' roots are counted at once.
	var pixels int
	if t.hasTerrain {
		pixels = c.TargetSize().X * c.TargetSize().Y
	}
	least := minCapacity(pixels, t.last.roots)
	if t.isWindow && t.hasTerrain {
		least = least.atLeast(jumpCapacity(pixels))
	}
	spec := bufferSpec{capacity: held.resized(need.atMost(most), least, most), twoSided: t.twoSided || held.twoSided, halves: 2}
	if !r.Continues {
		spec.halves, spec.twoSided, t.run.CurrentHalf = 1, spec.twoSided && !r.View.EitherSide, 0
	}
	return t.bind(c, r, spec)
}

func (t *Tessellator) bind(c *pass.Context, r *Request, spec bufferSpec) bool {
	old := t.buffers.Held()
	spec.instances, spec.clusterTriangles = t.clusters.capacity.Instances, t.clusters.capacity.Triangles
	b := t.buffers.Get(c, spec, spec.build)
	if b == nil {
		return false
	}
	s := &t.run
	if b != old {
		s.NewTerrain, s.NewMeshes, t.requested, t.staleReports = 1, 1, 0, 0
	}
	if s.Rounds == maxRounds && s.NewTerrain|s.NewMeshes == 0 && t.crowding == 0 {
		s.Rounds-- // the counts change little, so one estimate of the scale will do
	}
	s.NodeCapacity, s.VertexCapacity, s.TriangleCapacity = uint32(spec.nodes), uint32(spec.vertices), uint32(spec.triangles)
	t.reset.FirstOctave = uint32(max(t.typicalOctave-pass.DepthBuckets/2, 0))
	c.Fail(b.state.Write(resetOffset, gpu.BytesOf(&t.reset)[resetOffset:]))

	in := groupInputs{b, t.view.Write(c, "tessellation view", t.last.view), t.settings.Write(c, "patch tree's run", *s), r.HiZ.Buffer}
	if in.hiZ == nil {
		if none := t.noHiZ.Get(c, struct{}{}, hiz.None); none != nil {
			in.hiZ = none.Buffer
		}
	}
	t.bound = t.groups.Get(c, in, func(scope *gpu.Scope) *groups { return t.newGroups(scope, in) })
	return t.bound != nil
}

// DicesLate reports whether the last run left hidden patches undiced. Its second phase can then overflow, and start again.
// The second list then has all the triangles, and what was drawn from the first must be cleared.
func (t *Tessellator) DicesLate() bool { return t.dicesLate }

// RunSecondPhase adds to the second list the patches that were put off, unless the first phase's pyramid hides them.
// It reports whether it has recorded anything, which it has not if the last run found its triangles in the buffers.
func (t *Tessellator) RunSecondPhase(c *pass.Context) bool {
	if !t.isPending || c.Failed() {
		return false
	}
	if t.clusters.scene != nil && t.run.Occlusion != 0 {
		defer t.clusters.stage.Record(c, secondStage)
	}
	if t.usesPatterns() || t.hasOnlyClusters() {
		return t.clusters.scene != nil
	}
	stage := secondStage
	if t.dicesLate {
		stage = onlyStage
		t.dispatch(c, diceKernel, 0, secondStage)
		t.recordRetries(c)
	}
	t.dispatch(c, evaluateKernel, int(t.run.Rounds)-1, stage)
	return true
}

// Report asks for the run's counts, without waiting for them. Later runs size the buffers and keep the budget by them.
func (t *Tessellator) Report(c *pass.Context) {
	if !c.Failed() && t.last.settings.Mode != tess.ModeUniform {
		b := t.bound.buffers
		t.requested = max(t.requested, c.Commands.ReadLater(b.readback, b.state, 0))
		if t.wasSearched {
			t.staleReports = t.requested // the search has already seen these counts
		}
	}
}

// Keep holds on to the tessellator's resources through a frame that does not run it.
func (t *Tessellator) Keep(c *pass.Context) {
	t.buffers.Keep(c)
	t.settings.Keep(c)
	t.groups.Keep(c)
	if t.usesPatterns() {
		t.patterns.keep(c)
	}
	if t.clusters.scene != nil {
		t.clusters.stage.Keep(c)
	}
}

// Stats waits for the GPU, and returns the counts of the last run.
func (t *Tessellator) Stats() (tess.Stats, error) {
	s, err := t.treeStats()
	if err != nil || t.clusters.scene == nil {
		return s, err
	}
	return t.addClusterStats(s)
}

func (t *Tessellator) treeStats() (tess.Stats, error) {
	if t.usesPatterns() {
		return t.patterns.last.Stats()
	}
	s, err := t.bound.buffers.readState()
	return tess.Stats{Patches: int(s.Patches), Emitted: int(s.Emitted), Drawn: int(s.Listed[0] + s.Listed[1]), Scale: float64(s.Scale)}, err
}

// Work is how many nodes the first round of a run has had to judge, and how many patches to dice,
// and how often the run has waited for the GPU.
type Work struct{ Judged, Diced, Waits int }

// Work waits for the GPU, and returns the work of the last run.
func (t *Tessellator) Work() (Work, error) {
	s, err := t.bound.buffers.readState()
	lengths := s.Rounds[0].Lengths
	return Work{int(lengths[toClassify] + lengths[toSplit]), int(lengths[toDice]), t.waits}, err
}
