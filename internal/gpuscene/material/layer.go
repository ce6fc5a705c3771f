package gpumaterial

import (
	"cmp"
	"image"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// layer identifies the contents of one place in the colour and data arrays: a group of a set's maps, or a surface function's texture.
type layer struct {
	set     *material.Set // or nil, for a texture
	group   mapGroup
	texture material.Texture
}

// mapGroup is the maps that are packed into one layer. Each comment lists the colour array's channels, and then the data array's.
type mapGroup int

const (
	mainMaps   mapGroup = iota // albedo and metallic; normal x and y, occlusion and roughness
	extraMaps                  // emission and opacity; the detail mask, and the coverage at three cutoffs
	detailMaps                 // detail albedo; detail normal x and y
)

// images returns the images that the layer is made from.
func (l layer) images(opacityRead bool) []image.Image {
	s := l.set
	switch {
	case s == nil:
		return nonEmpty(l.texture.Image)
	case l.group == extraMaps && opacityRead:
		return nonEmpty(s.Emission, s.DetailMask, cmp.Or(s.Opacity, s.Albedo))
	case l.group == extraMaps:
		return nonEmpty(s.Emission, s.DetailMask)
	case l.group == detailMaps:
		return nonEmpty(s.DetailAlbedo, s.DetailNormal)
	default:
		return nonEmpty(s.Albedo, s.Normal, s.Occlusion, s.Roughness, s.Metallic)
	}
}

// size returns the greatest width and height of the layer's images.
func (l layer) size(opacityRead bool) image.Point {
	size := image.Pt(1, 1)
	for _, img := range l.images(opacityRead) {
		size = image.Pt(max(size.X, img.Bounds().Dx()), max(size.Y, img.Bounds().Dy()))
	}
	return size
}

// channels passes on the layer's four channels of colour, in linear light, and then its four of data. Each has its image's size,
// or is one texel if there is no image. They come a few at a time, since each takes four bytes a texel.
func (l layer) channels(opacityRead bool, next func(...plane.Plane)) {
	s, img, one := l.set, l.texture.Image, plane.Filled(1)
	switch {
	case s == nil && l.texture.Linear:
		next(one, one, one, one)
		next(channelsOr(img, 1, plane.Red, plane.Green, plane.Blue, plane.Alpha)...)
	case s == nil:
		next(linearColor(img, 1)...)
		next(channelsOr(img, 1, plane.Alpha)[0], one, one, one, one)
	case l.group == extraMaps:
		next(linearColor(s.Emission, 1)...)
		opacity := one
		if opacityRead {
			opacity = opacityOf(s)
		}
		next(opacity, channelsOr(s.DetailMask, 1, plane.Red)[0])
		for _, cutoff := range coverageCutoffs {
			next(coverageOf(opacity, cutoff))
		}
	case l.group == detailMaps:
		next(linearColor(s.DetailAlbedo, neutral)...)
		next(one)
		next(append(normalXY(s, s.DetailNormal), one, one)...)
	default:
		next(linearColor(s.Albedo, 1)...)
		next(channelsOr(s.Metallic, 1, channelOr(s.MetallicChannel, plane.Blue))...)
		next(normalXY(s, s.Normal)...)
		next(channelsOr(s.Occlusion, 1, channelOr(s.OcclusionChannel, plane.Red))...)
		roughness := channelsOr(s.Roughness, 1, channelOr(s.RoughnessChannel, plane.Green))
		if s.Smoothness && s.Roughness != nil {
			mapValues(roughness[0], func(v float32) float32 { return 1 - v })
		}
		next(roughness...)
	}
}

// channelsOr returns some channels of an image, or a constant for each if there is no image.
func channelsOr(img image.Image, fallback float32, channels ...int) []plane.Plane {
	if img != nil && !img.Bounds().Empty() {
		return plane.Of(img, channels...)
	}
	planes := make([]plane.Plane, len(channels))
	for i := range planes {
		planes[i] = plane.Filled(fallback)
	}
	return planes
}

// channelOr returns a channel as package plane numbers it, or a fallback if it is not set.
func channelOr(c material.Channel, fallback int) int {
	if c < material.ChannelRed || c > material.ChannelAlpha {
		return fallback
	}
	return plane.Red + int(c-material.ChannelRed)
}

// mapValues replaces each value of a plane with f of it.
func mapValues(p plane.Plane, f func(float32) float32) {
	for i, value := range p.Values {
		p.Values[i] = f(value)
	}
}

// linearColor returns an sRGB image's red, green and blue in linear light, not premultiplied by alpha.
func linearColor(img image.Image, fallback float32) []plane.Plane {
	color := channelsOr(img, fallback, plane.Red, plane.Green, plane.Blue)
	if premultiplied, ok := img.(*image.RGBA); ok && !premultiplied.Opaque() {
		for i, alpha := range plane.Of(img, plane.Alpha)[0].Values {
			for _, p := range color {
				p.Values[i] = min(p.Values[i]/max(alpha, 1.0/255), 1)
			}
		}
	}
	toLinear, _ := srgbTables()
	for _, p := range color {
		parallel.Yield()
		for i, value := range p.Values {
			p.Values[i] = toLinear[uint8(value*255+0.5)]
		}
	}
	return color
}

// neutral is the value that changes nothing, in a normal map's x and y and in a detail albedo.
const neutral = 128.0 / 255

// normalXY returns the red and green of one of a set's normal maps, in OpenGL's convention.
func normalXY(s *material.Set, normal image.Image) []plane.Plane {
	planes := channelsOr(normal, neutral, plane.Red, plane.Green)
	if s.DirectX {
		mapValues(planes[1], func(v float32) float32 { return min(2*neutral-v, 1) })
	}
	return planes
}

func opacityOf(s *material.Set) plane.Plane {
	if s.Opacity != nil {
		return channelsOr(s.Opacity, 1, channelOr(s.OpacityChannel, plane.Red))[0]
	}
	return channelsOr(s.Albedo, 1, plane.Alpha)[0]
}
