package patchtree

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/render/cut"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// clusterRun is what a tessellator adds for a scene with clusters.
type clusterRun struct {
	stage   cut.Stage
	program *wgsl.Program

	// The last run.
	scene    *gpuscene.Clusters // or nil
	capacity cut.Capacity
	request  cut.Request
	adjusted Request // for the tree
}

// prepare returns the request that the tree should follow.
func (k *clusterRun) prepare(c *pass.Context, r *Request) *Request {
	k.scene, k.capacity = c.Scene.Clusters(), cut.Capacity{}
	if k.scene == nil {
		return r
	}
	k.capacity, k.request = cut.CapacityFor(c, k.scene), cut.Request{Tolerance: r.View.PixelAngle * r.Settings.ErrorPx, Toward: r.Toward}
	k.adjusted = *r
	k.adjusted.Settings.Budget = cut.TreeBudget(r.Settings.Budget, k.scene)
	k.adjusted.Settings.ErrorPx *= k.scene.Coarsening
	return &k.adjusted
}

// recordClusters records the first phase of the clusters, after the tree's.
func (t *Tessellator) recordClusters(c *pass.Context) {
	k, in := &t.clusters, t.bound.groupInputs
	if k.program == nil {
		k.program = new(program(t.sizes))
	}
	k.request.View = &t.last.view
	b := in.buffers
	target := cut.Target{
		View: in.view, Settings: in.settings, Tree: b.state, HiZ: in.hiZ, Vertices: b.vertices, Triangles: b.triangles, FirstRow: b.spec.vertices, Program: k.program,
	}
	if k.stage.Begin(c, &k.request, k.capacity, target) {
		k.stage.Record(c, firstStage)
	}
}

// recordNoRoots stands for the tree's kernels in a run that has only clusters.
func (t *Tessellator) recordNoRoots(c *pass.Context, r *Request) {
	t.run.Rounds, t.run.Scale, t.level = 1, 1, 0
	if t.begin(c, r, maxCapacity(0, 0)) {
		t.report = state{stateCounts: stateCounts{Scale: 1, FirstScale: 1}}
		c.Fail(t.bound.buffers.state.Write(0, gpu.BytesOf(&t.report)[:resetOffset]))
	}
}

// guessOctave takes the distance to the nearest surface for that of a typical patch, where there may be no patches to measure.
func (t *Tessellator) guessOctave(c *pass.Context) {
	const typicalOverNearest = 8
	if nearest := c.Scene.Bounds(&c.Request).Nearest; !math.IsInf(nearest, 0) {
		t.typicalOctave = int(math.Float32bits(float32(typicalOverNearest*nearest)) >> 23)
	}
}

// addClusterStats waits for the GPU, and adds the clusters' counts to the tree's.
func (t *Tessellator) addClusterStats(to tess.Stats) (tess.Stats, error) {
	s, err := t.bound.buffers.readState()
	if err != nil {
		return to, err
	}
	clusters, triangles, err := t.clusters.stage.Counts()
	return tess.Stats{Patches: to.Patches + clusters, Emitted: to.Emitted + triangles, Drawn: int(s.Listed[0] + s.Listed[1]), Scale: float64(s.CutScale)}, err
}
