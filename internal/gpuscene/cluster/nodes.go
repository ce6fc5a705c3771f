package gpucluster

import (
	"math"

	"github.com/scarp3d/scarp/internal/cluster"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// LevelsPerOctave is the unit of errors in the pool, which are logarithms: the steps by which a budget can double them.
const LevelsPerOctave = 8

// A node is two texels: a sphere, and four words.
//
//	A branch    its greatest error   its first child    its size and flags
//	A group     its error            its first cluster  the same, and its index   its page, or 0 if it may not be refined
//	A cluster   its group            its source, or 0   its size and flags        its first triangle in the page
//
// The size is the number of children or of triangles.
const (
	nodeTexels     = 2
	nodeSizeMask   = 255
	nodeIsGroup    = 1 << 8
	nodeIsCluster  = 1 << 9
	nodeIsFinest   = 1 << 10 // a group of the mesh's own triangles
	nodeIsTop      = 1 << 11 // a group that the chain is made from
	nodeIndexShift = 12

	branchChildren = 16
)

// impostorRadius is the most allowed errors that an impostor's half size spans.
const impostorRadius = 13

// Mesh is a hierarchy in the pool.
//
// Its coarsest levels are one cluster each, and are called its chain. An instance picks from those by its own distance.
// Each other level has a tree of branches over its groups. The mesh's table lists the levels, after its bounding box.
type Mesh struct {
	Hierarchy *cluster.Hierarchy
	// Address is that of its table. For a mesh that is one bare page, it is that page's.
	Address int
	// Box holds all its levels, and is measured from its pivot.
	Box vec.Box
	// Depth is the most nodes from the root of a level's tree to a cluster, and Nodes how many there are in all.
	Depth, Nodes int
	// Triangles is those of its largest cut, and LeastTriangles those of its smallest.
	Triangles, LeastTriangles int

	pivot    [3]float64
	hasColor bool
	isBare   bool
	groupsAt int // the address of its first group
	fixed    int // the first of the groups that are always there
	pages    []page
	viewers  viewers
}

// NewMesh returns a mesh that is not in a pool yet.
func NewMesh(source *mesh.Mesh, h *cluster.Hierarchy) *Mesh {
	return &Mesh{Hierarchy: h, pivot: gpumesh.Pivot(h), hasColor: source.HasColor}
}

// NewBareMesh returns a mesh of quads as one page with no nodes, in the order of its faces. It has the pivot of another.
func NewBareMesh(quads *mesh.Mesh, of *cluster.Hierarchy) *Mesh {
	var g cluster.Group
	for i := range quads.Vertices {
		g.Corners = append(g.Corners, cluster.Corner{Vertex: uint32(i), Point: uint32(i)})
	}
	for _, f := range quads.Faces {
		a, b, c, d := uint16(f.Corners[0]), uint16(f.Corners[1]), uint16(f.Corners[2]), uint16(f.Corners[3])
		g.Triangles = append(g.Triangles, cluster.Triangle{Corners: [3]uint16{a, b, c}}, cluster.Triangle{Corners: [3]uint16{a, c, d}})
	}
	g.Clusters = 1
	m := NewMesh(quads, &cluster.Hierarchy{
		Groups: []cluster.Group{g}, Clusters: []cluster.Cluster{{Triangles: uint16(len(g.Triangles))}},
		Vertices: quads.Vertices, Materials: []int{0}, Measures: of.Measures,
	})
	m.isBare = true
	return m
}

// Pivot returns the point of the mesh that its positions are measured from.
func (m *Mesh) Pivot() [3]float64 { return m.pivot }

func steps(err float32) float32 {
	return float32(LevelsPerOctave * math.Log2(min(max(float64(err), 1e-30), 1e30)))
}

// level is the groups of one level of a hierarchy.
type level struct{ first, end int }

// levels returns a mesh's levels from the coarsest, and how many are in its chain.
func (m *Mesh) levels() (levels []level, chain int) {
	groups := m.Hierarchy.Groups
	for end := len(groups); end > 0; {
		first := end - 1
		for first > 0 && groups[first-1].Level == groups[first].Level {
			first--
		}
		if chain == len(levels) && end-first == 1 && groups[first].Clusters == 1 {
			chain++
		}
		levels, end = append(levels, level{first, end}), first
	}
	return levels, chain
}

// appendNodes appends a mesh's table and nodes to those of a pool. The addresses of pages are filled in later.
func (m *Mesh) appendNodes(nodes []texel) []texel {
	h := m.Hierarchy
	m.pages, m.fixed = make([]page, len(h.Groups)), 0
	if m.isBare {
		return nodes
	}
	levels, chain := m.levels()
	m.fixed = levels[min(chain, len(levels)-1)].first
	m.Address, m.groupsAt = len(nodes), len(nodes)+2+len(levels)
	clustersAt := m.groupsAt + nodeTexels*len(h.Groups)
	nodes = append(nodes, make([]texel, clustersAt+nodeTexels*len(h.Clusters)-len(nodes))...)

	box := vec.Box{Min: vec.Of(m.local(h.Min)), Max: vec.Of(m.local(h.Max))}
	for _, p := range h.Moved {
		box = box.Including(vec.Of(m.local(p)))
	}
	half := box.Max.Sub(box.Min).Scale(0.5)
	m.Box, m.Depth, m.Triangles = box, 0, 0
	nodes[m.Address], nodes[m.Address+1] = floats(box.Centre().Float32(), 0), floats(half.Float32(), steps(float32(max(half.X, half.Y, half.Z)/impostorRadius)))
	nodes[m.Address][3] = uint32(len(levels) | chain<<16)

	for i, l := range levels {
		var worst, sum float32
		triangles := 0
		for k := l.first; k < l.end; k++ {
			g := &h.Groups[k]
			m.writeGroup(nodes, k, clustersAt, i == chain)
			worst, sum, triangles = max(worst, g.Error), sum+steps(g.Error), triangles+len(g.Triangles)
		}
		root := 0
		if i >= chain {
			var depth int
			nodes, root, depth = appendBranches(nodes, m.groupsAt+nodeTexels*l.first, l.end-l.first)
			m.Depth = max(m.Depth, depth+2)
		}
		nodes[m.Address+2+i] = texel{math.Float32bits(steps(worst)), uint32(root), uint32(triangles), math.Float32bits(sum / float32(l.end-l.first))}
		m.Triangles = max(m.Triangles, triangles)
	}
	m.Nodes, m.LeastTriangles = (len(nodes)-m.groupsAt)/nodeTexels, len(h.Groups[len(h.Groups)-1].Triangles)
	return nodes
}

func (m *Mesh) writeGroup(nodes []texel, index, clustersAt int, isTop bool) {
	g, at := &m.Hierarchy.Groups[index], m.groupsAt+nodeTexels*index
	flags := uint32(g.Clusters) | nodeIsGroup | uint32(index)<<nodeIndexShift
	if g.Level == 0 {
		flags |= nodeIsFinest
	}
	if isTop {
		flags |= nodeIsTop
	}
	first := clustersAt + nodeTexels*int(g.FirstCluster)
	nodes[at], nodes[at+1] = floats(m.local(g.Bounds.Centre), g.Bounds.Radius), texel{math.Float32bits(steps(g.Error)), uint32(first), flags}
	for i, c := range m.Hierarchy.ClustersOf(g) {
		source := 0
		if c.Source != cluster.NoSource {
			source = m.groupsAt + nodeTexels*int(c.Source)
		}
		nodes[first+nodeTexels*i] = floats(m.local(c.Bounds.Centre), c.Bounds.Radius)
		nodes[first+nodeTexels*i+1] = texel{uint32(at), uint32(source), uint32(c.Triangles) | nodeIsCluster, uint32(c.FirstTriangle)}
	}
}

// appendBranches appends a tree over some consecutive nodes. It returns its root, and how many branches lie above each of them.
func appendBranches(nodes []texel, first, count int) (_ []texel, root, depth int) {
	const roundingMargin = 0.01 // in steps, so that a branch is wanted whenever a node under it is
	for ; count > 1; depth++ {
		next := len(nodes)
		for i := 0; i < count; i += branchChildren {
			at, size := first+nodeTexels*i, min(branchChildren, count-i)
			box, worst := vec.EmptyBox(), float32(math.Inf(-1))
			for k := range size {
				centre, radius := sphereOf(nodes[at+nodeTexels*k])
				box, worst = box.Union(vec.Box{Min: centre, Max: centre}.Grown(radius)), max(worst, math.Float32frombits(nodes[at+nodeTexels*k+1][0]))
			}
			var reach float64
			for k := range size {
				centre, radius := sphereOf(nodes[at+nodeTexels*k])
				reach = max(reach, centre.Sub(box.Centre()).Len()+radius)
			}
			reach += 1e-5 * (reach + box.Centre().Len())
			nodes = append(nodes, floats(box.Centre().Float32(), float32(reach)), texel{math.Float32bits(worst + roundingMargin), uint32(at), uint32(size)})
		}
		first, count = next, (len(nodes)-next)/nodeTexels
	}
	return nodes, first, depth
}

func sphereOf(t texel) (centre vec.V3, radius float64) {
	value := func(i int) float64 { return float64(math.Float32frombits(t[i])) }
	return vec.V3{X: value(0), Y: value(1), Z: value(2)}, value(3)
}
