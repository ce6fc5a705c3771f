// Package cluster builds a mesh's continuous level of detail: a directed acyclic graph of clusters of triangles (Karis et al. 2021).
//
// Neighbouring clusters form a group. A group is simplified with its border locked, and the result is split into new clusters,
// which the next level groups differently. A group is "refined" if its own clusters are wanted in place of those made from it.
// A cut is the clusters whose group is refined and whose source is not. It has no cracks, provided that whenever a group is refined,
// so are the groups of the clusters that were made from it. Errors and spheres only grow upwards, so any test of those ensures that.
package cluster

import "github.com/scarp3d/scarp/mesh"

// The limits of a cluster and of a group.
const (
	MaxTriangles     = 128
	MaxGroupClusters = 16
)

// Hierarchy is a mesh at all levels of detail. Lengths are in the mesh's units. It does not change once it is built.
type Hierarchy struct {
	// Groups is in the order of the levels, from the finest, and within a level in an order that keeps neighbours together.
	// The last level is one group of one cluster. A mesh without any triangle has no groups.
	Groups   []Group
	Clusters []Cluster

	// Vertices has the attributes that corners refer to, with normals and, if there are UVs, tangents.
	// It is the mesh's own slice unless those had to be generated.
	Vertices []mesh.Vertex
	// Moved is the positions that simplification has made, which are numbered after the vertices.
	Moved [][3]float32
	// Materials is the value of Face.Material for each material slot.
	Materials []int

	Measures
}

// Measures describes the mesh at its finest level.
type Measures struct {
	Min, Max    [3]float32 // of the bounding box
	Area        float32
	UVArea      float32
	LongestEdge float32
	// Bulge is the greatest product of an edge with the unit normal at one of its ends, without its sign. It bounds what smoothing adds.
	Bulge float32
	// LooseShare is the share of the area that is in small separate parts, such as leaves, which are thinned and not simplified.
	LooseShare float32
}

// Sphere is a bounding sphere.
type Sphere struct {
	Centre [3]float32
	Radius float32
}

// Group is some clusters that are simplified together. Its triangles are all that those clusters have, and are streamed as one page.
type Group struct {
	// Bounds holds its triangles, those made from them, and the bounds of its clusters' sources, with room for rounding.
	Bounds Sphere
	// Error is how far from the mesh the clusters that were made from this group appear to be: a view may use them where it allows that.
	// It is above 0, and at least 1.001 times that of any source of the group's clusters. It is infinite for the last group.
	Error float32
	// Distance bounds the same error strictly, for an export. It is at least Error, and also grows upwards.
	Distance float32
	// Level is 0 for the groups of the mesh's own triangles. The clusters of any other were all made from the level before.
	Level int32

	FirstCluster, Clusters int32 // in the hierarchy

	Corners   []Corner
	Triangles []Triangle // cluster by cluster
}

// Corner is a vertex of a group.
type Corner struct {
	Vertex uint32 // whose attributes it has
	// Point is its position, for [Hierarchy.Position]. Corners that are welded have the same one. At level 0 it is always a vertex's.
	Point uint32
}

// Triangle is counter-clockwise from its front.
type Triangle struct {
	Corners [3]uint16 // in its group
	Slot    uint16    // in Hierarchy.Materials
}

// Cluster is up to MaxTriangles neighbouring triangles.
type Cluster struct {
	Bounds Sphere // of its own triangles
	// Source is the group that it was made from, or NoSource at level 0.
	Source                   int32
	FirstTriangle, Triangles uint16 // in its group
}

// NoSource is the source of a cluster of the mesh's own triangles.
const NoSource = -1

// Position returns where a corner's point is.
func (h *Hierarchy) Position(point uint32) [3]float32 {
	if n := uint32(len(h.Vertices)); point >= n {
		return h.Moved[point-n]
	}
	return h.Vertices[point].Position
}

// ClustersOf returns the clusters of a group.
func (h *Hierarchy) ClustersOf(g *Group) []Cluster { return h.Clusters[g.FirstCluster:][:g.Clusters] }
