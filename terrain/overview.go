package terrain

import (
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/half"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/plane"
)

// maxOverviewSide is about twice the pixels that a whole terrain covers on a screen.
const maxOverviewSide = 2048

// newOverview makes a filterable picture of the whole terrain, with mips, at no more than half its resolution:
// the mean slope along x and z, and the mean height as a share of the field's span less a half.
// Pixels that cover many cells take their normals from it, and light finds the horizon in it.
func newOverview(scope *gpu.Scope, f *field) *gpu.Texture {
	side := func(cells int) int { return min(1<<bits.Len(uint(max(cells/2, 1)-1)), maxOverviewSide) }
	width, height := side(f.columns), side(f.rows)
	planes := [3]plane.Plane{plane.New(width, height), plane.New(width, height), plane.New(width, height)}
	parallel.For(height, func(y int) {
		for x := range width {
			var sum [3]float32
			f.eachCell(x, width, y, height, func(i, j int, weight float32) {
				a, b, c, d := f.at(i, j), f.at(i+1, j), f.at(i, j+1), f.at(i+1, j+1)
				sum[0] += weight * (b - a + d - c) / (2 * f.cell[0])
				sum[1] += weight * (c - a + d - b) / (2 * f.cell[1])
				sum[2] += weight * (((a+b+c+d)/4-f.low)/(f.high-f.low) - 0.5)
			})
			for k := range planes {
				planes[k].Values[y*width+x] = sum[k]
			}
		}
	})

	mips := bits.Len(uint(max(width, height)))
	texture := scope.Texture(gpu.TextureSpec{Label: "terrain overview", Width: width, Height: height, Mips: mips, Format: gpu.RGBA16F})
	for mip := 0; mip < mips && scope.Err() == nil; mip++ {
		texels := make([][4]uint16, len(planes[0].Values))
		for k := range planes {
			for i, value := range planes[k].Values {
				texels[i][k] = half.From(value)
			}
			planes[k] = planes[k].Halved()
		}
		scope.Fail(texture.Write(mip, 0, gpu.Bytes(texels)))
	}
	return texture
}

// eachCell visits the cells under texel (x, y) of a picture of the terrain, with their shares of it.
func (f *field) eachCell(x, width, y, height int, visit func(i, j int, weight float32)) {
	// In units where a cell is `texels` long and a texel is `cells` long.
	share := func(cell, texel, cells, texels int) float32 {
		return float32(min((cell+1)*texels, (texel+1)*cells)-max(cell*texels, texel*cells)) / float32(cells)
	}
	for j := y * f.rows / height; j*height < (y+1)*f.rows; j++ {
		for i := x * f.columns / width; i*width < (x+1)*f.columns; i++ {
			visit(i, j, share(i, x, f.columns, width)*share(j, y, f.rows, height))
		}
	}
}
