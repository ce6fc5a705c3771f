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

// equirectangular is a map of radiance of any size, with the zenith at the top and north in the middle. A sky.Image is one.
type equirectangular interface {
	Size() (width, height int)
	At(x, y int) texel
}

// panorama is an equirectangular map that is twice as wide as it is high.
type panorama struct {
	width, height int
	texels        []texel
}

// newPanorama fills the rows of a new panorama in parallel.
func newPanorama(width int, fillRow func(p *panorama, y int)) *panorama {
	p := &panorama{width, width / 2, make([]texel, width*(width/2))}
	parallel.For(p.height, func(y int) { fillRow(p, y) })
	return p
}

func (p *panorama) Size() (width, height int) { return p.width, p.height }
func (p *panorama) At(x, y int) texel         { return p.texels[y*p.width+x] }
func (p *panorama) row(y int) []texel         { return p.texels[y*p.width:][:p.width] }

// elevation returns the elevation of a row's centre, in radians.
func (p *panorama) elevation(y int) float64 {
	return math.Pi * (0.5 - (float64(y)+0.5)/float64(p.height))
}

func (p *panorama) direction(x, y int) vec.V3 {
	return vec.Bearing(360*(float64(x)+0.5)/float64(p.width)-180, p.elevation(y)*180/math.Pi)
}

// solidAngle returns the solid angle of each texel in a row.
func (p *panorama) solidAngle(y int) float64 {
	return 2 * math.Pi / float64(p.width) * zoneHeight(float64(y)/float64(p.height), float64(y+1)/float64(p.height))
}

// zoneHeight returns the height of the unit sphere between two values of v, which is 0 at the zenith and 1 at the nadir.
// The zone's area is proportional to it.
func zoneHeight(top, bottom float64) float64 { return math.Cos(math.Pi*top) - math.Cos(math.Pi*bottom) }

// resample averages a map over each new texel's solid angle, which keeps the power of even the smallest light.
func resample(source equirectangular, width int) *panorama {
	const maxRadiance = 1e12 // keeps sums finite
	columns, rows := source.Size()
	return newPanorama(width, func(p *panorama, y int) {
		top, bottom := float64(y)/float64(p.height), float64(y+1)/float64(p.height)
		out := p.row(y)
		for row := y * rows / p.height; row*p.height < (y+1)*rows; row++ {
			overlap := zoneHeight(max(top, float64(row)/float64(rows)), min(bottom, float64(row+1)/float64(rows))) / zoneHeight(top, bottom)
			weight := float32(overlap / float64(columns))
			// A row is width*columns units long, so that the edges of both old and new texels are integers.
			for x, column, start := 0, 0, 0; x < width; {
				end := min((x+1)*columns, (column+1)*width)
				for i, value := range source.At(column, row) {
					out[x][i] += min(value, maxRadiance) * weight * float32(end-start)
				}
				start = end
				if end == (x+1)*columns {
					x++
				}
				if end == (column+1)*width {
					column++
				}
			}
		}
	})
}

// addRing samples the panorama bilinearly all round one elevation, and adds the weighted samples to a row of any length.
// Each is taken at the azimuth of its texel in that row, plus an offset. Angles are in radians.
func (p *panorama) addRing(out []texel, elevation, azimuthOffset float64, weight float32) {
	y := min(max((0.5-elevation/math.Pi)*float64(p.height)-0.5, 0), float64(p.height-1))
	top := min(int(y), p.height-2)
	upperRow, lowerRow, fy := p.row(top), p.row(top+1), float32(y-float64(top))
	stride := float32(p.width) / float32(len(out))
	start := float32(azimuthOffset/(2*math.Pi)+1)*float32(p.width) + stride/2 - 0.5 // one more turn keeps it positive
	for x := range out {
		at := start + stride*float32(x)
		left := int(at)
		fx := at - float32(left)
		for left >= p.width {
			left -= p.width
		}
		right := left + 1
		if right == p.width {
			right = 0
		}
		a, b, c, d, sum := &upperRow[left], &upperRow[right], &lowerRow[left], &lowerRow[right], &out[x]
		for i := range sum {
			upper, lower := a[i]+(b[i]-a[i])*fx, c[i]+(d[i]-c[i])*fx
			sum[i] += (upper + (lower-upper)*fy) * weight
		}
	}
}

func (p *panorama) rgba16f() []byte {
	packed := make([][4]uint16, len(p.texels))
	for i, t := range p.texels {
		packed[i] = [4]uint16{half.From(t[0]), half.From(t[1]), half.From(t[2])}
	}
	return gpu.Bytes(packed)
}
