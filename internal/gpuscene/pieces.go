package gpuscene

import (
	"cmp"
	"slices"

	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/vec"
)

// A mesh with more faces than maxWholeFaces is large: only its pieces near the eye are placed. The other two limit a placement.
const (
	maxWholeFaces      = 100_000
	maxPieces          = 2048
	maxObjectsInPieces = 256
)

// parts is the pieces of large objects that lie in some region.
type parts struct {
	pieces []gpumesh.Piece // by object, and then by group
	roots  int
	// groups has, object by object, those of the pieces and all above them. The GPU must refine these, so that it leaves out just the pieces.
	groups []int32
	forced []forcedGroups
}

type forcedGroups struct{ object, first, end int }

func (p *parts) reset() {
	*p = parts{pieces: p.pieces[:0], groups: p.groups[:0], forced: p.forced[:0]}
}

func (p *parts) set(from *parts) {
	p.reset()
	p.pieces, p.groups, p.forced, p.roots = append(p.pieces, from.pieces...), append(p.groups, from.groups...), append(p.forced, from.forced...), from.roots
}

func (p *parts) isFull() bool { return len(p.pieces) > maxPieces || len(p.forced) > maxObjectsInPieces }

// anyOf reports whether any of some objects, which are in ascending order, has pieces.
func (p *parts) anyOf(objects []int) bool {
	return slices.ContainsFunc(p.forced, func(f forcedGroups) bool {
		_, found := slices.BinarySearch(objects, f.object)
		return found
	})
}

// holds reports whether it has all of another's pieces.
func (p *parts) holds(other *parts) bool {
	for _, piece := range other.pieces {
		_, found := slices.BinarySearchFunc(p.pieces, piece, func(a, b gpumesh.Piece) int { return cmp.Or(a.Instance-b.Instance, a.Group-b.Group) })
		if !found {
			return false
		}
	}
	return true
}

func (s *Scene) placedOf(object int) gpucluster.Placed {
	transform := &s.snapshot.instances[object].Transform
	return gpucluster.Placed{Transform: transform, Scale: gpumesh.MaxScale(transform)}
}

// findParts lists the pieces in a region whose relief can be seen, or stops once they are too many.
func (s *Scene) findParts(to *parts, r *Request, in *region) {
	// The tessellator's errors reach this multiple of the displacement, and it takes an edge to be this many of its lengths nearer.
	const errorPerRelief, edgeReach = 3, 2
	to.reset()
	tree := &s.bounds.tree
	for _, object := range s.bounds.large {
		k, placed := &s.snapshot.kinds.all[s.snapshot.kinds.ofObject[object]], s.placedOf(object)
		displacement, relief := s.reliefOf(object, r, placed.Scale)
		relief += (errorPerRelief - 1) * displacement
		slack := edgeReach*placed.Scale*float64(k.Hierarchy.LongestEdge) + displacement
		if !in.showsRelief(relief, tree.nodes[tree.leaves[object]].box.Distance(in.detail.Eye)-slack) {
			continue
		}
		first, pieces := len(to.groups), len(to.pieces)
		for i := range k.Hierarchy.Groups {
			g := &k.Hierarchy.Groups[i]
			centre, radius := placed.Sphere(g.Bounds)
			if !in.showsRelief(relief, centre.Sub(in.detail.Eye).Len()-radius-slack) || !in.touchesSphere(centre, radius+relief) {
				continue
			}
			to.groups = append(to.groups, int32(i))
			if g.Level == 0 {
				to.pieces, to.roots = append(to.pieces, gpumesh.Piece{Instance: object, Group: i, FadingRelief: relief}), to.roots+len(g.Triangles)
			}
		}
		if len(to.pieces) == pieces {
			to.groups = to.groups[:first]
			continue
		}
		to.forced = append(to.forced, forcedGroups{object, first, len(to.groups)})
		if to.isFull() {
			return
		}
	}
}

func (in *region) touchesSphere(centre vec.V3, radius float64) bool {
	radius += in.margin * (centre.Sub(in.eye).Len() + radius)
	return slices.ContainsFunc(in.volumes, func(volume []vec.Plane) bool { return gpucluster.SphereIntersects(centre, radius, volume, in.eye) })
}
