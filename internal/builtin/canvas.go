package builtin

import (
	"image"
	"math"
	"math/cmplx"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// canvas is an albedo and a normal map that are being painted. Its points are complex numbers, in texels right and down.
type canvas struct {
	albedo, normal *image.NRGBA
	clip           image.Rectangle
}

func newCanvas(side int) canvas {
	bounds := image.Rect(0, 0, side, side)
	return canvas{image.NewNRGBA(bounds), image.NewNRGBA(bounds), bounds}
}

func (c canvas) maps() *material.Set { return &material.Set{Albedo: c.albedo, Normal: c.normal} }

const linearSteps = 4096 // enough to reach every sRGB code

var srgbCodes = sync.OnceValue(func() []uint8 {
	codes := make([]uint8, linearSteps)
	for i := range codes {
		codes[i] = uint8(srgb.Encode(float64(i)/(linearSteps-1))*math.MaxUint8 + 0.5)
	}
	return codes
})

// set paints a texel. The tilt is the normal's part along the canvas, for a part of 1 out of it.
func (c canvas) set(x, y int, color v3, alpha uint8, tilt complex128) {
	codes, i := srgbCodes(), c.albedo.PixOffset(x, y)
	code := func(linear float64) uint8 { return codes[min(max(int(linear*linearSteps), 0), linearSteps-1)] }
	*(*[4]uint8)(c.albedo.Pix[i:]) = [4]uint8{code(color.X), code(color.Y), code(color.Z), alpha}
	n := xyz(real(tilt), -imag(tilt), 1).Unit().Scale(127)
	*(*[4]uint8)(c.normal.Pix[i:]) = [4]uint8{uint8(n.X + 128.5), uint8(n.Y + 128.5), uint8(n.Z + 128.5), math.MaxUint8}
}

// shape paints around the line from one point to another, up to a half-width in texels. The function gets a texel's share of the way
// along the line, and its distance to one side. It returns the shape's half-width there, its colour, and its tilt along and across.
func (c canvas) shape(from, to complex128, reach float64, at func(along, aside float64) (halfWidth float64, color v3, tilt complex128)) {
	length := cmplx.Abs(to - from)
	axis := (to - from) * complex(1/length, 0)
	box := image.Rect(int(real(from)), int(imag(from)), int(real(to)), int(imag(to))).Inset(-int(reach) - 2).Intersect(c.clip)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := (complex(float64(x)+0.5, float64(y)+0.5) - from) * cmplx.Conj(axis)
			if real(p) < 0 || real(p) > length || math.Abs(imag(p)) > reach+0.5 {
				continue
			}
			halfWidth, color, tilt := at(real(p)/length, imag(p))
			if coverage := halfWidth - math.Abs(imag(p)) + 0.5; coverage > 0 {
				alpha, under := uint8(min(coverage, 1)*math.MaxUint8), c.albedo.Pix[c.albedo.PixOffset(x, y)+3]
				if alpha > under/2 {
					c.set(x, y, color, max(alpha, under), tilt*axis)
				}
			}
		}
	}
}

// stroke paints a round stem that tapers between two half-widths.
func (c canvas) stroke(from, to complex128, thick, thin float64, color v3) {
	c.shape(from, to, max(thick, thin), func(along, aside float64) (float64, v3, complex128) {
		halfWidth := lerp(thick, thin, along)
		return halfWidth, color, complex(0, 0.4*aside/(halfWidth+0.5))
	})
}

// turn returns the factor that turns by an angle in radians, and scales.
func turn(angle, scale float64) complex128 { return cmplx.Rect(scale, angle) }

// A sheet of cut-outs has two by two tiles.
const (
	sheetSide = 512
	tileSide  = sheetSide / 2
	tiles     = 4
)

// paintSheet paints each tile of a sheet, given its top left corner. The background is the colour of empty texels, which filtering
// mixes into the edges.
func paintSheet(background v3, paint func(c canvas, corner complex128, r random)) *material.Set {
	sheet := newCanvas(sheetSide)
	parallel.For(tiles, func(tile int) {
		c, x, y := sheet, tile%2*tileSide, tile/2*tileSide
		for i := range tileSide * tileSide {
			c.set(x+i%tileSide, y+i/tileSide, background, 0, 0)
		}
		c.clip = image.Rect(x, y, x+tileSide, y+tileSide).Inset(1)
		paint(c, complex(float64(x), float64(y)), newRandom(uint64(tile)))
	})
	return sheet.maps()
}

// paintTiling makes opaque maps from a function that repeats with u and v. Its heights are in repeats.
func paintTiling(side int, at func(u, v float64) (color v3, height float64)) *material.Set {
	c, colors, heights := newCanvas(side), make([]v3, side*side), make([]float64, side*side)
	parallel.For(side, func(y int) {
		for x := range side {
			colors[y*side+x], heights[y*side+x] = at(float64(x)/float64(side), float64(y)/float64(side))
		}
	})
	height := func(x, y int) float64 { return heights[y&(side-1)*side+x&(side-1)] * float64(side) / 2 }
	parallel.For(side, func(y int) {
		for x := range side {
			c.set(x, y, colors[y*side+x], math.MaxUint8, complex(height(x-1, y)-height(x+1, y), height(x, y-1)-height(x, y+1)))
		}
	})
	return c.maps()
}
