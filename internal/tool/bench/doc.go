// Package bench moves a camera along fixed paths, and measures what Scarp's frames cost and how far they are from the
// true surface. docs/benchmark.md has the method.
//
// A [Workload] builds a [Flight], which is a scene and a camera path. A [Plan] times each flight, and measures its error
// with a [Trial]: sampled pixels, and an oracle that models the surface on the CPU. The OpenGL [Baselines] in the
// top-level folder bench use the same trial. The [Report] is written as tables, JSON or a chart.
package bench
