package elevation

import (
	"math"
	"slices"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Sentinel values that programs write for nodata, often without declaring them.
var (
	lowSentinels  = []float32{-9999, -32767, -32768, -99999, -999999, math.MinInt32}
	highSentinels = []float32{9999, 32767, 65535, 99999}
)

// maskSentinels replaces with nodata those sentinels that lie far from all other values, and returns them. High sentinels count
// only if the values are real heights, because an image's brightest grey is often a lone peak.
func maskSentinels(values []float32, realHeights bool) (found []float32) {
	sentinels := lowSentinels
	if realHeights {
		sentinels = slices.Concat(lowSentinels, highSentinels)
	}
	low, high := math32.Inf(1), math32.Inf(-1)
	for _, value := range values {
		switch {
		case value >= low && value <= high && value > -9999 && value < 9999, raster.IsNodata(value): // the common case: no sentinel is this small
		case slices.Contains(sentinels, value):
			if !slices.Contains(found, value) {
				found = append(found, value)
			}
		default:
			low, high = min(low, value), max(high, value)
		}
	}
	minGap := max((high-low)/4, 500) // heuristic, in the file's units
	found = slices.DeleteFunc(found, func(sentinel float32) bool { return low > high || sentinel > low-minGap && sentinel < high+minGap })
	raster.Mask(values, found...)
	return found
}

// fillVoids interpolates the small voids (connected regions of nodata), and returns how many samples it filled and how many it
// left. A void is small if it has at most 1/200 of the samples, clamped between minLimit and maxLimit, and never over an eighth of
// them. A void on the border may have only minLimit, because it is probably the area outside the survey.
func fillVoids(m *raster.Memory) (filled, left int) {
	const minLimit, maxLimit = 64, 40_000 // samples
	limit := min(max(len(m.Values)/200, minLimit), max(len(m.Values)/8, 1), maxLimit)
	var seen []bool
	var void []int32
	for start, value := range m.Values {
		if !raster.IsNodata(value) || seen != nil && seen[start] {
			continue
		}
		if seen == nil {
			seen = make([]bool, len(m.Values))
		}
		void, seen[start] = append(void[:0], int32(start)), true
		bound := limit
		for next := 0; next < len(void); next++ {
			around := neighbours(m, void[next])
			if around[3] < 0 {
				bound = min(limit, minLimit)
			}
			for _, i := range around {
				if i >= 0 && !seen[i] && raster.IsNodata(m.Values[i]) {
					void, seen[i] = append(void, i), true
				}
			}
		}
		if len(void) > bound {
			left += len(void)
			continue
		}
		inpaint(m, void)
		filled += len(void)
	}
	return filled, left
}

// neighbours returns the indices of a sample's four neighbours. Those beyond the border are left out, and the list is padded with
// -1.
func neighbours(m *raster.Memory, i int32) [4]int32 {
	list, count, width := [4]int32{-1, -1, -1, -1}, 0, int32(m.Size.X)
	for k, there := range [4]bool{i%width > 0, i%width < width-1, i >= width, int(i+width) < len(m.Values)} {
		if there {
			list[count] = i + [4]int32{-1, 1, -width, width}[k]
			count++
		}
	}
	return list
}

// inpaint fills a void by solving Laplace's equation: each sample becomes the mean of its neighbours, so none is a peak or a pit.
func inpaint(m *raster.Memory, void []int32) {
	around := make([][4]int32, len(void))
	for k, i := range void {
		around[k] = neighbours(m, i)
	}
	mean := func(k int) float32 {
		var sum, count float64
		for _, i := range around[k] {
			if i >= 0 && !raster.IsNodata(m.Values[i]) {
				sum, count = sum+float64(m.Values[i]), count+1
			}
		}
		return float32(sum / count)
	}
	// The initial guess spreads inward from the rim, one ring at a time.
	unfilled, rings := make([]int, len(void)), 0
	for k := range unfilled {
		unfilled[k] = k
	}
	for means := make([]float32, len(void)); len(unfilled) > 0; rings++ {
		for _, k := range unfilled {
			means[k] = mean(k)
		}
		unfilled = slices.DeleteFunc(unfilled, func(k int) bool {
			m.Values[void[k]] = means[k]
			return !raster.IsNodata(means[k])
		})
	}
	// Refine it by successive over-relaxation (Young, 1950), with the optimal factor for a square of the void's width. That gains
	// a digit in about as many sweeps as there are rings.
	factor := float32(2 / (1 + math.Sin(math.Pi/float64(2*rings+1))))
	for range 6*rings + 6 {
		for k, i := range void {
			m.Values[i] += factor * (mean(k) - m.Values[i])
		}
	}
}
