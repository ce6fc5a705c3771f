package elevation

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// The values that programs write for nodata, often without saying so.
var (
	lowMarks  = []float32{-9999, -32767, -32768, -99999, -999999, math.MinInt32}
	highMarks = []float32{9999, 32767, 65535, 99999}
)

// maskMarks turns into nodata the usual marks of it that stand far apart from all other values, and returns those.
// A high one counts only among real heights, since an image's brightest grey is often a lone peak.
func maskMarks(values []float32, surveyed bool) (found []float32) {
	marks := lowMarks
	if surveyed {
		marks = slices.Concat(lowMarks, highMarks)
	}
	low, high := float32(math.Inf(1)), float32(math.Inf(-1))
	for _, value := range values {
		switch {
		case value >= low && value <= high && value > -9999 && value < 9999, raster.Missing(value):
		case slices.Contains(marks, value):
			if !slices.Contains(found, value) {
				found = append(found, value)
			}
		default:
			low, high = min(low, value), max(high, value)
		}
	}
	apart := max((high-low)/4, 500)
	found = slices.DeleteFunc(found, func(mark float32) bool { return low > high || mark > low-apart && mark < high+apart })
	raster.Mask(values, found...)
	return found
}

// fillVoids gives heights to the small regions of nodata, and returns how many samples it filled and how many it left.
// A void is small up to a two-hundredth of the raster, within some bounds. One on the border must be tiny:
// that is where a survey's outline runs, and nothing is known beyond it.
func fillVoids(m *raster.Memory) (filled, left int) {
	const tiny, most = 64, 40_000 // samples
	limit := min(max(len(m.Values)/200, tiny), max(len(m.Values)/8, 1), most)
	var seen []bool
	var void []int32
	for start, value := range m.Values {
		if !raster.Missing(value) || seen != nil && seen[start] {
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
				bound = min(limit, tiny)
			}
			for _, i := range around {
				if i >= 0 && !seen[i] && raster.Missing(m.Values[i]) {
					void, seen[i] = append(void, i), true
				}
			}
		}
		if len(void) > bound {
			left += len(void)
			continue
		}
		fill(m, void)
		filled += len(void)
	}
	return filled, left
}

// neighbours returns the samples beside one, then -1 for each that the border leaves out.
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

// fill stretches a membrane over a void: each sample becomes the mean of its neighbours, so none is a peak or a pit.
func fill(m *raster.Memory, void []int32) {
	around := make([][4]int32, len(void))
	for k, i := range void {
		around[k] = neighbours(m, i)
	}
	mean := func(k int) float32 {
		var sum, count float64
		for _, i := range around[k] {
			if i >= 0 && !raster.Missing(m.Values[i]) {
				sum, count = sum+float64(m.Values[i]), count+1
			}
		}
		return float32(sum / count)
	}
	// First inward from the rim, a ring at a time.
	waiting, rings := make([]int, len(void)), 0
	for k := range waiting {
		waiting[k] = k
	}
	for means := make([]float32, len(void)); len(waiting) > 0; rings++ {
		for _, k := range waiting {
			means[k] = mean(k)
		}
		waiting = slices.DeleteFunc(waiting, func(k int) bool {
			m.Values[void[k]] = means[k]
			return !raster.Missing(means[k])
		})
	}
	// Then by over-relaxation, which at this factor gains a digit in about as many sweeps as there are rings.
	factor := float32(2 / (1 + math.Sin(math.Pi/float64(2*rings+1))))
	for range 6*rings + 6 {
		for k, i := range void {
			m.Values[i] += factor * (mean(k) - m.Values[i])
		}
	}
}
