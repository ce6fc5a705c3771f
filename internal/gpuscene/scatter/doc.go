// Package gpuscatter describes a scene's scatters to the shaders in wgsl/gpuscene/scatter, which find the copies' places.
//
// A scatter has a grid over the terrain, with one point in each cell. The points' offsets are a tile of blue noise, so they neither clump
// nor line up. All of that is in the terrain's fixed-point coordinates, and so is the same on every adapter.
//
// The grid has levels, as a mipmap does. A cell of one level stands for the four under it, and takes the copy of one of them.
// A copy belongs to the highest level that takes it. Thinning drops the levels from the bottom up, so a far part of the terrain is
// gone through only at the high ones, and a view has about as many copies in each octave of distance.
package gpuscatter
