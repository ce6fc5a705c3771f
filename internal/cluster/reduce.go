package cluster

import (
	"math"

	"github.com/scarp3d/scarp/internal/cluster/simplify"
	"github.com/scarp3d/scarp/internal/vec"
)

// reducer halves one group at a time, and keeps its memory for the next.
type reducer struct {
	h *Hierarchy

	// The group, in a space where it is about 1 across.
	mesh     simplify.Mesh
	origin   vec.V3
	size     float64
	pointIDs []uint32     // in the hierarchy
	places   [][3]float32 // of the points, in the mesh's own space

	simplifier simplify.Simplifier
	components components
	parts      []part
	thinner    thinner

	numbers   numbering
	faces     []face
	kept      []int32
	items     []item
	positions [][3]float32
}

// reduction is what a group becomes. Its new points are numbered from the end of the hierarchy's, as that was at the start of the level.
type reduction struct {
	drafts []draft
	moved  [][3]float32
}

// change is how far a step moves the surface: as it appears, and at most.
type change struct{ apparent, strict float64 }

const (
	// These scale the errors of a group's worst point and worst collapse, since nearly all of its surface is much nearer.
	// They leave 99% of a cut within its error.
	measuredShare, quadricShare = 0.6, 0.9
	// errorGrowth is a little over what Group.Error promises, for rounding.
	errorGrowth = 1.0011
	// leastError is a share of a group's size. It is about the precision of its positions.
	leastError = 1e-7
	// reducedShare is the most of its triangles that a group may keep before it is given more freedom.
	reducedShare = 0.8
)

// reduce simplifies a group, and sets its bounds and errors.
func (r *reducer) reduce(index int32, locked []bool, try effort) reduction {
	g := &r.h.Groups[index]
	r.load(g, locked)
	r.findParts()
	own := r.halve(try, uint64(index))
	r.kept = r.kept[:0]
	for i := range r.mesh.Triangles {
		if !r.mesh.Triangles[i].Removed {
			r.kept = append(r.kept, int32(i))
		}
	}
	if try == forced && g.Clusters > 1 && float64(len(r.kept)) > reducedShare*float64(len(g.Triangles)) {
		r.kept = r.kept[:len(r.kept)/2]
		own = change{own.apparent + 1, own.strict + 1} // the diagonal
	}
	result := reduction{moved: r.placeMovedPoints()}
	result.drafts = r.splitKept(g, index)

	var before change
	var spheres []Sphere
	for _, c := range r.h.ClustersOf(g) {
		if c.Source != NoSource {
			source := &r.h.Groups[c.Source]
			before, spheres = change{max(before.apparent, float64(source.Error)), max(before.strict, float64(source.Distance))}, append(spheres, source.Bounds)
		}
	}
	r.positions = append(r.positions[:0], result.moved...)
	for _, corner := range g.Corners {
		r.positions = append(r.positions, r.h.Position(corner.Point))
	}
	g.Bounds = enclose(r.positions, spheres)
	rounding := leastError * r.size
	if len(result.moved) > 0 {
		rounding += leastError * r.origin.Len()
	}
	// The errors of levels are at different places and in different directions, so they appear to add as independent ones do.
	// Neither total can exceed the diameter, since the sphere holds both surfaces.
	const leastNormal = 1e-30 // which a GPU does not flush to zero
	diameter := 2 * float64(g.Bounds.Radius)
	apparent, strict := math.Hypot(before.apparent, own.apparent*r.size), before.strict+own.strict*r.size+rounding
	g.Error = roundUp(max(min(apparent, diameter), errorGrowth*before.apparent, rounding, leastNormal))
	g.Distance = max(g.Error, roundUp(max(min(strict, diameter), errorGrowth*before.strict)))
	return result
}

