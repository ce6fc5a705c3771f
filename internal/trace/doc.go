// Package trace traces rays through a scene's triangles on the GPU, for baking.
package trace
