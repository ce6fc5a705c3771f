package terrain

import (
	"image"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/half"
)

// maxOverviewSide is about twice the pixels that a whole terrain covers on a screen.
const maxOverviewSide = 2048

// overview is a filterable picture of the whole terrain, with mips: the mean slope along x and z,
// and the mean height as a share of a span less a half. Light finds the horizon in it,
// and on a grid in memory, pixels that cover many cells take their normals from it.
type overview struct {
	texture *gpu.Texture
	cells   image.Point // of the terrain
	size    image.Point // in powers of two
	span    [2]float32
	mips    [][][3]float32
}

// newOverview makes an empty overview that has at least `detail` texels, if it can.
func newOverview(scope *gpu.Scope, cells, detail image.Point, span [2]float32) *overview {
	side := func(texels int) int { return min(1<<bits.Len(uint(max(texels, 1)-1)), maxOverviewSide) }
	o := &overview{cells: cells, size: image.Pt(side(detail.X), side(detail.Y)), span: span}
	for mip := range bits.Len(uint(max(o.size.X, o.size.Y))) {
		o.mips = append(o.mips, make([][3]float32, o.sizeOf(mip).X*o.sizeOf(mip).Y))
	}
	o.texture = scope.Texture(gpu.TextureSpec{Label: "terrain overview", Width: o.size.X, Height: o.size.Y, Mips: len(o.mips), Format: gpu.RGBA16F})
	return o
}

func (o *overview) sizeOf(mip int) image.Point {
	return image.Pt(max(o.size.X>>mip, 1), max(o.size.Y>>mip, 1))
}

// paint works out and uploads the texels over some cells, given each one's slopes and its height in metres.
func (o *overview) paint(cells image.Rectangle, texel func(x, y int) [3]float32) error {
	area := image.Rect(cells.Min.X*o.size.X/o.cells.X, cells.Min.Y*o.size.Y/o.cells.Y,
		cells.Max.X*o.size.X/o.cells.X+1, cells.Max.Y*o.size.Y/o.cells.Y+1).Intersect(image.Rectangle{Max: o.size})
	for mip, values := range o.mips {
		width, texels := o.sizeOf(mip).X, make([][4]uint16, area.Dx()*area.Dy())
		eachRow(area, func(y int) {
			for x := area.Min.X; x < area.Max.X; x++ {
				var v [3]float32
				if mip == 0 {
					v = texel(x, y)
					v[2] = (v[2]-o.span[0])/(o.span[1]-o.span[0]) - 0.5
				} else {
					v = o.meanOfFour(mip-1, 2*x, 2*y)
				}
				values[y*width+x] = v
				texels[(y-area.Min.Y)*area.Dx()+x-area.Min.X] = [4]uint16{half.From(v[0]), half.From(v[1]), half.From(v[2])}
			}
		})
		if err := o.texture.WriteRect(mip, 0, area, gpu.Bytes(texels)); err != nil {
			return err
		}
		area = coarsened(area, 1)
	}
	return nil
}

func (o *overview) meanOfFour(mip, x, y int) (mean [3]float32) {
	size := o.sizeOf(mip)
	for q := range 4 {
		v := o.mips[mip][min(y+q>>1, size.Y-1)*size.X+min(x+q&1, size.X-1)]
		mean = [3]float32{mean[0] + v[0]/4, mean[1] + v[1]/4, mean[2] + v[2]/4}
	}
	return mean
}

// meanUnder returns the slopes and the height under texel (x, y) of a picture of the field.
func (f *field) meanUnder(x, y int, size image.Point) (sum [3]float32) {
	// In units where a cell is `texels` long and a texel is `cells` long.
	share := func(cell, texel, cells, texels int) float32 {
		return float32(min((cell+1)*texels, (texel+1)*cells)-max(cell*texels, texel*cells)) / float32(cells)
	}
	origin := f.at(x*f.columns/size.X, y*f.rows/size.Y)
	for j := y * f.rows / size.Y; j*size.Y < (y+1)*f.rows; j++ {
		for i := x * f.columns / size.X; i*size.X < (x+1)*f.columns; i++ {
			weight := share(i, x, f.columns, size.X) * share(j, y, f.rows, size.Y)
			a, b, c, d := f.at(i, j)-origin, f.at(i+1, j)-origin, f.at(i, j+1)-origin, f.at(i+1, j+1)-origin
			sum[0] += weight * (b - a + d - c) / (2 * f.cell[0])
			sum[1] += weight * (c - a + d - b) / (2 * f.cell[1])
			sum[2] += weight * (a + b + c + d) / 4
		}
	}
	sum[2] += origin
	return sum
}
