package gpumaterial

import (
	"image"
	"slices"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/material"
)

// layer is what one layer of the palette's colour and data arrays holds: a part of a set, or a surface function's texture.
type layer struct {
	set     *material.Set
	part    part
	texture material.Texture
}

type part int

const (
	mainMaps   part = iota // albedo and metallic; normal x and y, occlusion and roughness
	extraMaps              // emission and opacity; the detail mask
	detailMaps             // detail albedo; detail normal x and y
)

func present(images ...image.Image) []image.Image {
	return slices.DeleteFunc(images, func(img image.Image) bool { return img == nil || img.Bounds().Empty() })
}

func (l layer) images() []image.Image {
	switch s := l.set; {
	case s == nil:
		return present(l.texture.Image)
	case l.part == extraMaps:
		return present(s.Emission, s.Opacity, s.DetailMask, s.Albedo)
	case l.part == detailMaps:
		return present(s.DetailAlbedo, s.DetailNormal)
	default:
		return present(s.Albedo, s.Normal, s.Occlusion, s.Roughness, s.Metallic)
	}
}

// aspectOf returns the width of a repeat over its height.
func aspectOf(s *material.Set) float64 {
	if s != nil {
		for _, img := range present(s.Albedo, s.Height, s.Normal, s.Occlusion, s.Roughness, s.Metallic, s.Emission, s.Opacity) {
			return float64(img.Bounds().Dx()) / float64(img.Bounds().Dy())
		}
	}
	return 1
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

// channelOr returns the channel as package plane numbers them.
func channelOr(c material.Channel, usual int) int {
	if c < material.ChannelRed || c > material.ChannelAlpha {
		return usual
	}
	return plane.Red + int(c-material.ChannelRed)
}

func apply(p plane.Plane, f func(float32) float32) {
	for i, value := range p.Values {
		p.Values[i] = f(value)
	}
}

// linearColour returns an sRGB image's red, green and blue in linear light, and not multiplied by alpha.
func linearColour(img image.Image, unset float32) []plane.Plane {
	colour := channelsOr(img, unset, plane.Red, plane.Green, plane.Blue)
	if premultiplied, ok := img.(*image.RGBA); ok && !premultiplied.Opaque() {
		for i, alpha := range plane.Of(img, plane.Alpha)[0].Values {
			for _, p := range colour {
				p.Values[i] = min(p.Values[i]/max(alpha, 1.0/255), 1)
			}
		}
	}
	toLinear, _ := srgbTables()
	for _, p := range colour {
		apply(p, func(v float32) float32 { return toLinear[int(v*255+0.5)] })
	}
	return colour
}

// neutral is a normal map's zero, and the grey of a detail albedo that changes nothing: 128 of 255.
const neutral = 128.0 / 255

func tiltsOf(s *material.Set, normal image.Image) []plane.Plane {
	planes := channelsOr(normal, neutral, plane.Red, plane.Green)
	if s.DirectX {
		apply(planes[1], func(v float32) float32 { return min(2*neutral-v, 1) })
	}
	return planes
}

func opacityOf(s *material.Set) []plane.Plane {
	if s.Opacity != nil {
		return channelsOr(s.Opacity, 1, channelOr(s.OpacityChannel, plane.Red))
	}
	return channelsOr(s.Albedo, 1, plane.Alpha)
}

// planes returns the layer's four channels of colour, in linear light, and then its four of data.
func (l layer) planes() []plane.Plane {
	ones := func(n int) []plane.Plane { return slices.Repeat([]plane.Plane{plane.Filled(1)}, n) }
	switch s, img := l.set, l.texture.Image; {
	case s == nil && l.texture.Linear:
		return append(ones(4), channelsOr(img, 1, plane.Red, plane.Green, plane.Blue, plane.Alpha)...)
	case s == nil:
		return slices.Concat(linearColour(img, 1), channelsOr(img, 1, plane.Alpha), ones(4))
	case l.part == extraMaps:
		return slices.Concat(linearColour(s.Emission, 1), opacityOf(s), channelsOr(s.DetailMask, 1, plane.Red), ones(3))
	case l.part == detailMaps:
		return slices.Concat(linearColour(s.DetailAlbedo, neutral), ones(1), tiltsOf(s, s.DetailNormal), ones(2))
	default:
		roughness := channelsOr(s.Roughness, 1, channelOr(s.RoughnessChannel, plane.Green))
		if s.Smoothness && s.Roughness != nil {
			apply(roughness[0], func(v float32) float32 { return 1 - v })
		}
		return slices.Concat(linearColour(s.Albedo, 1), channelsOr(s.Metallic, 1, channelOr(s.MetallicChannel, plane.Blue)),
			tiltsOf(s, s.Normal), channelsOr(s.Occlusion, 1, channelOr(s.OcclusionChannel, plane.Red)), roughness)
	}
}

// texels is a layer as the GPU holds it, mip by mip.
type texels struct{ colour, data [][]byte }

// texels filters the layer's mips. If it is `seeThrough`, the albedo where nothing shows has next to no say in them,
// or a leaf would take on the colour of its background from afar.
func (l layer) texels(side int, seeThrough bool) (out texels) {
	planes, weight := l.planes(), plane.Filled(1)
	resize := func(p plane.Plane, size int) plane.Plane {
		if len(p.Values) == 1 {
			return p
		}
		return p.Resized(size, size)
	}
	if seeThrough {
		weight = opacityOf(l.set)[0].Resized(side, side)
		apply(weight, func(alpha float32) float32 { return alpha + 1e-3 })
		for c := range 3 {
			planes[c] = planes[c].Resized(side, side)
			for i, w := range weight.Values {
				planes[c].Values[i] *= w
			}
		}
	}
	_, toSRGB := srgbTables()
	for size := side; size >= 1; size /= 2 {
		mips := [2][]byte{make([]byte, 4*size*size), make([]byte, 4*size*size)}
		weight = resize(weight, size)
		for c := range planes {
			planes[c] = resize(planes[c], size)
			values, bytes := planes[c].Values, mips[c/4][c%4:]
			every, everyWeight := len(values)-1, len(weight.Values)-1 // masks: a plane has one texel, or a power of two
			for i := range size * size {
				if value := values[i&every]; c < 3 {
					bytes[4*i] = toSRGB[int(min(value/weight.Values[i&everyWeight], 1)*(srgbSteps-1)+0.5)]
				} else {
					bytes[4*i] = byte(value*255 + 0.5)
				}
			}
		}
		out.colour, out.data = append(out.colour, mips[0]), append(out.data, mips[1])
	}
	return out
}

// srgbSteps is enough linear steps for every 8-bit sRGB value to survive the round trip.
const srgbSteps = 8192

var srgbTables = sync.OnceValues(func() (*[256]float32, *[srgbSteps]byte) {
	var toLinear [256]float32
	var toSRGB [srgbSteps]byte
	for i := range toLinear {
		toLinear[i] = float32(srgb.Decode(float64(i) / 255))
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
