package filter

import (
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/texelgraph"
)

// Dilate grows each chart into the empty cells around it, so that its edge does not show.
func (img *Image) Dilate() {
	img.dilateOnce() // covers all that bilinear filtering reads
	img.dilateOnce() // and slivers that reach beyond the texel that holds their centroid
}

// dilateOnce gives each empty cell the mean of its filled neighbours, weighted by the inverse square of their distance.
func (img *Image) dilateOnce() {
	var grown []int
	for cell, filled := range img.filled {
		if filled {
			continue
		}
		var total trace.TexelLight
		var weights float32
		for _, step := range texelgraph.Steps {
			x, y := cell%img.Width+step[0], cell/img.Width+step[1]
			if x >= 0 && y >= 0 && x < img.Width && y < img.Height && img.filled[y*img.Width+x] {
				weight := 1 / float32(step[0]*step[0]+step[1]*step[1])
				total.Add(&img.Cells[y*img.Width+x], weight)
				weights += weight
			}
		}
		if weights > 0 {
			img.Cells[cell], grown = total.Scaled(1/weights), append(grown, cell)
		}
	}
	for _, cell := range grown {
		img.filled[cell] = true
	}
}
