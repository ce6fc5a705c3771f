package cluster

import "slices"

const maxGroupTriangles = MaxGroupClusters * MaxTriangles

// face is a triangle that belongs to no group yet.
type face struct {
	corners [3]Corner
	slot    uint16
}

// draft is a cluster that belongs to no group yet.
type draft struct {
	faces  []face
	bounds Sphere
	source int32
}

// numbering numbers up to a group's corners in the order in which they are first seen. It is a hash table with linear probing.
type numbering struct {
	keys  []Corner
	slots [1 << numberingBits]uint16 // a number plus one
}

const numberingBits = 14

func (n *numbering) reset() {
	n.keys = n.keys[:0]
	clear(n.slots[:])
}

func (n *numbering) of(key Corner) uint16 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, as in Fibonacci hashing
	for i := (uint64(key.Vertex)<<32 | uint64(key.Point)) * golden >> (64 - numberingBits); ; i++ {
		slot := &n.slots[i%uint64(len(n.slots))]
		if *slot == 0 {
			n.keys = append(n.keys, key)
			*slot = uint16(len(n.keys))
		}
		if n.keys[*slot-1] == key {
			return *slot - 1
		}
	}
}

// fill gives a group the corners and triangles of its clusters, and returns those.
func (n *numbering) fill(g *Group, drafts []draft) []Cluster {
	n.reset()
	clusters, count := make([]Cluster, len(drafts)), 0
	for i, d := range drafts {
		clusters[i] = Cluster{d.bounds, d.source, uint16(count), uint16(len(d.faces))}
		count += len(d.faces)
	}
	g.Triangles = make([]Triangle, 0, count)
	for _, d := range drafts {
		for i := range d.faces {
			f := &d.faces[i]
			g.Triangles = append(g.Triangles, Triangle{[3]uint16{n.of(f.corners[0]), n.of(f.corners[1]), n.of(f.corners[2])}, f.slot})
		}
	}
	g.Corners = slices.Clone(n.keys)
	return clusters
}
