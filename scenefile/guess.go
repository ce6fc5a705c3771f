package scenefile

import (
	"math"
	"strconv"

	"github.com/scarp3d/scarp/terrain"
)

// guessedCellSize is that of the commonest global elevation models, in metres.
const guessedCellSize = 30

// guessHeightScale gives the terrain the mean slope of real mountains, unless that would
// make it taller than a sixth of its width, as it would a plain with one hill.
func guessHeightScale(t *terrain.Terrain) float64 {
	const meanSlope, tallest = 0.45, 1.0 / 6
	width, height := t.Grid.Size()
	low, high, _ := t.Grid.Summary()
	if low == high {
		return 1
	}
	// Over four cells, so that the steps of an 8-bit file do not count as slopes.
	span := min(4, width-1, height-1)
	var sum, count float64
	for row := 0; row+span < height; row += span {
		for column := 0; column+span < width; column += span {
			here := t.Grid.At(column, row)
			east, south := t.Grid.At(column+span, row)-here, t.Grid.At(column, row+span)-here
			sum += math.Hypot(float64(east)/t.CellSize[0], float64(south)/t.CellSize[1]) / float64(span)
			count++
		}
	}
	return twoDigits(min(meanSlope*count/sum, tallest*max(t.Extent())/(high-low), 1e6))
}

// twoDigits rounds a guess, so that it is easy to read and to type again.
func twoDigits(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return rounded
}
