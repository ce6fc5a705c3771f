package raster

import (
	"image"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/wgsl"
)

// DrawBuffers is what the hardware's draws read.
type DrawBuffers struct {
	Triangles          patchtree.Triangles
	indices, arguments *gpu.Buffer
}

// Draws is some of the indirect draws that binning has left for the hardware. There is one for each phase and depth bucket.
type Draws struct {
	DrawBuffers
	phases  [2]bool
	buckets uint8 // a bit for each
}

const alphaBucket = 1 << (pass.DepthBuckets - 1)

// OfPhase returns the draws of the first or the second phase.
func (d Draws) OfPhase(phase Phase) Draws {
	d.phases = [2]bool{phase == FirstPhase, phase == SecondPhase}
	return d
}

// WithAlpha returns draws that include all triangles with alpha, and as few others as possible.
func (d Draws) WithAlpha() Draws {
	if d.buckets&alphaBucket != 0 {
		d.buckets = alphaBucket
	}
	return d
}

// WithoutAlpha returns the rest.
func (d Draws) WithoutAlpha() Draws {
	d.buckets &^= d.WithAlpha().buckets
	return d
}

// Bindings returns the resources of wgsl/render/raster/vertex.wgsl.
func (d DrawBuffers) Bindings() bind.Set {
	set := d.Triangles.DataBindings()
	set["indices"] = gpu.ReadOnly(d.indices)
	return set
}

// record is for a pipeline with some features.
func (d Draws) record(draws gpu.Pass, f Features) {
	for phase, wanted := range d.phases {
		for left := d.buckets; wanted && left != 0; left &= left - 1 {
			offset := (phase*pass.DepthBuckets + bits.TrailingZeros8(left)) * drawBytes
			if f.Barycentrics { // read as those of a plain draw, the arguments give a vertex for each index
				draws.DrawIndirect(d.arguments, offset)
			} else {
				draws.DrawIndexedIndirect(d.Triangles.Vertices(), d.indices, d.arguments, offset)
			}
		}
	}
}

// Features selects a variant of wgsl/render/raster/vertex.wgsl, the vertex stage of every pass that draws the scene.
type Features struct {
	EvalMaterial  bool // the fragment shader evaluates materials: for alpha, for parallax or to shade
	TestsAlpha    bool // it leaves out what is cut out
	EvalTerrain   bool // the terrain's too
	ParallaxDepth bool // the depth buffer holds parallax hits, not triangles
	Barycentrics  bool // the fragment shader gets barycentric coordinates; the draws must be one, unsorted
	Water         bool // the geometry is the terrain's water plane
	// CullInShader has the fragment shader, not the rasteriser, drop back faces. Mesa's software rasteriser judges a sliver's
	// winding before or after snapping, depending on the other triangles of the draw. Their order varies, and so would the picture.
	CullInShader bool
}

// Shader completes a render pipeline whose module imports the vertex stage.
func (f Features) Shader(module string, spec gpu.PipelineSpec) pass.Shader {
	constants := map[string]any{
		"EVAL_MATERIAL": f.EvalMaterial, "PARALLAX_DEPTH": f.ParallaxDepth, "BARYCENTRICS": f.Barycentrics,
		"TESTS_ALPHA": f.TestsAlpha, "WATER": f.Water, "CULL_IN_SHADER": f.CullInShader && !f.Water,
	}
	if !f.EvalTerrain {
		constants["TERRAIN"] = false
	}
	if f.Water { // it is seen from both sides
		spec.CullBack = false
	}
	return pass.Shader{Module: module, Program: wgsl.Program{Constants: constants}, ReadsScene: f.EvalMaterial || f.Water, Pipeline: spec}
}

// HasWater reports whether the frame has a water plane.
func HasWater(c *pass.Context) bool { return c.Terrain != nil && c.Terrain.Overlay.Water.Shown }

// DrawScene records a render pass of some triangles, and then of the water plane unless its pipeline is nil.
func DrawScene(c *pass.Context, attachments gpu.PassSpec, triangles Draws, f Features, pipeline, water *pass.Pipeline) {
	c.Commands.Render(attachments, func(draws gpu.Pass) {
		draws.Viewport(image.Rectangle{Max: c.Size()})
		pipeline.Use(draws)
		triangles.record(draws, f)
		if water != nil {
			water.Use(draws)
			draws.Draw(gputerrain.WaterVertices)
		}
	})
}
