package raster

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// Triangles is an indexed indirect draw.
type Triangles struct {
	vertices, indices, arguments *gpu.Buffer
	offset                       int // of the arguments, in bytes
}

// AllTriangles returns the draw of a tessellator's whole output.
func AllTriangles(t *tess.Tessellator) Triangles { return Triangles{t.Vertices, t.Indices, t.Draw, 0} }

// VertexBindings returns a tessellator's output as storage buffers.
func VertexBindings(t *tess.Tessellator) bind.Set {
	return bind.Set{"vertices": gpu.ReadOnly(t.Vertices), "indices": gpu.ReadOnly(t.Indices)}
}

// Draw records the draw, for a pipeline with some features.
func (t Triangles) Draw(draws gpu.Pass, f Features) {
	if f.Barycentrics {
		draws.DrawIndirect(t.arguments, t.offset) // read as those of a plain draw, the arguments give a vertex for each index
	} else {
		draws.DrawIndexedIndirect(t.vertices, t.indices, t.arguments, t.offset)
	}
}

// Features selects a variant of wgsl/render/raster/vertex.wgsl, the vertex stage of every pass that draws the scene.
type Features struct {
	EvalMaterial  bool // the fragment shader evaluates materials: for alpha, for parallax or to shade
	EvalTerrain   bool // the terrain's too
	ParallaxDepth bool // the depth buffer holds parallax hits, not triangles
	Barycentrics  bool // the fragment shader gets barycentric coordinates; bind [VertexBindings]
	Water         bool // the geometry is the terrain's water plane
	// CullInShader has the fragment shader, not the rasteriser, drop back faces. Mesa's software rasteriser judges a sliver's
	// winding before or after snapping, depending on the other triangles of the draw. Their order varies, and so would the picture.
	CullInShader bool
}

// Shader completes a render pipeline whose module imports the vertex stage.
func (f Features) Shader(module string, spec gpu.PipelineSpec) pass.Shader {
	constants := map[string]any{
		"EVAL_MATERIAL": f.EvalMaterial, "PARALLAX_DEPTH": f.ParallaxDepth, "BARYCENTRICS": f.Barycentrics,
		"WATER": f.Water, "CULL_IN_SHADER": f.CullInShader && !f.Water,
	}
	if !f.EvalTerrain {
		constants["TERRAIN"] = false
	}
	if f.Water { // it is seen from both sides, and has no vertex buffer
		spec.CullBack = false
	} else if !f.Barycentrics {
		spec.Attributes = tess.VertexAttributes()
	}
	return pass.Shader{Module: module, Program: wgsl.Program{Constants: constants}, ReadsScene: f.EvalMaterial || f.Water, Pipeline: spec}
}

// HasWater reports whether the frame has a water plane.
func HasWater(c *pass.Context) bool { return c.Terrain != nil && c.Terrain.Overlay.Water.Shown }

// DrawScene records a render pass of some triangles, and then of the water plane unless its pipeline is nil.
func DrawScene(c *pass.Context, attachments gpu.PassSpec, triangles Triangles, f Features, pipeline, water *pass.Pipeline) {
	c.Commands.Render(attachments, func(draws gpu.Pass) {
		draws.Viewport(image.Rectangle{Max: c.Size()})
		pipeline.Use(draws)
		triangles.Draw(draws, f)
		if water != nil {
			water.Use(draws)
			draws.Draw(gputerrain.WaterVertices)
		}
	})
}
