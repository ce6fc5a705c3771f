package atlas

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/storedbake"
)

// Pack puts rectangles on shelves, a texel apart, and returns where each starts and the size of the whole.
func Pack(sizes [][2]int) (places [][2]int, whole [2]int) {
	order := make([]int, len(sizes))
	var area float64
	var widest int
	for i, size := range sizes {
		order[i], area, widest = i, area+float64(size[0]+1)*float64(size[1]+1), max(widest, size[0])
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b][1], sizes[a][1]) })
	// A few large rectangles can leave much of a shelf empty, and another width often does better.
	least := math.Inf(1)
	for _, slack := range []float64{1, 1.1, 1.25, 1.5} {
		tried, size := shelve(sizes, order, max(widest, int(slack*math.Sqrt(area))))
		if cost := float64(size[0]) * float64(size[1]); places == nil || (cost < least && size[0] <= storedbake.MaxSide) {
			places, whole, least = tried, size, cost
		}
	}
	return places, whole
}

func shelve(sizes [][2]int, order []int, width int) (places [][2]int, whole [2]int) {
	places = make([][2]int, len(sizes))
	var x, y int
	for _, i := range order {
		if x+sizes[i][0] > width {
			x, y = 0, whole[1]+1
		}
		places[i], whole = [2]int{x, y}, [2]int{max(whole[0], x+sizes[i][0]), max(whole[1], y+sizes[i][1])}
		x += sizes[i][0] + 1
	}
	return places, whole
}

// Margin is how far inside its rectangle a chart starts, in texels. Filtering from there reads nothing outside.
const Margin = 0.625

// Span returns the texels that a chart needs along a side, given its length in texels.
func Span(length float64) int { return 2 + int(min(length, storedbake.MaxSide)) }

// Layout packs the charts at some texels to a unit of length. It returns each face's corners,
// which mean nothing if the size is above [storedbake.MaxSide].
func (c *Charts) Layout(density float64) (corners [][4]storedbake.Corner, size [2]int) {
	sizes := make([][2]int, len(c.sizes))
	for i, s := range c.sizes {
		if sizes[i] = [2]int{Span(s[0] * density), Span(s[1] * density)}; max(s[0], s[1])*density < 0.75 {
			sizes[i] = [2]int{1, 1}
		}
	}
	places, size := Pack(sizes)
	corners = make([][4]storedbake.Corner, len(c.corners))
	for i, chart := range c.Of {
		for k, corner := range c.corners[i] {
			for axis, x := range corner {
				at := 0.5
				if n := float64(sizes[chart][axis]); n > 1 {
					at = Margin + (n-2*Margin)*min(max(x/max(c.sizes[chart][axis], math.SmallestNonzeroFloat64), 0), 1)
				}
				corners[i][k][axis] = uint16(int(math.Round((float64(places[chart][axis]) + at) * storedbake.StepsPerTexel)))
			}
		}
	}
	return corners, size
}

// Count returns the number of charts.
func (c *Charts) Count() int { return len(c.sizes) }

// Longest returns the longest side of any chart.
func (c *Charts) Longest() (length float64) {
	for _, size := range c.sizes {
		length = max(length, size[0], size[1])
	}
	return length
}
