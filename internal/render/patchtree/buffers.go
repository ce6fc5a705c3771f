package patchtree

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/cut"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// capacity is how many elements the buffers hold. If a round fills any of them, detail drops just as it does for the budget.
type capacity struct{ nodes, vertices, triangles int }

// spare is added to each limit, so that small scenes and budgets have some slack too.
const spare = 4096

// maxCapacity is enough for any view within a limit on triangles.
func maxCapacity(limit, roots int) capacity {
	const trianglesPerNode = 8  // a third of what is usual
	const borderNodes = 1 << 16 // for the small patches on the border of a view where the budget binds
	triangles := max(limit, roots) + spare
	return capacity{
		nodes:     min(limit/trianglesPerNode+min(limit/2, borderNodes)+roots/2+spare, gpu.MaxStorageBinding/(2*nodeBytes)),
		vertices:  min(triangles+2*roots+limit/4, 1<<pass.VertexIndexBits),
		triangles: triangles,
	}
}

// minCapacity holds all roots undivided, and a triangle for every few of some pixels.
func minCapacity(pixels, roots int) capacity {
	const pixelsPerTriangle, least = 16, 1 << 14
	triangles := max(pixels/pixelsPerTriangle, least)
	return capacity{spare + roots/16, triangles + 3*roots, triangles + roots}
}

// jumpCapacity holds a usual view of mountains, so that a live camera can jump to one without new buffers.
func jumpCapacity(pixels int) capacity {
	const pixelsPerTriangle, least, trianglesPerNode, verticesPerTriangle = 6, 1 << 16, 13, 0.8
	triangles := max(pixels/pixelsPerTriangle, least)
	return capacity{triangles / trianglesPerNode, int(verticesPerTriangle * float64(triangles)), triangles}
}

func (c capacity) atLeast(other capacity) capacity {
	return capacity{max(c.nodes, other.nodes), max(c.vertices, other.vertices), max(c.triangles, other.triangles)}
}

func (c capacity) atMost(other capacity) capacity {
	return capacity{min(c.nodes, other.nodes), min(c.vertices, other.vertices), min(c.triangles, other.triangles)}
}

func (c capacity) times(factor float64) capacity {
	scale := func(count int) int { return int(factor * float64(count)) }
	return capacity{scale(c.nodes), scale(c.vertices), scale(c.triangles)}
}

// The need is known some frames late, so the buffers have room to spare. They are replaced if it rises above growAt of them
// or falls below shrinkAt, and are then headroom times the need.
const (
	growAt   = 0.8
	shrinkAt = 0.25
	headroom = 1.6
)

// resized returns the capacity to have for a need, which is c itself if that will do.
func (c capacity) resized(need, least, most capacity) capacity {
	const nodeHeadroom = 1.5 // more, since nodes stay in the tree for a while after they have left the view
	need.nodes = int(nodeHeadroom * float64(need.nodes))
	holds := c.atLeast(need.times(1/growAt).atLeast(least).atMost(most)) == c
	wasteful := c.triangles > min(max(int(float64(need.triangles)/shrinkAt), 2*least.triangles), 2*most.triangles)
	if holds && !wasteful {
		return c
	}
	wanted := need.times(headroom).atLeast(least.times(1 / growAt))
	if !wasteful {
		wanted = wanted.atLeast(c)
	}
	return wanted.atMost(most)
}

// bufferSpec is what the buffers are made for.
type bufferSpec struct {
	capacity
	twoSided bool // a triangle that is nearly edge on may be listed with both windings
	// halves is 2 for a tree that is kept, whose runs write the nodes and the topology by turns, and otherwise 1.
	halves int
	// The clusters' instances come after the vertices, and their triangles share the lists.
	instances, clusterTriangles int
}

// maxListed is as many triangles as the rasteriser's bins can take. A view's patches and clusters share one budget, and so have fewer.
const maxListed = 7 << 20

// buffers are described where wgsl/render/patchtree declares them.
type buffers struct {
	Triangles
	spec     bufferSpec
	nodes    *gpu.Buffer
	readback *gpu.Readback // of the state
	reported int           // the serial number of the last copy that has been taken from it
}

func (s bufferSpec) build(scope *gpu.Scope) *buffers {
	listed := s.triangles
	if s.twoSided {
		listed *= 2
	}
	listed = min(listed+s.clusterTriangles, maxListed)
	return &buffers{
		Triangles: Triangles{
			device:    scope.Device(),
			vertices:  scope.Buffer("vertices", (s.vertices+cut.Rows*s.instances)*vertexBytes, gpu.Storage|gpu.Vertex),
			triangles: scope.Buffer("triangles", (1+listed)*triangleBytes, gpu.Storage),
			topology:  scope.Buffer("patch topology", s.halves*(s.vertices*topologyVertexBytes+s.triangles*wordBytes), gpu.Storage),
			state:     scope.Buffer("patch tree's state", stateBytes+nodeLists*s.nodes*wordBytes, gpu.Storage),
		},
		spec:     s,
		nodes:    scope.Buffer("patch tree's nodes", s.halves*s.nodes*nodeBytes, gpu.Storage),
		readback: scope.Readback("patch tree's counts", stateBytes),
	}
}
