package tess

import (
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/vec"
	"pgregory.net/rapid"
)

// liftedTriangles puts a pattern on a surface so twisted that a flipped diagonal shows even in the finest one.
func liftedTriangles(diced dicedPatch) [][3]vec.V3 {
	lifted := make([][3]vec.V3, len(diced.triangles))
	for i, triangle := range diced.triangles {
		for j, corner := range triangle {
			u, v := diced.points[corner][0], diced.points[corner][1]
			lifted[i][j] = vec.V3{X: u, Y: v, Z: 0.2 * math.Sin(9*u+1) * math.Sin(8*v+2)}
		}
	}
	return lifted
}

func distanceToTriangle(p vec.V3, triangle [3]vec.V3) float64 {
	normal := triangle[1].Sub(triangle[0]).Cross(triangle[2].Sub(triangle[0]))
	nearest, above := math.Inf(1), true
	for i, start := range triangle {
		side, offset := triangle[(i+1)%3].Sub(start), p.Sub(start)
		above = above && side.Cross(offset).Dot(normal) > 0
		nearest = min(nearest, offset.Sub(side.Scale(min(max(offset.Dot(side)/side.Dot(side), 0), 1))).Len())
	}
	if above {
		return math.Abs(p.Sub(triangle[0]).Dot(normal)) / normal.Len()
	}
	return nearest
}

// liftedJump returns the greatest distance from the centre of a triangle of one pattern to the other's surface.
func liftedJump(a, b dicedPatch) (jump float64) {
	const cells, slack = 32, 1e-3
	cell := func(x float64) int { return min(max(int(x*cells), 0), cells-1) }
	var grid [cells][cells][]int
	surface := liftedTriangles(b)
	for i, t := range surface {
		for x := cell(min(t[0].X, t[1].X, t[2].X) - slack); x <= cell(max(t[0].X, t[1].X, t[2].X)+slack); x++ {
			for y := cell(min(t[0].Y, t[1].Y, t[2].Y) - slack); y <= cell(max(t[0].Y, t[1].Y, t[2].Y)+slack); y++ {
				grid[x][y] = append(grid[x][y], i)
			}
		}
	}
	for _, t := range liftedTriangles(a) {
		centre, nearest := t[0].Add(t[1]).Add(t[2]).Scale(1.0/3), math.Inf(1)
		for _, i := range grid[cell(centre.X)][cell(centre.Y)] {
			nearest = min(nearest, distanceToTriangle(centre, surface[i]))
		}
		jump = max(jump, nearest)
	}
	return jump
}

// jumpAcross sets the factors that are bits of chosen to a whole number and to just above it. It returns how far
// the surface moves, as a multiple of how far that step moves a point of an edge.
func jumpAcross(t fataler, dice func(fataler, ...PatchSpec) []dicedPatch, spec PatchSpec, chosen uint, whole int) float64 {
	const step = 1.0 / 8192
	at := func(value float64) PatchSpec {
		factors := slices.Concat(spec.Edges, spec.Inside)
		for i := range factors {
			if chosen>>i&1 == 1 {
				factors[i] = value
			}
		}
		return PatchSpec{spec.Domain, spec.Partition, factors[:len(spec.Edges)], factors[len(spec.Edges):]}
	}
	diced := dice(t, at(float64(whole)), at(float64(whole)+step))
	return max(liftedJump(diced[0], diced[1]), liftedJump(diced[1], diced[0])) / (step / float64(whole))
}

// maxContinuousJump is the most that jumpAcross gives for a continuous pattern. It allows for the lifted surface's slope, which is under 2.
const maxContinuousJump = 2

func TestPatternsAreContinuousAsFactorsCrossIntegers(t *testing.T) {
	dice := patternDicer(t)
	checkSeeded(t, 200, func(t *rapid.T) {
		spec := drawSpec(t, FractionalOdd, FractionalEven)
		chosen := rapid.UintRange(1, 1<<(len(spec.Edges)+len(spec.Inside))-1).Draw(t, "factors that cross")
		whole := wantSegments(spec.Partition, float64(rapid.IntRange(1, 61).Draw(t, "crossed")))
		if jump := jumpAcross(t, dice, spec, chosen, whole); !(jump <= maxContinuousJump) {
			t.Fatalf("%v: the surface moves %.1f times as far as its points should", spec, jump)
		}
	})
}

func TestPatternsOfOneFactorAreContinuousAtEveryInteger(t *testing.T) {
	dice := patternDicer(t)
	const all = math.MaxUint
	for _, domain := range []Domain{Tri, Quad} {
		spec := specWith(domain, Integer, func() float64 { return 1 })
		if jump := jumpAcross(t, dice, spec, all, 40); jump <= 10*maxContinuousJump {
			t.Errorf("%s: the measure misses the integer partition's jump: %.1f", domain, jump)
		}
		for whole := 1; whole < 64; whole++ {
			spec.Partition = [2]Partition{FractionalEven, FractionalOdd}[whole%2]
			if jump := jumpAcross(t, dice, spec, all, whole); !(jump <= maxContinuousJump) {
				t.Errorf("%s, %s, at %d: the surface moves %.1f times as far as its points should", domain, spec.Partition, whole, jump)
			}
		}
	}
}
