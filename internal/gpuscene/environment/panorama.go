package environment

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
)

type (
	rgb   = atmosphere.RGB
	texel = [3]float32
)

func rgbOf[T float32 | float64](c [3]T) rgb {
	return rgb{X: float64(c[0]), Y: float64(c[1]), Z: float64(c[2])}
}

// panorama is radiance from all directions, laid out as a sky.Image is.
type panorama struct {
	width, height int
	texels        []texel
}

// newPanorama makes one that is twice as wide as high, row by row.
func newPanorama(width int, fill func(p *panorama, y int)) *panorama {
	p := &panorama{width, width / 2, make([]texel, width*(width/2))}
	parallel.For(p.height, func(y int) { fill(p, y) })
	return p
}

func (p *panorama) row(y int) []texel { return p.texels[y*p.width:][:p.width] }

// Size and At make a panorama a source.
func (p *panorama) Size() (width, height int) { return p.width, p.height }
func (p *panorama) At(x, y int) texel         { return p.texels[y*p.width+x] }

// elevation returns that of a row's middle, in radians.
func (p *panorama) elevation(y int) float64 {
	return math.Pi * (0.5 - (float64(y)+0.5)/float64(p.height))
}

func (p *panorama) direction(x, y int) vec.V3 {
	return vec.Bearing(360*(float64(x)+0.5)/float64(p.width)-180, p.elevation(y)*180/math.Pi)
}

// solidAngle returns that of each texel in a row.
func (p *panorama) solidAngle(y int) float64 {
	return 2 * math.Pi / float64(p.width) * band(float64(y)/float64(p.height), float64(y+1)/float64(p.height))
}

// band returns the height of the unit sphere between two places from 0, the zenith, to 1.
func band(top, bottom float64) float64 { return math.Cos(math.Pi*top) - math.Cos(math.Pi*bottom) }

// source is an equirectangular picture of any size.
type source interface {
	Size() (width, height int)
	At(x, y int) texel
}

// brightest keeps sums finite.
const brightest = 1e12

// resample averages a source over each texel's solid angle, which keeps the power of even the smallest light.
func resample(from source, width int) *panorama {
	columns, rows := from.Size()
	return newPanorama(width, func(p *panorama, y int) {
		top, bottom := float64(y)/float64(p.height), float64(y+1)/float64(p.height)
		out := p.row(y)
		for row := y * rows / p.height; row*p.height < (y+1)*rows; row++ {
			share := band(max(top, float64(row)/float64(rows)), min(bottom, float64(row+1)/float64(rows))) / band(top, bottom)
			unit := float32(share / float64(columns))
			// Along a row, positions are in units that divide both kinds of texel.
			for x, column, at := 0, 0, 0; x < width; {
				end := min((x+1)*columns, (column+1)*width)
				for i, value := range from.At(column, row) {
					out[x][i] += min(value, brightest) * unit * float32(end-at)
				}
				if at = end; end == (x+1)*columns {
					x++
				}
				if end == (column+1)*width {
					column++
				}
			}
		}
	})
}

// halves returns the texels as RGBA16F.
func (p *panorama) halves() []byte {
	packed := make([][4]uint16, len(p.texels))
	for i, t := range p.texels {
		packed[i] = [4]uint16{half.From(t[0]), half.From(t[1]), half.From(t[2])}
	}
	return gpu.Bytes(packed)
}

// irradiance returns the mean radiance that a surface receives, as the factors of 1, x, y, z, xy, yz, zx,
// x² - z² and 3y² - 1 in its normal: spherical harmonics (Ramamoorthi and Hanrahan 2001).
func (p *panorama) irradiance() (factors [9]rgb) {
	// The inverse of each term's mean square, times what the cosine lobe keeps of its band.
	weights := [9]float64{1, 2, 2, 2, 15.0 / 4, 15.0 / 4, 15.0 / 4, 15.0 / 16, 5.0 / 16}
	for y := range p.height {
		share := p.solidAngle(y) / (4 * math.Pi)
		for x, t := range p.row(y) {
			d := p.direction(x, y)
			for i, term := range [9]float64{1, d.X, d.Y, d.Z, d.X * d.Y, d.Y * d.Z, d.Z * d.X, d.X*d.X - d.Z*d.Z, 3*d.Y*d.Y - 1} {
				factors[i] = factors[i].Add(rgbOf(t).Scale(term * weights[i] * share))
			}
		}
	}
	return factors
}
