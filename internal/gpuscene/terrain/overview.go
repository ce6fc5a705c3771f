package gputerrain

import (
	"image"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// maxOverviewSide is about twice the pixels that a whole terrain covers on a screen.
const maxOverviewSide = 2048

// overview is a filterable, mipmapped texture of the whole terrain's slope and height. The sky visibility pass finds horizons in it.
// On a whole grid, pixels that cover many cells also take their normals from it.
type overview struct {
	texture     *gpu.Texture
	cells       image.Point // the size of the terrain
	size        image.Point // in texels; powers of two
	heightRange [2]float32  // in metres, which the texture maps to -0.5 and 0.5, where half floats are most precise
	mips        [][]overviewTexel
}

// overviewTexel is the mean slope, as rise over run, and the mean height.
type overviewTexel struct{ slopeX, slopeZ, height float32 }

// newOverview makes an empty overview with at least minSize texels, up to maxOverviewSide.
func newOverview(scope *gpu.Scope, cells, minSize image.Point, heightRange [2]float32) *overview {
	side := func(texels int) int { return min(1<<bits.Len(uint(max(texels, 1)-1)), maxOverviewSide) }
	o := &overview{cells: cells, size: image.Pt(side(minSize.X), side(minSize.Y)), heightRange: heightRange}
	for mip := range bits.Len(uint(max(o.size.X, o.size.Y))) {
		o.mips = append(o.mips, make([]overviewTexel, o.mipSize(mip).X*o.mipSize(mip).Y))
	}
	o.texture = scope.Texture(gpu.TextureSpec{Label: "terrain overview", Width: o.size.X, Height: o.size.Y, Mips: len(o.mips), Format: gpu.RGBA16F})
	return o
}

func (o *overview) mipSize(mip int) image.Point {
	return image.Pt(max(o.size.X>>mip, 1), max(o.size.Y>>mip, 1))
}

// update recomputes and uploads the texels over some cells, in all mips. texelAt returns one of mip 0, with its height in metres.
func (o *overview) update(cells image.Rectangle, texelAt func(x, y int) overviewTexel) error {
	area := image.Rect(cells.Min.X*o.size.X/o.cells.X, cells.Min.Y*o.size.Y/o.cells.Y,
		cells.Max.X*o.size.X/o.cells.X+1, cells.Max.Y*o.size.Y/o.cells.Y+1).Intersect(image.Rectangle{Max: o.size})
	for mip, values := range o.mips {
		width, halves := o.mipSize(mip).X, make([][4]uint16, area.Dx()*area.Dy())
		rect.ForRows(area, func(y int) {
			for x := area.Min.X; x < area.Max.X; x++ {
				var v overviewTexel
				if mip == 0 {
					v = texelAt(x, y)
					v.height = (v.height-o.heightRange[0])/(o.heightRange[1]-o.heightRange[0]) - 0.5
				} else {
					v = o.meanOfFour(mip-1, 2*x, 2*y)
				}
				values[y*width+x] = v
				halves[(y-area.Min.Y)*area.Dx()+x-area.Min.X] = [4]uint16{half.From(v.slopeX), half.From(v.slopeZ), half.From(v.height)}
			}
		})
		if err := o.texture.WriteRect(mip, 0, area, gpu.Bytes(halves)); err != nil {
			return err
		}
		area = rect.Coarsen(area, 1)
	}
	return nil
}

func (o *overview) meanOfFour(mip, x, y int) (mean overviewTexel) {
	size := o.mipSize(mip)
	for q := range 4 {
		v := o.mips[mip][min(y+q>>1, size.Y-1)*size.X+min(x+q&1, size.X-1)]
		mean = overviewTexel{mean.slopeX + v.slopeX/4, mean.slopeZ + v.slopeZ/4, mean.height + v.height/4}
	}
	return mean
}
