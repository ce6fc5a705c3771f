// Package tess is a tessellation stage for WebGPU, made of compute shaders.
//
// A [Source] describes a surface: a few coarse triangles, called roots, and WGSL that gives the true position
// and the error anywhere on them. For each view, [Tessellator.Run] bisects the roots until the
// error on screen is small enough, culls, and leaves a vertex buffer, an index buffer and the arguments
// of one indirect draw. Nothing is read back, so the CPU never waits.
//
// A program that draws with package scarp needs only [Settings] and [Culling], which are part of its scene. A program with
// its own renderer makes a tessellator with [New], runs it for a [View] such as [Perspective] gives, and draws
// its three buffers; examples/tessonly does that. [DicePatch] returns the patterns of uniform mode.
//
// A Tessellator keeps nothing between runs. Package scarp draws with one of its own, which makes the same bisections and keeps them.
//
// # Bisection
//
// The adaptive modes have one operation, which cuts a triangle in two through the middle of an edge that the source
// chooses. On right isosceles triangles that is longest-edge bisection, as in ROAM (Duchaineau et al. 1997).
//
// An edge's importance is its error on screen divided by the error allowed. The edge is bisected if that is above a threshold,
// and its factor is the number of segments that it then ends up in. Importance depends on the edge alone, and is greater than that
// of every edge that the bisection leads to (Lindstrom and Pascucci 2002). The triangles on both sides of an edge
// therefore decide alike, with no lists of neighbours. Vertices have exact integer coordinates in their root's domain,
// so the two sides also place them alike, and leave no crack.
//
// The work is divided as in Reyes (Cook, Carpenter and Catmull 1987). Roots are split into blocks, whose factors are at most 64,
// and blocks into patches, whose factors are at most 8. Patches are diced into the final triangles. Unlike in Reyes, dicing
// makes no grid: it is the same bisection, done in workgroup memory.
//
// # Runs, attempts and rounds
//
// The threshold is also called the scale, since it multiplies the error allowed. It is 1 unless the triangles would exceed
// the budget. A round splits and dices the whole view at one scale, and makes a histogram of its bisections by importance.
// If the output does not fit, the next round takes the finest scale that the histogram predicts will.
//
// An attempt is a fixed number of rounds, followed by the kernels that turn diced patches into a draw. A run is one attempt,
// or several under a small budget. The CPU records all rounds and attempts, and those that prove unnecessary do nothing.
//
// # Kernels
//
// The kernels are in wgsl/tess, each in the file of its name unless another is given. All may read the view (view.wgsl),
// and they pass counts to each other through the state (state.wgsl). The other buffers are described in buffers.wgsl.
//
//	Kernel               Threads              Reads                      Writes
//	begin_run            1                    the remembered scale       the state, reset
//	Each attempt:
//	  classify_roots     1 a root             source_root                small roots as patches; a list of large roots
//	  Each round:
//	    split_roots      1 workgroup          histograms; large roots    the scale; blocks; patches; histograms; dispatch sizes
//	    split_blocks     64 a block           blocks                     patches; histograms
//	    plan_dice        1                    the count of patches       the size of dice, on a software adapter (dispatches.wgsl)
//	    dice             1 workgroup a batch  patches                    domain vertices; local triangles; histograms
//	  plan_output        1                    the counts                 dispatch sizes; the remembered scale (dispatches.wgsl)
//	  evaluate_vertices  1 a vertex           domain vertices            Vertices, from source_point
//	  morph_vertices     1 a patch            Vertices                   Vertices, geomorphed
//	  cull_triangles     1 workgroup a batch  local triangles; Vertices  Indices; Draw
//	Between attempts:
//	  plan_retry         1                    Draw                       a new limit on triangles, or the end of the run (retry.wgsl)
//
// A batch is a few consecutive patches. A domain vertex has only its coordinates in the root's domain, and a local
// triangle's indices count from its patch's first vertex. [Tessellator.Cull] runs plan_cull and cull_triangles alone.
//
// Uniform mode does not bisect. After begin_run, dice_faces dices every face in the patterns of Direct3D 11's
// fixed-function tessellator (wgsl/tess/pattern), and the run continues from plan_output.
package tess
