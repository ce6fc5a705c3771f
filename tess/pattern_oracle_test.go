package tess

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gputest"
)

// fataler is a test or one case of a property.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// patternDicer returns a function that dices any number of patches with one compiled kernel.
func patternDicer(t *testing.T) func(fataler, ...PatchSpec) []dicedPatch {
	t.Helper()
	const batch = 32
	dicer, err := newPatchDicer(gputest.Scope(t), batch)
	if err != nil {
		t.Fatal(err)
	}
	return func(t fataler, specs ...PatchSpec) (all []dicedPatch) {
		t.Helper()
		for some := range slices.Chunk(specs, batch) {
			diced, err := dicer.dice(some)
			if err != nil {
				t.Fatalf("%v", err)
			}
			all = append(all, diced...)
		}
		return all
	}
}

// wantSegments counts up through the numbers that a partition allows, until one is at least the factor.
func wantSegments(partition Partition, factor float64) int {
	rule := map[Partition]struct{ first, last, times, plus int }{
		Integer: {1, 64, 1, 1}, Pow2: {1, 64, 2, 0}, FractionalOdd: {1, 63, 1, 2}, FractionalEven: {2, 64, 1, 2},
	}[partition]
	n := rule.first
	for float64(n) < factor && n < rule.last {
		n = n*rule.times + rule.plus
	}
	return n
}

// wantCounts returns Direct3D's edge segments and triangles for a patch with inside factors.
func wantCounts(spec PatchSpec) (segments []int, triangles int) {
	segments = make([]int, len(spec.Edges))
	if slices.ContainsFunc(spec.Edges, func(f float64) bool { return f <= 0 || math.IsNaN(f) }) {
		return segments, 0
	}
	boundary := 0
	for i, factor := range spec.Edges {
		segments[i] = wantSegments(spec.Partition, factor)
		boundary += segments[i]
	}
	ku, kv := wantSegments(spec.Partition, spec.Inside[0]), wantSegments(spec.Partition, spec.Inside[len(spec.Inside)-1])
	if boundary > len(segments) || ku*kv > 1 {
		minInside := wantSegments(spec.Partition, 2)
		ku, kv = max(ku, minInside), max(kv, minInside)
	}
	interior := (ku - 1) * (kv - 1)
	if spec.Domain == Tri {
		interior = [2]int{3*ku*(ku-2)/4 + 1, 3 * (ku - 1) * (ku - 1) / 4}[ku%2]
	}
	return segments, boundary + 2*interior - 2
}

// alongEdge returns how far along an edge of the domain a point is, and whether it lies exactly on it.
func alongEdge(domain Domain, edge int, point [2]float64) (float64, bool) {
	u, v := point[0], point[1]
	switch {
	case edge == 0:
		return v, u == 0
	case edge == 1:
		return u, v == 0
	case domain == Tri:
		return u, u+v == 1
	case edge == 2:
		return v, u == 1
	default:
		return u, v == 1
	}
}

// edgePoints returns the positions of the points on an edge, in order.
func edgePoints(domain Domain, edge int, diced dicedPatch) (positions []float64) {
	for _, point := range diced.points {
		if position, on := alongEdge(domain, edge, point); on {
			positions = append(positions, position)
		}
	}
	slices.Sort(positions)
	return positions
}

// checkTiling proves in exact arithmetic that a patch is covered once: all triangles are counter-clockwise, every side
// is matched by its reverse unless it lies on the boundary, and the areas add up to the domain's.
func checkTiling(domain Domain, diced dicedPatch) error {
	sides := make(map[[2]int]bool, 3*len(diced.triangles))
	var total int64
	for _, triangle := range diced.triangles {
		var x, y [3]int64
		for i, corner := range triangle {
			x[i], y[i] = int64(diced.points[corner][0]*domainOne), int64(diced.points[corner][1]*domainOne)
			side := [2]int{corner, triangle[(i+1)%3]}
			if sides[side] {
				return fmt.Errorf("two triangles have the side %v", side)
			}
			sides[side] = true
		}
		twiceArea := (x[1]-x[0])*(y[2]-y[0]) - (x[2]-x[0])*(y[1]-y[0])
		if twiceArea <= 0 {
			return fmt.Errorf("the triangle with u = %v and v = %v is not counter-clockwise", x, y)
		}
		total += twiceArea
	}
	for side := range sides {
		closed := sides[[2]int{side[1], side[0]}]
		for edge := 0; edge < domain.sides() && !closed; edge++ {
			_, startsOn := alongEdge(domain, edge, diced.points[side[0]])
			_, endsOn := alongEdge(domain, edge, diced.points[side[1]])
			closed = startsOn && endsOn
		}
		if !closed {
			return fmt.Errorf("the side from %v to %v is open", diced.points[side[0]], diced.points[side[1]])
		}
	}
	if want := int64(domain.sides()-2) * domainOne * domainOne; total != want {
		return fmt.Errorf("the triangles cover %g of the domain", float64(total)/float64(want))
	}
	return nil
}

// checkPattern compares a pattern with Direct3D's counts, and checks that it tiles its domain.
func checkPattern(spec PatchSpec, diced dicedPatch, segments []int, triangles int) error {
	if got := len(diced.triangles); got > triangles || 2*got < triangles {
		return fmt.Errorf("%d triangles, want from half to all of %d", got, triangles)
	}
	for edge, want := range segments {
		if got := max(len(edgePoints(spec.Domain, edge, diced))-1, 0); got != want {
			return fmt.Errorf("edge %d has %d segments, want %d", edge, got, want)
		}
	}
	if triangles == 0 {
		return nil
	}
	return checkTiling(spec.Domain, diced)
}
