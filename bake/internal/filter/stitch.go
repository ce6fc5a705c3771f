package filter

import (
	"math"

	"github.com/scarp3d/scarp/internal/trace"
)

// Stitch hides seams. It takes pairs of positions, in texels, at which bilinear filtering should give the same light,
// and reduces their squared differences by gradient descent on the cells around them.
func (img *Image) Stitch(pairs [][2][2]float64) {
	const iterations, stepSize = 8, 0.5
	for range iterations {
		for _, pair := range pairs {
			var difference trace.TexelLight
			a, aWeights := img.bilinearTaps(pair[0])
			b, bWeights := img.bilinearTaps(pair[1])
			for k := range 4 {
				difference.Add(&img.Cells[a[k]], aWeights[k])
				difference.Add(&img.Cells[b[k]], -bWeights[k])
			}
			for k := range 4 {
				img.Cells[a[k]].Add(&difference, -stepSize*aWeights[k])
				img.Cells[b[k]].Add(&difference, stepSize*bWeights[k])
			}
		}
	}
}

// bilinearTaps returns the cells that bilinear filtering reads at a position, and their weights.
func (img *Image) bilinearTaps(at [2]float64) (cells [4]int, weights [4]float32) {
	x, across := math.Modf(max(at[0]-0.5, 0))
	y, down := math.Modf(max(at[1]-0.5, 0))
	for k := range cells {
		cells[k] = min(int(y)+k/2, img.Height-1)*img.Width + min(int(x)+k%2, img.Width-1)
		weights[k] = float32([2]float64{1 - across, across}[k%2] * [2]float64{1 - down, down}[k/2])
	}
	return cells, weights
}
