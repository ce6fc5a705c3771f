package obj

import (
	"image"
	"image/color"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

const (
	red = iota
	green
	blue
	alpha
)

// channel is one channel of an image. The zero value is 1 everywhere.
type channel struct {
	image image.Image
	index int
}

// channelOf returns the channel that an -imfchan option names. Without one, the map is taken as grey.
func channelOf(t *mesh.Texture, name string) channel {
	return channel{t.Image, map[string]int{"g": green, "b": blue, "m": alpha}[name]}
}

// at returns the value at pixel (x, y) of the channel stretched to size.
func (c channel) at(x, y int, size image.Point) uint8 {
	if c.image == nil {
		return math.MaxUint8
	}
	b := c.image.Bounds()
	p := color.NRGBAModel.Convert(c.image.At(b.Min.X+x*b.Dx()/size.X, b.Min.Y+y*b.Dy()/size.Y)).(color.NRGBA)
	return [4]uint8{p.R, p.G, p.B, p.A}[c.index]
}

func packedSize(channels [4]channel) (size image.Point) {
	for _, c := range channels {
		if c.image != nil {
			size = image.Pt(max(size.X, c.image.Bounds().Dx()), max(size.Y, c.image.Bounds().Dy()))
		}
	}
	return size
}

// pack combines channels into one image, because glTF's material model packs maps that MTL keeps separate.
func pack(channels [4]channel) image.Image {
	size := packedSize(channels)
	packed := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			for k, c := range channels {
				packed.Pix[packed.PixOffset(x, y)+k] = c.at(x, y, size)
			}
		}
	}
	return packed
}

// extract returns a channel as a grey image.
func extract(c channel) image.Image {
	size := c.image.Bounds().Size()
	grey := image.NewGray(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			grey.Pix[grey.PixOffset(x, y)] = c.at(x, y, size)
		}
	}
	return grey
}

func isOpaque(img image.Image) bool {
	o, ok := img.(interface{ Opaque() bool })
	return ok && o.Opaque()
}

// isNormalMap reports whether an image's pixels, read as vectors, point out of the surface on
// average. A grey image cannot: its three components are equal.
func isNormalMap(img image.Image) bool {
	const samples = 32 // Along each side.
	var sum vec.V3
	size := image.Pt(samples, samples)
	for y := range samples {
		for x := range samples {
			component := func(k int) float64 { return 2*float64(channel{img, k}.at(x, y, size))/math.MaxUint8 - 1 }
			// Atlases leave black between their islands.
			if n := (vec.V3{X: component(red), Y: component(green), Z: component(blue)}); n.Z > 0 {
				sum = sum.Add(n)
			}
		}
	}
	// The mean must be within 27 degrees of +Z. A grey image's is 55 degrees away.
	return sum.Z > 2*math.Hypot(sum.X, sum.Y)
}
