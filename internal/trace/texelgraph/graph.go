// Package texelgraph records which neighbouring texels of a lightmap have a wall between them. Filters follow its
// open links, so that they never blend light across a wall. [Graph.Substitutes] deals with the leaks that
// bilinear filtering would cause.
package texelgraph

import (
	"context"
	"iter"
	"math/bits"

	"github.com/scarp3d/scarp/internal/parallel"
)

// Steps are the offsets in the atlas of a texel's eight neighbours. A direction is an index into them.
// They run row by row, as wgsl/trace/link.wgsl numbers them.
var Steps = [8][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// Opposite returns the reverse of a direction. Directions 0 to 3 are the opposites of the other four.
func Opposite(direction int) int { return 7 - direction }

// The results of the rays from a texel to its neighbours are one word. Each ray sets the bit at one of these offsets
// plus its direction. A direction with no neighbour sets none.
const (
	RayClear    = 0
	RayHitFront = 8
	RayHitBack  = 16 // the back or the inside of something
)

// Graph is the links between texels, which it knows by their indices.
type Graph struct {
	links     []links
	neighbour func(texel int, step [2]int) int
}

// links classifies a texel's neighbours, with a bit for each direction.
type links struct {
	open   uint8 // nothing lies between the two
	walled uint8 // each sees a front face between them, as with a wall that is thinner than a texel
	hidden uint8 // this texel is inside or behind something, and the neighbour is not
}

// New builds the graph from the results of each texel's rays. neighbour returns the texel one step from another,
// and is called only where there is one.
func New(rayResults []uint32, neighbour func(texel int, step [2]int) int) *Graph {
	const anyResult = 1<<RayClear | 1<<RayHitFront | 1<<RayHitBack
	g := &Graph{make([]links, len(rayResults)), neighbour}
	for i, results := range rayResults {
		for direction, step := range Steps {
			out := results >> direction
			if out&anyResult == 0 {
				continue
			}
			back := rayResults[neighbour(i, step)] >> Opposite(direction)
			g.links[i].open |= uint8((out&back)>>RayClear&1) << direction
			g.links[i].walled |= uint8((out&back)>>RayHitFront&1) << direction
			g.links[i].hidden |= uint8((out&^back)>>RayHitBack&1) << direction
		}
	}
	return g
}

// neighbours yields the direction and the index of each of a texel's neighbours that a mask selects.
func (g *Graph) neighbours(texel int, mask uint8) iter.Seq2[int, int] {
	return func(yield func(direction, neighbour int) bool) {
		for left := mask; left != 0; left &= left - 1 {
			direction := bits.TrailingZeros8(left)
			if !yield(direction, g.neighbour(texel, Steps[direction])) {
				return
			}
		}
	}
}

// OpenNeighbours yields the direction and the index of each neighbour that no wall separates from a texel.
func (g *Graph) OpenNeighbours(texel int) iter.Seq2[int, int] {
	return g.neighbours(texel, g.links[texel].open)
}

// IsCorner reports whether a texel has no two open neighbours that are opposite each other.
func (g *Graph) IsCorner(texel int) bool {
	open := g.links[texel].open
	return open&bits.Reverse8(open) == 0
}

// Walk returns the texel some steps away in a direction, or -1 if a wall or the edge of the chart comes first.
func (g *Graph) Walk(texel, direction, steps int) int {
	for range steps {
		if g.links[texel].open>>direction&1 == 0 {
			return -1
		}
		texel = g.neighbour(texel, Steps[direction])
	}
	return texel
}

// ForEach calls body for every texel, on all cores. It skips the rest once the context ends.
func (g *Graph) ForEach(ctx context.Context, body func(texel int)) {
	const chunk = 4096
	parallel.For((len(g.links)+chunk-1)/chunk, func(c int) {
		if ctx.Err() != nil {
			return
		}
		for i := c * chunk; i < min((c+1)*chunk, len(g.links)); i++ {
			body(i)
		}
	})
}

// Smooth returns a value for each texel after some passes of a 3x3 box filter that stops at walls.
func (g *Graph) Smooth(ctx context.Context, values []float32, passes int) []float32 {
	for range passes {
		next := make([]float32, len(values))
		g.ForEach(ctx, func(i int) {
			total, count := values[i], 1
			for _, j := range g.OpenNeighbours(i) {
				total, count = total+values[j], count+1
			}
			next[i] = total / float32(count)
		})
		values = next
	}
	return values
}
