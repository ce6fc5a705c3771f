package trace

import (
	"context"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/internal/trace/texelgraph"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// Lighting is a scene's sources of light, other than emissive surfaces.
type Lighting struct {
	Sky        sky.Settings
	ToSun      vec.V3 // a unit vector; a sky image's own sun replaces it
	SunShadows bool
	Lights     []light.Light
}

// Options say how much work [Solve] does, and how it reports on that.
type Options struct {
	Samples int // the minimum number of rays from a texel in the final gather
	Bounces int // with 0, only the sky and emission count

	// The progress of each of the steps that the package's comment lists.
	Link, Explore, Bounce, Gather progress.Stage
}

// Solution is the light on each of a geometry's texels.
type Solution struct {
	Light    []TexelLight
	Variance []float32 // an estimate of each radiance's squared error
	Graph    *texelgraph.Graph
}

// Solve lights a geometry's texels, and sets the PDF of their radiosity. It waits for the GPU in short batches,
// and stops when the context ends.
func Solve(ctx context.Context, device *gpu.Device, geometry *Geometry, lighting Lighting, options Options) (*Solution, error) {
	scope := device.NewScope()
	defer scope.Release()
	t := newTracer(ctx, scope, geometry, &lighting)
	graph := t.link(options.Link)
	if t.failed() {
		return nil, scope.Err()
	}
	var lights []batch
	if options.Bounces > 0 { // the lightmap holds only their reflected light
		lights = t.lightBatches(&lighting)
	}
	write(t, t.buffers.texelLists, 0, allTexels(geometry))
	t.explore(graph, lights, options.Explore)
	t.bounce(lights, options.Bounces, options.Bounce)
	solution := t.finalGather(graph, options.Samples, options.Gather)
	if t.failed() {
		return nil, scope.Err()
	}
	return solution, nil
}

func allTexels(g *Geometry) []uint32 {
	indices := make([]uint32, len(g.Texels))
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// link finds the walls between neighbouring texels.
func (t *tracer) link(stage progress.Stage) *texelgraph.Graph {
	g := t.geometry
	t.dispatchInBatches(t.kernels.link, batch{}, len(g.Texels), 1, stage)
	return texelgraph.New(read[uint32](t, t.buffers.rayResults, len(g.Texels)), func(texel int, step [2]int) int {
		x, y := UnpackXY(g.Texels[texel].AtlasXY)
		return int(g.Cells[(y+step[1])*g.Width+x+step[0]])
	})
}

// gatherSources traces one round of rays from every texel. The accumulators get the light from the sky and from the texels'
// sources, and each ray's hit is recorded. The seed is always the same, so the rays are too.
func (t *tracer) gatherSources(stage progress.Stage) {
	t.clearAccumulators()
	t.dispatchInBatches(t.kernels.gather, batch{EmitterTable: t.emitterTable}, len(t.geometry.Texels), 1, stage)
}

// bounce completes the radiosity on the GPU, with light that has been reflected up to some number of times.
func (t *tracer) bounce(lights []batch, bounces int, stage progress.Stage) {
	if bounces == 0 {
		return
	}
	iterate := func(stage progress.Stage) {
		t.dispatch(batch{Count: uint32(len(t.geometry.Texels))}, stage, t.kernels.collectBounce, t.kernels.reflectBounce)
	}
	// Direct light enters the sources already reflected once. So the sky and emission get their first bounce before it is added.
	t.gatherSources(stage.Part(0, 4))
	iterate(stage.Part(0, 4))
	t.addDirectLight(lights, stage.Part(1, 4))
	if bounces > 1 {
		t.gatherSources(stage.Part(2, 4))
	}
	for i := 1; i < bounces && !t.failed(); i++ {
		iterate(stage.Part(3, 4).Part(i, bounces))
	}
}
