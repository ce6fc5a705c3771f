// Package cut chooses and lists the triangles of the scene's clusters for a view, all on the GPU (after Karis et al. 2021).
// It adds them to the lists that package patchtree has filled. docs/clusters.md explains the method.
//
// # Levels
//
// A level of detail is a factor of the allowed error, in steps of an eighth of an octave. Whatever a kernel finds is wanted over a range
// of levels, and is counted in a histogram over those. The kernel choose then takes the finest level that fits a limit.
// So the budget holds within the frame, without a second try and without the CPU.
//
// # Kernels
//
// They are in wgsl/render/cut, each in the file of its name.
//
//	Kernel           Threads               Does
//	find_cells       1 a cell              Culls cells of 64 instances; choose then says how far they must be thinned
//	make_instances   1 an instance         Loads objects and places scattered copies; choose then rules out hopelessly fine levels
//	start_instances  1 an instance         Culls by occlusion, and queues the roots of its mesh's trees
//	descend          1 a node, each depth  Finds the candidates: the clusters of any level's cut; choose then takes a level
//	select_clusters  1 a candidate         Lists that level's clusters in packets of four triangles
//	emit             1 a packet            Culls and lists the triangles
//
// With occlusion culling they run again after the first phase has been drawn, for what the previous frame hid.
package cut
