// Package gpucluster keeps meshes' hierarchies of clusters on the GPU, with a table of the objects that are drawn from them.
// The shaders in wgsl/gpuscene/cluster and wgsl/render/cut read both.
//
// The [Pool] is a texture that is used as one long array. It starts with each mesh's table and nodes (nodes.go). The rest is pages
// (page.go), each with the triangles and vertices of one group. The coarsest groups are always there. If all would take much memory,
// the others are streamed in as the view needs them (streaming.go), and a group that is missing is not refined.
//
// The [Table] has each object's transform, kind and colour, and the bounds of each cell of neighbouring objects.
package gpucluster
