package gpuscene

import (
	"math/bits"
	"slices"

	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	"github.com/scarp3d/scarp/internal/vec"
)

// instanceTree is a bounding volume hierarchy over a scene's instances, which are sorted along a Morton curve (Lauterbach et al. 2009).
// An instance that moves keeps its leaf, and the boxes above it are refitted.
//
// It is stored as a binary heap: the children of node i are 2i and 2i+1, and the second half of the nodes are the leaves.
type instanceTree struct {
	nodes     []treeNode
	instances []int32 // of each leaf
	leaves    []int32 // the node of each instance
	builds    int
}

const treeRoot = 1

type treeNode struct {
	box   vec.Box // in the world
	roots int     // at least as many as the root patches of its instances that can be placed whole
	// Of those instances: the greatest and the least relief, and the distance within which one is needed for its long edges.
	relief, leastRelief, edgeReach float64
}

func (t *instanceTree) isLeaf(node int) bool { return node >= len(t.leaves) }

// slotOf returns an instance's place along the curve.
func (t *instanceTree) slotOf(instance int) int { return int(t.leaves[instance]) - len(t.leaves) }

func (t *instanceTree) build(count int, leafOf func(instance int) treeNode) {
	unsorted, centres := make([]treeNode, count), vec.EmptyBox()
	for i := range unsorted {
		unsorted[i] = leafOf(i)
		if unsorted[i].box != vec.EmptyBox() {
			centres = centres.Including(unsorted[i].box.Centre())
		}
	}
	const indexBits = 32 - 1 // below the Morton code
	keys := make([]uint64, count)
	for i := range keys {
		keys[i] = uint64(i)
		if diagonal := centres.Diagonal(); unsorted[i].box != vec.EmptyBox() && diagonal > 0 {
			keys[i] |= mortonCode(unsorted[i].box.Centre().Sub(centres.Min).Scale(1/diagonal)) << indexBits
		}
	}
	slices.Sort(keys)
	*t = instanceTree{make([]treeNode, 2*count), make([]int32, count), make([]int32, count), t.builds + 1}
	for k, key := range keys {
		i := key & (1<<indexBits - 1)
		t.nodes[count+k], t.instances[k], t.leaves[i] = unsorted[i], int32(i), int32(count+k)
	}
	t.joinAll()
}

// mortonCode interleaves the top 11 bits of three coordinates, which are from 0 to 1.
func mortonCode(p vec.V3) (code uint64) {
	const axisBits = 11
	for axis, along := range [3]float64{p.X, p.Y, p.Z} {
		cell := uint64(int64(along * (1<<axisBits - 1)))
		for bit := range axisBits {
			code |= cell >> bit & 1 << (3*bit + axis)
		}
	}
	return code
}

// join sets a node from its children.
func (t *instanceTree) join(node int) {
	a, b := &t.nodes[2*node], &t.nodes[2*node+1]
	least := min(a.leastRelief, b.leastRelief)
	if a.roots == 0 || b.roots == 0 {
		least = max(a.leastRelief, b.leastRelief)
	}
	t.nodes[node] = treeNode{a.box.Union(b.box), a.roots + b.roots, max(a.relief, b.relief), least, max(a.edgeReach, b.edgeReach)}
}

func (t *instanceTree) joinAll() {
	for node := len(t.leaves) - 1; node >= treeRoot; node-- {
		t.join(node)
	}
}

// refit takes in the new bounds of some instances.
func (t *instanceTree) refit(moved []int, leafOf func(instance int) treeNode) {
	for _, i := range moved {
		t.nodes[t.leaves[i]] = leafOf(i)
	}
	if depth := bits.Len(uint(len(t.leaves))); len(moved)*depth > len(t.leaves) {
		t.joinAll()
		return
	}
	for _, i := range moved {
		for node := int(t.leaves[i]) / 2; node >= treeRoot; node /= 2 {
			t.join(node)
		}
	}
}

// nearest returns the distance from the eye to the nearest instance under a node, or a limit if that is less.
func (t *instanceTree) nearest(node int, eye vec.V3, limit float64) float64 {
	const objectShare = 50 // an eye inside an object's box is taken to be its diagonal over this from it, and at most a metre
	box := &t.nodes[node].box
	distance := box.Distance(eye)
	switch {
	case !(distance < limit):
		return limit
	case t.isLeaf(node):
		return min(limit, max(distance, min(1, box.Diagonal()/objectShare)))
	}
	first := 2 * node
	if t.nodes[first+1].box.Distance(eye) < t.nodes[first].box.Distance(eye) {
		first++
	}
	return t.nearest(first^1, eye, t.nearest(first, eye, limit))
}

// region is the union of some convex volumes in eye space, and whatever lies within some angle of them as seen from the eye.
type region struct {
	volumes [][]vec.Plane
	eye     vec.V3
	margin  float64 // roughly in radians

	// Only the part where relief shows counts, with the error raised by a factor.
	detail      gpucluster.View
	coarsening  float64
	widensReach bool // the margin applies to that too
}

// showsRelief reports whether some metres of relief at a distance are about as much as the allowed error, or more.
func (in *region) showsRelief(relief, distance float64) bool {
	const rounding = 1.02 // so that the GPU has faded it out by then
	if in.widensReach {
		relief *= 1 + in.margin
	}
	return rounding*relief > in.coarsening*in.detail.Allowed(distance)
}

// search calls found for subtrees that together hold all the instances under a node that have roots and may be needed in a region.
func (t *instanceTree) search(node int, in *region, found func(node int)) {
	n := &t.nodes[node]
	if n.roots == 0 {
		return
	}
	distance, edgeReach := n.box.Distance(in.detail.Eye), n.edgeReach
	if in.widensReach {
		edgeReach *= 1 + in.margin
	}
	if !in.showsRelief(n.relief, distance) && in.coarsening*max(distance, in.detail.Range[0]) >= edgeReach {
		return
	}
	allShow := in.showsRelief(n.leastRelief, n.box.Farthest(in.detail.Eye))
	grown, touches := n.box, false
	if in.margin > 0 {
		grown = grown.Grown(in.margin * grown.Farthest(in.eye))
	}
	for _, volume := range in.volumes {
		if !grown.Intersects(volume, in.eye) {
			continue
		}
		if t.isLeaf(node) || allShow && n.box.Inside(volume, in.eye) {
			found(node)
			return
		}
		touches = true
	}
	if touches {
		t.search(2*node, in, found)
		t.search(2*node+1, in, found)
	}
}

// appendInstances appends the instances under a node that have roots.
func (t *instanceTree) appendInstances(to []int, node int) []int {
	switch {
	case t.nodes[node].roots == 0:
		return to
	case t.isLeaf(node):
		return append(to, int(t.instances[node-len(t.leaves)]))
	}
	return t.appendInstances(t.appendInstances(to, 2*node), 2*node+1)
}
