package patchtree

import (
	"math"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

// Audit finds out how large each run was, and whether it overflowed the buffers and so was coarser than its budget allows.
// It does not wait for the GPU, so the outcomes are some frames late. It is for a caller that keeps what it draws from a run.
type Audit struct {
	log     pass.Scratch[struct{}, auditLog]
	pending []auditedRun
	noted   int
}

// auditLog is a ring with the nodes, vertices and triangles that the first round of each run asked for.
type auditLog struct {
	counts   *gpu.Buffer
	readback *gpu.Readback
}

const (
	auditedRuns     = 256 // several frames of a scene with the most lights
	auditEntryBytes = 3 * wordBytes
)

type auditedRun struct {
	room   capacity // unlimited where the buffers could be no larger
	serial int      // of the first copy that has its counts, or 0
}

func (a *Audit) getLog(c *pass.Context) *auditLog {
	return a.log.Get(c, struct{}{}, func(scope *gpu.Scope) *auditLog {
		const label, size = "patch tree's audit", auditedRuns * auditEntryBytes
		a.pending = make([]auditedRun, 0, auditedRuns)
		return &auditLog{scope.Buffer(label, size, gpu.Storage), scope.Readback(label, size)}
	})
}

// Note enters a tessellator's last run, and reports whether it will have an outcome.
func (a *Audit) Note(c *pass.Context, t *Tessellator) bool {
	log := a.getLog(c)
	if log == nil || t.wasSearched && !c.Live || t.last.settings.Mode == tess.ModeUniform {
		return false
	}
	b, most := t.bound.buffers, maxCapacity(t.last.settings.Budget, t.last.roots)
	room := func(held, most int) int {
		if held >= most || t.wasSearched {
			return math.MaxInt
		}
		return held
	}
	c.Commands.Copy(log.counts, a.noted%auditedRuns*auditEntryBytes, b.state, int(unsafe.Offsetof(state{}.Rounds)), auditEntryBytes)
	a.pending = append(a.pending, auditedRun{
		room: capacity{room(b.spec.nodes, most.nodes), room(b.spec.vertices, most.vertices), room(b.spec.triangles, most.triangles)},
	})
	a.noted++
	return true
}

// Request asks for the counts of the runs that have been noted. Call it once in every frame, after them.
func (a *Audit) Request(c *pass.Context) {
	a.log.Keep(c)
	first := slices.IndexFunc(a.pending, func(r auditedRun) bool { return r.serial == 0 })
	if first < 0 || c.Failed() {
		return
	}
	log := a.getLog(c)
	serial := c.Commands.ReadLater(log.readback, log.counts, 0)
	for i := first; i < len(a.pending); i++ {
		a.pending[i].serial = serial
	}
}

// Outcome is what an audit has found out about a run.
type Outcome struct {
	Triangles int // or 0 if that is not known
	// Overflowed says that the run was, or may have been, too coarse. The tessellator's next run has larger buffers.
	Overflowed bool
}

// Next returns the outcome of the earliest run that it has not returned yet, if that has arrived.
func (a *Audit) Next(c *pass.Context, t *Tessellator) (outcome Outcome, ok bool) {
	if len(a.pending) == 0 || c.Failed() {
		return Outcome{}, false
	}
	r, entry := a.pending[0], (a.noted-len(a.pending))%auditedRuns
	log := a.log.Held()
	isLost := log == nil || len(a.pending) > auditedRuns // the ring has been freed, or a later run has taken its place there
	var data []byte
	var serial int
	if !isLost {
		data, serial = log.readback.Poll()
	}
	if !isLost && (r.serial == 0 || r.serial > serial) {
		return Outcome{}, false
	}
	a.pending = slices.Delete(a.pending, 0, 1)
	if isLost {
		return Outcome{Overflowed: true}, true
	}
	var counts [3]uint32
	copy(gpu.BytesOf(&counts), data[entry*auditEntryBytes:])
	asked := capacity{int(counts[0]), int(counts[1]), int(counts[2])}
	if asked.atMost(r.room) != asked {
		t.need, t.isOutgrown = t.need.atLeast(asked), true
		return Outcome{Overflowed: true}, true
	}
	return Outcome{Triangles: asked.triangles}, true
}
