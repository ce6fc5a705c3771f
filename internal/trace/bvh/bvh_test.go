package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryBoxIsInOneLeafAndInAllAboveIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, at := range map[string]func(i int) float32{
		"scattered": func(int) float32 { return random.Float32() },
		"all alike": func(int) float32 { return 3 },
		// The surface area heuristic would split off only the last few each time, and exceed MaxDepth.
		"ever farther": func(i int) float32 { return float32(math.Pow(1.16, float64(i-500))) },
	} {
		for _, count := range []int{1, 2, 3, 1000} {
			boxes := make([]Box, count)
			for i := range boxes {
				p := [3]float32{at(i), at(i), at(i)}
				boxes[i] = Box{p, [3]float32{p[0] * 1.01, p[1], p[2] * 1.1}}
			}
			nodes, order := Build(t.Context(), boxes)
			var found []uint32
			var walk func(child Child, depth int) Box
			walk = func(child Child, depth int) Box {
				inside := Empty()
				if child.Reference&Leaf == 0 {
					inside.Grow(walk(nodes[child.Reference][0], depth+1))
					inside.Grow(walk(nodes[child.Reference][1], depth+1))
				} else {
					for _, i := range order[child.Reference&^Leaf>>CountBits:][:child.Reference&(1<<CountBits-1)] {
						inside.Grow(boxes[i])
						found = append(found, i)
					}
				}
				if depth > MaxDepth || inside != (Box{child.Low, child.High}) {
					t.Fatalf("%s, %d boxes: at depth %d, %v holds %v", name, count, depth, child, inside)
				}
				return inside
			}
			walk(nodes[0][0], 1)
			walk(nodes[0][1], 1)
			slices.Sort(found)
			if len(found) != count || len(slices.Compact(found)) != count {
				t.Errorf("%s: leaves hold %d of %d boxes", name, len(found), count)
			}
		}
	}
}
