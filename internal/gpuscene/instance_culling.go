package gpuscene

import (
	"slices"

	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// Placing other objects numbers the root patches anew, which makes stale all that is kept about them, whereas a root that is
// out of view costs the GPU one test. So culling has hysteresis. A new placement takes in objects around those that are needed,
// and it stays until one is missing or most of it is no longer needed.
//
// The limits on a placement's roots are multiples of the roots that are needed, plus spareRoots.
const (
	newRootsFactor  = 1.5
	keptRootsFactor = 2.5
	spareRoots      = 4096 // so that the objects of a small scene are always placed
)

// The widest and the narrowest margin that a new placement tries around the view, in radians.
const maxCullingMargin, minCullingMargin = 0.4, 0.02

// instanceCulling is what culling keeps between frames.
type instanceCulling struct {
	placedRoots []int // under each node of the tree
	placedMemo  cache.Memo[placedRootsInputs]
	chosen      []int
}

type placedRootsInputs struct{ tree, placement int }

// cull returns the objects to place, in ascending order. For a still they do not depend on earlier frames.
func (s *Scene) cull(r *Request, volumes [][]vec.Plane) []int {
	p, c := &s.placement, &s.placement.culling
	if len(volumes) == 0 || len(r.Objects) == 0 {
		return s.allObjects()
	}
	tree, in := s.instanceTree(r), region{volumes: volumes, eye: r.Camera.Eye}
	placed := s.placedRoots(tree)
	var needed, missing int
	tree.search(treeRoot, &in, func(node int) {
		needed, missing = needed+tree.nodes[node].roots, missing+tree.nodes[node].roots-placed[node]
	})
	limit := func(factor float64) int {
		if r.Tessellation.Mode == tess.ModeUniform { // it shares the budget among all the placed faces
			return needed
		}
		return max(needed, min(int(factor*float64(needed))+spareRoots, tess.MaxRoots-gputerrain.Roots))
	}
	switch {
	case !r.Still && p.snapshot == s.snapshots && missing == 0 && placed[treeRoot] <= limit(keptRootsFactor):
		return p.objects
	case tree.nodes[treeRoot].roots <= limit(newRootsFactor):
		return s.allObjects()
	}
	in.margin = widestMargin(tree, in, limit(newRootsFactor))
	c.chosen = slices.Grow(c.chosen[:0], len(r.Objects))
	tree.search(treeRoot, &in, func(node int) { c.chosen = tree.appendInstances(c.chosen, node) })
	slices.Sort(c.chosen)
	return c.chosen
}

// widestMargin returns a margin with which a region holds no more than some roots, or 0.
func widestMargin(tree *instanceTree, in region, maxRoots int) float64 {
	for in.margin = maxCullingMargin; in.margin >= minCullingMargin; in.margin /= 2 {
		roots := 0
		tree.search(treeRoot, &in, func(node int) { roots += tree.nodes[node].roots })
		if roots <= maxRoots {
			return in.margin
		}
	}
	return 0
}

func (s *Scene) allObjects() []int {
	p, c := &s.placement, &s.placement.culling
	if len(p.objects) == len(s.snapshot.instances) && p.snapshot == s.snapshots {
		return p.objects
	}
	c.chosen = c.chosen[:0]
	for i := range s.snapshot.instances {
		c.chosen = append(c.chosen, i)
	}
	return c.chosen
}

// placedRoots returns how many of the roots under each node of the tree are placed.
func (s *Scene) placedRoots(tree *instanceTree) []int {
	p, c := &s.placement, &s.placement.culling
	inputs := placedRootsInputs{tree.builds, p.changes}
	if !c.placedMemo.Stale(inputs) {
		return c.placedRoots
	}
	c.placedMemo.Set(inputs)
	c.placedRoots = slices.Grow(c.placedRoots[:0], len(tree.nodes))[:len(tree.nodes)]
	clear(c.placedRoots)
	if p.snapshot != s.snapshots { // the placement is of other objects
		return c.placedRoots
	}
	for _, object := range p.objects {
		c.placedRoots[tree.leaves[object]] = tree.nodes[tree.leaves[object]].roots
	}
	for node := len(tree.leaves) - 1; node >= treeRoot; node-- {
		c.placedRoots[node] = c.placedRoots[2*node] + c.placedRoots[2*node+1]
	}
	return c.placedRoots
}
