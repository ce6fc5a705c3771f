package material

import (
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/half"
	"github.com/scarp3d/scarp/internal/plane"
)

// maxTextureSide is what larger images are scaled down to.
const maxTextureSide = 2048

// side returns the power of two that the set's images fit in.
func (s *Set) side() int {
	longest := 1
	for _, img := range s.images() {
		longest = max(longest, img.Bounds().Dx(), img.Bounds().Dy())
	}
	if s.hasCube() {
		const least = 64 // so that even plain faces keep their borders
		for _, face := range s.HeightCube {
			longest = max(longest, least, 2*face.Bounds().Dx())
		}
	}
	return min(1<<bits.Len(uint(longest-1)), maxTextureSide)
}

// aspect returns the width of a repeat over its height.
func (s *Set) aspect() float64 {
	for _, img := range s.images() {
		return float64(img.Bounds().Dx()) / float64(img.Bounds().Dy())
	}
	return 1
}

func (s *Set) images() []image.Image {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc([]image.Image{s.Albedo, s.Height, s.Normal, s.Occlusion, s.Roughness, s.Metallic},
		func(img image.Image) bool { return img == nil || img.Bounds().Empty() })
}

// texels is a set as the GPU holds it, mip by mip.
type texels struct {
	colour  [][]byte // sRGB albedo, and metallic
	detail  [][]byte // normal x and y, occlusion, roughness
	height  [][]byte // half floats, less 0.5 to double their precision
	heights plane.Plane
}

func channelsOr(img image.Image, unset float32, channels ...int) []plane.Plane {
	if img != nil && !img.Bounds().Empty() {
		return plane.Of(img, channels...)
	}
	planes := make([]plane.Plane, len(channels))
	for i := range planes {
		planes[i] = plane.Filled(unset)
	}
	return planes
}

func apply(p plane.Plane, f func(float32) float32) {
	for i, value := range p.Values {
		p.Values[i] = f(value)
	}
}

func (s *Set) heights(side int) plane.Plane {
	channel := map[Channel]int{ChannelAuto: plane.Green, ChannelRed: plane.Red, ChannelGreen: plane.Green, ChannelBlue: plane.Blue, ChannelAlpha: plane.Alpha}[s.HeightChannel]
	if !s.hasCube() {
		return channelsOr(s.Height, 0.5, channel)[0]
	}
	var faces [6]plane.Plane
	for i, face := range s.HeightCube {
		faces[i] = channelsOr(face, 0.5, channel)[0]
	}
	return unfoldCube(faces, side)
}

// flatNormal is a normal map's zero: 128 of 255.
const flatNormal = 128.0 / 255

func (s *Set) texels(side int) texels {
	if s == nil {
		s = &Set{}
	}
	colour := channelsOr(s.Albedo, 1, plane.Red, plane.Green, plane.Blue)
	toLinear, toSRGB := srgbTables()
	for _, p := range colour {
		apply(p, func(v float32) float32 { return toLinear[int(v*255+0.5)] })
	}
	normal := channelsOr(s.Normal, flatNormal, plane.Red, plane.Green)
	if s.DirectX {
		apply(normal[1], func(v float32) float32 { return min(2*flatNormal-v, 1) })
	}
	roughness := channelsOr(s.Roughness, 1, plane.Green)
	planes := slices.Concat(colour, channelsOr(s.Metallic, 1, plane.Blue),
		normal, channelsOr(s.Occlusion, 1, plane.Red), roughness, []plane.Plane{s.heights(side)})

	var out texels
	for size := side; size >= 1; size /= 2 {
		for i := range planes {
			planes[i] = planes[i].Resized(size, size)
		}
		if size == side {
			out.heights = planes[8]
		}
		colour, detail, height := make([]byte, 4*size*size), make([]byte, 4*size*size), make([]uint16, size*size)
		for i := range height {
			for c := range 3 {
				colour[4*i+c] = toSRGB[int(planes[c].Values[i]*(srgbSteps-1)+0.5)]
			}
			colour[4*i+3] = byte(planes[3].Values[i]*255 + 0.5)
			for c := range 4 {
				detail[4*i+c] = byte(planes[4+c].Values[i]*255 + 0.5)
			}
			height[i] = half.From(planes[8].Values[i] - 0.5)
		}
		out.colour, out.detail, out.height = append(out.colour, colour), append(out.detail, detail), append(out.height, gpu.Bytes(height))
	}
	return out
}

// srgbSteps is enough linear steps for every 8-bit sRGB value to survive the round trip.
const srgbSteps = 8192

var srgbTables = sync.OnceValues(func() (*[256]float32, *[srgbSteps]byte) {
	var toLinear [256]float32
	var toSRGB [srgbSteps]byte
	for i := range toLinear { // IEC 61966-2-1
		v := float64(i) / 255
		toLinear[i] = float32(v / 12.92)
		if v > 0.04045 {
			toLinear[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	code := 0
	for i := range toSRGB {
		for code < 255 && float32(i)/(srgbSteps-1) > (toLinear[code]+toLinear[code+1])/2 {
			code++
		}
		toSRGB[i] = byte(code)
	}
	return &toLinear, &toSRGB
})
