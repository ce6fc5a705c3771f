package tess

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/wgsl"
)

// Nesting is the least ratio between the importance of an edge and that of any edge that its bisection
// leads to. The gap gives each vertex time to morph into place, and is too wide for rounding to reverse the order of two edges.
const Nesting = 1.067

// Source is a surface to tessellate.
type Source struct {
	// Program defines the functions that wgsl/tess/types.wgsl lists.
	Program wgsl.Program
	// Groups are the program's bind groups, from @group(1) on.
	Groups []*gpu.Bindings
	// Roots is the number of root patches: the coarse triangles that the adaptive modes bisect.
	Roots int
	// Faces is the number of faces that uniform mode dices, and Quads is how many of those have four sides.
	Faces, Quads int
	// TwoSided says that source_facing can return FACING_BOTH.
	TwoSided bool
}

// program returns the source's program, with a default for the constant HOLES.
func (s *Source) program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{"HOLES": false}}.With(s.Program)
}

// baseTriangles is the number of triangles before any tessellation, in whichever mode has more.
func (s *Source) baseTriangles() int { return max(s.Roots, s.Faces+s.Quads) }
