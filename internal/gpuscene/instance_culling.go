package gpuscene

import (
	"math"
	"slices"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// An object is needed if it is in view, and in a scene with clusters only if it is also near enough for tessellating to show.
//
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
	parts       parts
	// coarsening is the factor by which the error is raised, so that what is needed fits.
	coarsening float64
	meshes     map[*mesh.Mesh]bool
}

type placedRootsInputs struct{ tree, placement int }

// everywhere is one volume without planes.
var everywhere = [][]vec.Plane{nil}

// cull returns the objects to place, in ascending order, and the pieces. For a still they do not depend on earlier frames.
func (s *Scene) cull(r *Request, volumes [][]vec.Plane) ([]int, *parts) {
	p, c, hasClusters := &s.placement, &s.placement.culling, s.snapshot.kinds != nil
	c.parts.reset()
	switch {
	case r.Pieces != [2]int{}:
		for group := r.Pieces[0]; group < r.Pieces[1]; group++ {
			c.parts.pieces = append(c.parts.pieces, gpumesh.Piece{Group: group})
		}
		return nil, &c.parts
	case len(r.Objects) == 0 || len(volumes) == 0 && !hasClusters:
		c.coarsening = 1
		return s.allObjects(), &c.parts
	case len(volumes) == 0:
		volumes = everywhere
	}
	tree, in := s.instanceTree(r), region{volumes: volumes, eye: r.Camera.Eye, detail: r.detailView(), coarsening: max(c.coarsening, 1)}
	maxRoots := tess.MaxRoots - gputerrain.Roots
	if r.Tessellation.Mode == tess.ModeError && r.Lightmap == nil {
		maxRoots = min(maxRoots, max(r.Tessellation.Budget/2, 4*smallSceneFaces))
	}
	needed, missing := s.demand(r, &in)
	limit := func(factor float64) int {
		if r.Tessellation.Mode == tess.ModeUniform { // it shares the budget among all the placed faces
			return needed
		}
		return max(needed, min(int(factor*float64(needed))+spareRoots, maxRoots))
	}
	hasRoomToSpare := in.coarsening > 1 && needed < maxRoots/4
	if !r.Still && p.snapshot == s.snapshots && p.tree == tree.builds && !missing && !hasRoomToSpare && s.placedRoots(tree)[treeRoot]+p.parts.roots <= limit(keptRootsFactor) {
		return p.objects, &p.parts
	}

	for in.coarsening = 1; hasClusters; in.coarsening *= math.Sqrt2 {
		needed, _ = s.demand(r, &in)
		if needed <= maxRoots && s.collect(r, &in) {
			break
		}
	}
	c.coarsening = in.coarsening
	if !hasClusters && tree.nodes[treeRoot].roots <= limit(newRootsFactor) {
		return s.allObjects(), &c.parts
	}
	in.widensReach = !r.Still // so that the tiles of a still agree
	for in.margin = maxCullingMargin; in.margin >= minCullingMargin; in.margin /= 2 {
		if roots, _ := s.demand(r, &in); roots <= limit(newRootsFactor) && s.collect(r, &in) {
			return c.chosen, &c.parts
		}
	}
	in.margin = 0
	s.demand(r, &in)
	s.collect(r, &in)
	return c.chosen, &c.parts
}

// demand finds the pieces in a region. It returns the roots of those and of the whole objects there, and whether any is not placed.
func (s *Scene) demand(r *Request, in *region) (roots int, missing bool) {
	tree, found := &s.bounds.tree, &s.placement.culling.parts
	placed := s.placedRoots(tree)
	tree.search(treeRoot, in, func(node int) {
		roots, missing = roots+tree.nodes[node].roots, missing || tree.nodes[node].roots > placed[node]
	})
	s.findParts(found, r, in)
	return roots + found.roots, missing || !s.placement.parts.holds(found)
}

// collect lists the whole objects in a region, and reports whether they fit the GPU's buffers with the pieces that demand has found.
func (s *Scene) collect(r *Request, in *region) bool {
	// A piece has up to this many faces for each of its own, with its ghosts.
	const pieceFaces = 1.6
	tree, c, k := &s.bounds.tree, &s.placement.culling, s.snapshot.kinds
	c.chosen = slices.Grow(c.chosen[:0], len(r.Objects))
	tree.search(treeRoot, in, func(node int) { c.chosen = tree.appendInstances(c.chosen, node) })
	slices.Sort(c.chosen)
	if k == nil {
		return true
	}
	if c.meshes == nil {
		c.meshes = map[*mesh.Mesh]bool{}
	}
	defer clear(c.meshes)
	words, slots, smoothing := 0, 0, r.Tessellation.Smoothing
	for _, i := range c.chosen {
		own := &k.all[k.ofObject[i]]
		slots += len(own.Hierarchy.Materials)
		if !c.meshes[own.Mesh] {
			c.meshes[own.Mesh], words = true, words+own.words(smoothing)
		}
	}
	for _, piece := range c.parts.pieces {
		g := &k.all[k.ofObject[piece.Instance]].Hierarchy.Groups[piece.Group]
		words += int(pieceFaces * float64(gpumesh.Words(len(g.Triangles), len(g.Corners), smoothing)))
	}
	return !c.parts.isFull() && words <= gpumesh.MaxWords && gpumesh.RecordsFit(len(c.chosen), slots)
}

// words bounds the room that a kind's whole mesh takes. A concave quad becomes two faces.
func (k *kind) words(smoothing tess.Smoothing) int {
	return gpumesh.Words(min(2*len(k.Mesh.Faces), k.pooled.Triangles), len(k.Hierarchy.Vertices), smoothing)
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
		for node := int(tree.leaves[object]); node >= treeRoot; node /= 2 {
			c.placedRoots[node] += tree.nodes[tree.leaves[object]].roots
		}
	}
	return c.placedRoots
}
