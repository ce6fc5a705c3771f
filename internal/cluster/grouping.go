package cluster

import (
	"cmp"
	"math"
	"slices"
)

// link is a reason to put two sets of clusters in one group.
type link struct {
	a, b   int32
	shared float32 // points
	score  float32 // the highest goes first
}

// grouping merges a level's clusters into sets. A set has the number of its first cluster.
type grouping struct {
	clusters []draft
	members  [][]int32 // by set, and nil for a number that is no longer one
	setOf    []int32
}

// groupClusters divides a level's clusters into groups, in an order that keeps neighbours together. Points are numbered below a count.
//
// It uses rounds of heavy-edge matching (Karypis and Kumar 1998) on the points that clusters share, so that few are locked.
// The borders that the level before locked have the most points, and so come to lie inside groups.
func groupClusters(clusters []draft, points int) (groups [][]int32) {
	g := grouping{clusters: clusters}
	for i := range int32(len(clusters)) {
		g.members, g.setOf = append(g.members, []int32{i}), append(g.setOf, i)
	}
	links := g.contract(sharedPoints(clusters, points))
	for g.match(links) {
		links = g.contract(links)
	}
	for g.match(g.nearbySets(links)) {
		links = g.contract(links)
	}
	sets, _ := g.spatialOrder()
	for _, set := range sets {
		groups = append(groups, g.members[set.index])
	}
	return groups
}

// sharedPoints links each cluster to the last ones before it that had any of its points.
func sharedPoints(clusters []draft, points int) (links []link) {
	last := make([]int32, points) // plus one
	for i := range int32(len(clusters)) {
		yieldEvery(MaxTriangles * int(i))
		start := len(links)
		for f := range clusters[i].faces {
			for _, corner := range &clusters[i].faces[f].corners {
				other := last[corner.Point] - 1
				last[corner.Point] = i + 1
				if other < 0 || other == i {
					continue
				}
				at := start
				for at < len(links) && links[at].a != other {
					at++
				}
				if at == len(links) {
					links = append(links, link{a: other, b: i})
				}
				links[at].shared++
			}
		}
	}
	return links
}

func compareEnds(x, y link) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) }

// contract leaves one link between each two sets that touch, and scores it.
func (g *grouping) contract(links []link) []link {
	for i, l := range links {
		links[i].a, links[i].b = min(g.setOf[l.a], g.setOf[l.b]), max(g.setOf[l.a], g.setOf[l.b])
	}
	slices.SortFunc(links, compareEnds)
	kept := links[:0]
	for _, l := range links {
		if n := len(kept); n > 0 && compareEnds(kept[n-1], l) == 0 {
			kept[n-1].shared += l.shared
		} else if l.a != l.b {
			kept = append(kept, l)
		}
	}
	for i, l := range kept {
		// Small sets go first, while their neighbours still have room.
		kept[i].score = l.shared / float32(len(g.members[l.a])*len(g.members[l.b]))
	}
	return kept
}

// match merges pairs of sets, each set at most once, and reports whether it found any.
func (g *grouping) match(links []link) (merged bool) {
	yieldEvery(0)
	slices.SortFunc(links, func(x, y link) int { return cmp.Or(cmp.Compare(y.score, x.score), compareEnds(x, y)) })
	taken := make([]bool, len(g.members))
	for _, l := range links {
		if taken[l.a] || taken[l.b] || len(g.members[l.a])+len(g.members[l.b]) > MaxGroupClusters {
			continue
		}
		for _, cluster := range g.members[l.b] {
			g.setOf[cluster] = l.a
		}
		g.members[l.a], g.members[l.b] = append(g.members[l.a], g.members[l.b]...), nil
		taken[l.a], taken[l.b], merged = true, true, true
	}
	return merged
}

// nearbySets links sets that are close in space, the closest first. Two that both touch others are linked only if their spheres overlap.
func (g *grouping) nearbySets(touching []link) (links []link) {
	const window = 8 // how many sets further along the k-d order are tried
	touches := make([]bool, len(g.members))
	for _, l := range touching {
		touches[l.a], touches[l.b] = true, true
	}
	sets, radii := g.spatialOrder()
	for i, a := range sets {
		for _, b := range sets[i+1 : min(i+1+window, len(sets))] {
			apart, reach := widen(&a.centre).Sub(widen(&b.centre)).Len(), float64(radii[a.index]+radii[b.index])
			if len(g.members[a.index])+len(g.members[b.index]) <= MaxGroupClusters && (apart < reach || !touches[a.index] || !touches[b.index]) {
				links = append(links, link{a: int32(min(a.index, b.index)), b: int32(max(a.index, b.index)), score: -float32(math.Min(apart+reach, math.MaxFloat32))})
			}
		}
	}
	return links
}

// spatialOrder returns the sets as the leaves of a k-d tree, and their radii by number.
func (g *grouping) spatialOrder() (sets []item, radii []float32) {
	radii = make([]float32, len(g.members))
	var spheres []Sphere
	for set, members := range g.members {
		spheres = spheres[:0]
		for _, cluster := range members {
			spheres = append(spheres, g.clusters[cluster].bounds)
		}
		if members != nil {
			bounds := enclose(nil, spheres)
			sets, radii[set] = append(sets, item{bounds.Centre, uint32(set), uint32(set)}), bounds.Radius
		}
	}
	split(sets, 1, func([]item) {})
	return sets, radii
}