// load makes the simplifier's mesh from a group. Wedges have the numbers of the group's corners.
func (r *reducer) load(g *Group, locked []bool) {
	m := &r.mesh
	m.Points, m.Wedges, m.Triangles, r.pointIDs, r.places = m.Points[:0], m.Wedges[:0], m.Triangles[:0], r.pointIDs[:0], r.places[:0]
	r.numbers.reset()
	b := emptyBox()
	for _, corner := range g.Corners {
		w, v := simplify.Wedge{Point: int32(r.numbers.of(Corner{Point: corner.Point}))}, &r.h.Vertices[corner.Vertex]
		if int(w.Point) == len(r.places) {
			r.pointIDs, r.places = append(r.pointIDs, corner.Point), append(r.places, r.h.Position(corner.Point))
			b.grow(&r.places[w.Point])
		}
		if normal := widen(&v.Normal); normal != (vec.V3{}) {
			*(*[3]float32)(w.Attributes[simplify.Normal:]) = normal.Unit().Float32()
		}
		for k, channel := range v.Color {
			w.Attributes[simplify.Color+k] = min(max(channel, 0), 1)
		}
		*(*[2]float32)(w.Attributes[simplify.UV:]), *(*[2]float32)(w.Attributes[simplify.UV2:]) = v.UV, v.UV2
		m.Wedges = append(m.Wedges, w)
	}
	centre := b.centre()
	r.origin, r.size = widen(&centre), max(widen(&b.hi).Sub(widen(&b.lo)).Len(), math.SmallestNonzeroFloat32)
	for i, id := range r.pointIDs {
		m.Points = append(m.Points, simplify.Point{Position: widen(&r.places[i]).Sub(r.origin).Scale(1 / r.size), Locked: locked[id]})
	}
	for _, t := range g.Triangles {
		m.Triangles = append(m.Triangles, simplify.Triangle{Wedges: [3]int32{int32(t.Corners[0]), int32(t.Corners[1]), int32(t.Corners[2])}, Material: t.Slot})
	}
}

// halve collapses edges and thins loose parts, whichever has the least error, until half the triangles are left.
func (r *reducer) halve(try effort, seed uint64) change {
	s, t, count := &r.simplifier, &r.thinner, len(r.mesh.Triangles)
	s.Start(&r.mesh)
	t.start(r, seed)
	most := simplify.ChangeTopology
	if try > careful || count <= MaxTriangles {
		most = simplify.Fold
	}
	for freedom := simplify.KeepTopology; s.Triangles()-t.removed > (count+1)/2; {
		if thinning := t.peek(); thinning < s.Peek() {
			t.step()
		} else if !s.Step() {
			if freedom == most || float64(s.Triangles()-t.removed) <= reducedShare*float64(count) {
				break
			}
			freedom++
			s.Allow(freedom)
		}
	}
	measured := s.Measure()
	growth := r.restoreAreas(measured)
	return change{max(measuredShare*measured, quadricShare*s.QuadricError(), growth, t.worst.apparent), max(s.Distance()+growth, t.worst.strict)}
}

func (r *reducer) pointsOf(triangle int32) (points [3]uint32) {
	for k, wedge := range r.mesh.Triangles[triangle].Wedges {
		points[k] = uint32(r.mesh.Wedges[wedge].Point)
	}
	return points
}

// placeMovedPoints gives new numbers and places to the points of the parts that have grown, and returns those places.
func (r *reducer) placeMovedPoints() (moved [][3]float32) {
	first := uint32(len(r.h.Vertices) + len(r.h.Moved))
	for _, triangle := range r.kept {
		for _, point := range r.pointsOf(triangle) {
			if p := &r.mesh.Points[point]; r.parts[p.Part].grown && r.pointIDs[point] < first {
				r.pointIDs[point], r.places[point] = first+uint32(len(moved)), p.Position.Scale(r.size).Add(r.origin).Float32()
				moved = append(moved, r.places[point])
			}
		}
	}
	return moved
}

// splitKept makes clusters of the triangles that are left of a group.
func (r *reducer) splitKept(g *Group, index int32) (drafts []draft) {
	pointsOf := func(i int) [3]uint32 { return r.pointsOf(r.kept[i]) }
	r.components.find(len(r.places), len(r.kept), pointsOf)
	r.items = triangleItems(r.items[:0], len(r.kept), &r.components, pointsOf, func(point uint32) *[3]float32 { return &r.places[point] })
	faces := make([]face, 0, len(r.kept))
	split(r.items, MaxTriangles, func(run []item) {
		r.positions = r.positions[:0]
		for _, it := range run {
			t := &r.mesh.Triangles[r.kept[it.index]]
			f := face{slot: t.Material}
			for k, wedge := range t.Wedges {
				point := r.mesh.Wedges[wedge].Point
				f.corners[k], r.positions = Corner{g.Corners[wedge].Vertex, r.pointIDs[point]}, append(r.positions, r.places[point])
			}
			faces = append(faces, f)
		}
		drafts = append(drafts, draft{faces[len(faces)-len(run):], enclose(r.positions, nil), index})
	})
	return drafts
}
