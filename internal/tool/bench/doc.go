// Package bench moves a camera along fixed paths, and measures what Scarp's frames cost, how far they are from the
// true surface, and how they look. docs/benchmark.md has the method.
//
// A [Workload] builds a [Flight], which is a scene and a camera path. A [Plan] turns each flight into a script of
// consecutive frames, which package player draws in this build and, in a child process, in the release.
// Error is measured with a [Trial]: sampled pixels, and an oracle that models the surface on the CPU. The OpenGL
// [Baselines] in the top-level folder bench use the same trial. [Quality] compares live frames with stills.
// The [Report] is written as tables, JSON or a chart.
package bench
