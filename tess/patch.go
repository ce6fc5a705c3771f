package tess

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/gpu"
)

// Domain is the shape of a patch.
type Domain string

// Domains.
const (
	Tri  Domain = "tri"  // corners (0,0), (1,0), (0,1)
	Quad Domain = "quad" // corners (0,0), (1,0), (1,1), (0,1)
)

// sides returns the number of sides, or 0 for an unknown domain.
func (d Domain) sides() int { return map[Domain]int{Tri: 3, Quad: 4}[d] }

// PatchSpec is a patch and its factors, which are rounded to float32
// and clamped to the partition's range. An edge factor that is 0, negative or NaN culls the patch.
type PatchSpec struct {
	Domain    Domain
	Partition Partition
	// Edges are the factors of u=0, v=0, then w=0 for a triangle, or u=1, v=1 for a quad.
	Edges []float64
	// Inside is one factor for a triangle, or a quad's along u and along v.
	// If empty, it is the mean of the edge factors: for a quad, of the two that run the same way.
	Inside []float64
}

// Validate reports an unknown domain or partition, or a wrong number of factors.
func (s PatchSpec) Validate() error {
	sides := s.Domain.sides()
	switch {
	case sides == 0:
		return fmt.Errorf("domain %q: the domains are %s, %s", s.Domain, Tri, Quad)
	case !slices.Contains(partitions, s.Partition):
		return fmt.Errorf("partition %q: the partitions are %s, %s, %s, %s", s.Partition, Integer, Pow2, FractionalOdd, FractionalEven)
	case len(s.Edges) != sides:
		return fmt.Errorf("edges: a %s patch takes %d, not %d", s.Domain, sides, len(s.Edges))
	case len(s.Inside) != 0 && len(s.Inside) != sides-2:
		return fmt.Errorf("inside: a %s patch takes %d, not %d", s.Domain, sides-2, len(s.Inside))
	}
	return nil
}

// InsideFactors returns Inside, or its default. The spec must be valid.
func (s PatchSpec) InsideFactors() []float64 {
	switch e := s.Edges; {
	case len(s.Inside) > 0:
		return s.Inside
	case s.Domain == Tri:
		return []float64{(e[0] + e[1] + e[2]) / 3}
	default:
		return []float64{(e[1] + e[3]) / 2, (e[0] + e[2]) / 2}
	}
}

// DicePatch dices one patch with the GPU code of uniform mode, and waits for the result.
// The points are (u, v), each given once, and the triangles are counter-clockwise.
// Both are empty, but not nil, for a culled patch.
func DicePatch(device *gpu.Device, spec PatchSpec) (points [][2]float64, triangles [][3]int, err error) {
	if err := spec.Validate(); err != nil {
		return nil, nil, err
	}
	scope := device.NewScope()
	defer scope.Release()
	dicer, err := newPatchDicer(scope, 1)
	if err != nil {
		return nil, nil, err
	}
	diced, err := dicer.dice([]PatchSpec{spec})
	if err != nil {
		return nil, nil, err
	}
	return diced[0].points, diced[0].triangles, nil
}
