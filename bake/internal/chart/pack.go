package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/storedbake"
)

// Pack origins rectangles a texel apart by shelf packing, tallest first. It returns the origin of each and the size of the whole.
func Pack(sizes [][2]int) (origins [][2]int, whole [2]int) {
	order := make([]int, len(sizes))
	var area float64
	var widest int
	for i, size := range sizes {
		order[i], area, widest = i, area+float64(size[0]+1)*float64(size[1]+1), max(widest, size[0])
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b][1], sizes[a][1]) })
	// A few large rectangles can leave much of a shelf empty, and another width often does better.
	bestCost := math.Inf(1)
	for _, widthFactor := range []float64{1, 1.1, 1.25, 1.5} {
		tried, size := fillShelves(sizes, order, max(widest, int(widthFactor*math.Sqrt(area))))
		if cost := float64(size[0]) * float64(size[1]); origins == nil || (cost < bestCost && size[0] <= storedbake.MaxSide) {
			origins, whole, bestCost = tried, size, cost
		}
	}
	return origins, whole
}

// fillShelves places rectangles in some order, in rows of up to some width.
func fillShelves(sizes [][2]int, order []int, width int) (origins [][2]int, whole [2]int) {
	origins = make([][2]int, len(sizes))
	var x, y int
	for _, i := range order {
		if x+sizes[i][0] > width {
			x, y = 0, whole[1]+1
		}
		origins[i], whole = [2]int{x, y}, [2]int{max(whole[0], x+sizes[i][0]), max(whole[1], y+sizes[i][1])}
		x += sizes[i][0] + 1
	}
	return origins, whole
}

// Margin is how far inside its rectangle a chart starts, in texels. Bilinear filtering reads half a texel
// to each side, and the rest allows for the rounding of coordinates.
const Margin = 0.625

// MaxLength is a length in texels whose [Span] is sure to fit in an atlas.
const MaxLength = storedbake.MaxSide - 3

// Span returns the size of the rectangle that a chart needs along an axis, given its length in texels.
func Span(length float64) int { return 2 + int(min(length, storedbake.MaxSide)) }

// Layout packs the charts at a density, in texels to a unit of length. It returns the coordinates of each face's corners,
// which are invalid if the size is above [storedbake.MaxSide].
func (c *Set) Layout(density float64) (corners [][4]storedbake.Corner, size [2]int) {
	const tiny = 0.75 // texels: a chart under this size is collapsed to the centre of one
	sizes := make([][2]int, len(c.sizes))
	for i, s := range c.sizes {
		sizes[i] = [2]int{Span(s[0] * density), Span(s[1] * density)}
		if max(s[0], s[1])*density < tiny {
			sizes[i] = [2]int{1, 1}
		}
	}
	origins, size := Pack(sizes)
	corners = make([][4]storedbake.Corner, len(c.corners))
	for i, chart := range c.OfFace {
		for k, corner := range c.corners[i] {
			for axis, x := range corner {
				at := 0.5
				if n := float64(sizes[chart][axis]); n > 1 {
					at = Margin + (n-2*Margin)*min(max(x/max(c.sizes[chart][axis], math.SmallestNonzeroFloat64), 0), 1)
				}
				corners[i][k][axis] = uint16(int(math.Round((float64(origins[chart][axis]) + at) * storedbake.StepsPerTexel)))
			}
		}
	}
	return corners, size
}

// Count returns the number of charts.
func (c *Set) Count() int { return len(c.sizes) }

// LongestSide returns the longest side of any chart.
func (c *Set) LongestSide() (length float64) {
	for _, size := range c.sizes {
		length = max(length, size[0], size[1])
	}
	return length
}
