package cluster

import (
	"context"
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/mesh"
)

// builder makes a hierarchy level by level. The groups of a level are worked on in parallel, and their results are joined in order.
type builder struct {
	ctx      context.Context
	h        *Hierarchy
	reducers sync.Pool

	progress       func(share float64)
	progressLock   sync.Mutex
	done, expected int // triangles simplified
}

// effort is how much a level may give up to lose triangles. It rises after a level that loses few, so that every build ends.
type effort int

const (
	careful effort = iota
	folding        // triangles may turn over
	forced         // nothing is locked, and triangles may simply be dropped: only this opens cracks
)

// build makes the hierarchy of a valid mesh that has normals and tangents.
func build(ctx context.Context, m *mesh.Mesh, progress func(share float64)) (*Hierarchy, error) {
	s, err := newSurface(m)
	if err != nil {
		return nil, err
	}
	h := &Hierarchy{Vertices: s.vertices, Materials: s.materials}
	if len(s.triangles) == 0 {
		return h, nil
	}
	b := &builder{ctx: ctx, h: h, progress: progress, expected: 2 * len(s.triangles)}
	b.reducers.New = func() any { return &reducer{h: h} }
	b.report(0)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	triangles := len(s.triangles)
	if err := b.addFinestLevel(s); err != nil {
		return nil, err
	}
	for first, try := 0, careful; ; {
		drafts, left := b.reduceLevel(first, try)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if last := &h.Groups[first]; first == len(h.Groups)-1 && last.Clusters == 1 && left == triangles {
			last.Error, last.Distance = float32(math.Inf(1)), float32(math.Inf(1))
			break
		}
		const stuckShare = 0.9
		if float64(left) > stuckShare*float64(triangles) {
			try = min(try+1, forced)
		} else if try > careful {
			try--
		}
		first, triangles = len(h.Groups), left
		groups := groupClusters(drafts, len(h.Vertices)+len(h.Moved))
		b.addLevel(h.Groups[first-1].Level+1, len(groups), func(i int, _ *reducer) (members []draft) {
			for _, cluster := range groups[i] {
				members = append(members, drafts[cluster])
			}
			return members
		})
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if progress != nil {
		progress(1)
	}
	return h, nil
}

func (b *builder) report(triangles int) {
	if b.progress != nil {
		b.progressLock.Lock()
		defer b.progressLock.Unlock()
		b.done += triangles
		const almost = 0.99 // levels that do not quite halve make more work than expected
		b.progress(almost * min(float64(b.done)/float64(b.expected), 1))
	}
}

// each calls work for every number below a count, in parallel, until the build is cancelled.
func (b *builder) each(count int, work func(i int, r *reducer)) {
	parallel.For(count, func(i int) {
		if b.ctx.Err() == nil {
			r := b.reducers.Get().(*reducer)
			work(i, r)
			b.reducers.Put(r)
		}
	})
}

// addFinestLevel measures the surface, and splits it into groups and those into clusters.
func (b *builder) addFinestLevel(s *surface) (err error) {
	pointsOf := func(triangle int) [3]uint32 {
		v := &s.triangles[triangle].vertices
		return [3]uint32{s.points[v[0]], s.points[v[1]], s.points[v[2]]}
	}
	position := func(point uint32) *[3]float32 { return &s.vertices[point].Position }
	var parts components
	parts.find(len(s.points), len(s.triangles), pointsOf)
	b.h.Measures, err = s.measure(&parts)
	if err != nil {
		return err
	}
	items := triangleItems(memory.Large[item](len(s.triangles))[:0], len(s.triangles), &parts, pointsOf, position)
	runs := splitInParallel(items, maxGroupTriangles, func() bool { return b.ctx.Err() != nil })
	clusters := make([][][]item, len(runs))
	b.each(len(runs), func(i int, _ *reducer) {
		split(runs[i], MaxTriangles, func(run []item) { clusters[i] = append(clusters[i], run) })
	})
	var groups [][][]item
	for _, all := range clusters {
		// Bundles can make a run need more clusters than a group holds.
		for count := (len(all) + MaxGroupClusters - 1) / MaxGroupClusters; count > 0; count-- {
			size := len(all) / count
			groups, all = append(groups, all[:size]), all[size:]
		}
	}
	b.addLevel(0, len(groups), func(i int, r *reducer) (drafts []draft) {
		r.faces = r.faces[:0]
		for _, run := range groups[i] {
			r.positions = r.positions[:0]
			for _, it := range run {
				f := s.face(it.index)
				r.faces = append(r.faces, f)
				r.positions = append(r.positions, *position(f.corners[0].Point), *position(f.corners[1].Point), *position(f.corners[2].Point))
			}
			drafts = append(drafts, draft{r.faces[len(r.faces)-len(run):], enclose(r.positions, nil), NoSource})
		}
		return drafts
	})
	return b.ctx.Err()
}

// addLevel appends groups with their clusters, but as yet no bounds or errors.
func (b *builder) addLevel(level int32, count int, draftsOf func(group int, r *reducer) []draft) {
	groups, clusters := make([]Group, count), make([][]Cluster, count)
	b.each(count, func(i int, r *reducer) { clusters[i] = r.numbers.fill(&groups[i], draftsOf(i, r)) })
	for i, g := range groups {
		g.Level, g.FirstCluster, g.Clusters = level, int32(len(b.h.Clusters)), int32(len(clusters[i]))
		b.h.Groups, b.h.Clusters = append(b.h.Groups, g), append(b.h.Clusters, clusters[i]...)
	}
}

// reduceLevel simplifies the groups from the first on, gives them bounds and errors, and returns the next level's clusters.
func (b *builder) reduceLevel(first int, try effort) (drafts []draft, triangles int) {
	h := b.h
	groups, points := h.Groups[first:], uint32(len(h.Vertices)+len(h.Moved))
	locked := make([]bool, points)
	if try < forced {
		user := make([]int32, points) // plus one
		for i := range groups {
			parallel.Yield()
			for _, corner := range groups[i].Corners {
				if u := user[corner.Point]; u != 0 && u != int32(i+1) {
					locked[corner.Point] = true
				}
				user[corner.Point] = int32(i + 1)
			}
		}
	}
	results := make([]reduction, len(groups))
	b.each(len(groups), func(i int, r *reducer) {
		results[i] = r.reduce(int32(first+i), locked, try)
		b.report(len(groups[i].Triangles))
	})
	for _, result := range results {
		shift := uint32(len(h.Vertices)+len(h.Moved)) - points
		h.Moved, drafts = append(h.Moved, result.moved...), append(drafts, result.drafts...)
		for _, d := range result.drafts {
			triangles += len(d.faces)
			for f := 0; f < len(d.faces) && len(result.moved) > 0; f++ {
				for k, corner := range d.faces[f].corners {
					if corner.Point >= points {
						d.faces[f].corners[k].Point += shift
					}
				}
			}
		}
	}
	return drafts, triangles
}
