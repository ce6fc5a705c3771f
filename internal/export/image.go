package export

import (
	"image"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/material"
)

// imageKind is one of the images that glTF has for a texture set.
type imageKind int

const (
	albedoImage imageKind = iota
	albedoAndAlphaImage
	emissionImage
	normalImage // green up
	packedImage // occlusion, roughness and metallic
)

// imageKey identifies a converted image, so that materials with one texture set share it.
type imageKey struct {
	set  *material.Set
	kind imageKind
}

func (k imageKey) image() image.Image {
	set := k.set
	switch k.kind {
	case albedoImage:
		return merge(colorPlanes(set.Albedo)...)
	case albedoAndAlphaImage:
		alpha := channel(set.Albedo, plane.Alpha)
		if set.Opacity != nil {
			alpha = channelOr(set.Opacity, set.OpacityChannel, plane.Red)
		}
		return merge(append(colorPlanes(set.Albedo), alpha)...)
	case emissionImage:
		return merge(colorPlanes(set.Emission)...)
	case normalImage:
		planes := colorPlanes(set.Normal)
		if set.DirectX {
			invert(planes[1])
		}
		return merge(planes...)
	}
	return merge(packedPlanes(set)...)
}

// packedPlanes returns occlusion, roughness and metallic.
func packedPlanes(set *material.Set) []plane.Plane {
	roughness := channelOr(set.Roughness, set.RoughnessChannel, plane.Green)
	if set.Smoothness && set.Roughness != nil {
		invert(roughness)
	}
	return []plane.Plane{channelOr(set.Occlusion, set.OcclusionChannel, plane.Red), roughness, channelOr(set.Metallic, set.MetallicChannel, plane.Blue)}
}

func invert(p plane.Plane) {
	for i, value := range p.Values {
		p.Values[i] = 1 - value
	}
}

// colorPlanes returns a map's red, green and blue. An absent map is white.
func colorPlanes(img image.Image) []plane.Plane {
	if img == nil || img.Bounds().Empty() {
		return []plane.Plane{plane.Filled(1), plane.Filled(1), plane.Filled(1)}
	}
	return plane.Of(img, plane.Red, plane.Green, plane.Blue)
}

// channelOr returns the channel of a map that a texture set names, or a default one if it names none.
func channelOr(img image.Image, c material.Channel, fallback int) plane.Plane {
	if c < material.ChannelRed || c > material.ChannelAlpha {
		return channel(img, fallback)
	}
	return channel(img, plane.Red+int(c-material.ChannelRed))
}

// channel returns one channel of a map. An absent map is 1.
func channel(img image.Image, which int) plane.Plane {
	if img == nil || img.Bounds().Empty() {
		return plane.Filled(1)
	}
	return plane.Of(img, which)[0]
}

func mean(p plane.Plane) (sum float64) {
	for _, value := range p.Values {
		sum += float64(value)
	}
	return sum / float64(len(p.Values))
}

// meanLinear returns the mean of a channel of an sRGB map in linear light, taking the curve to be a plain gamma.
func meanLinear(img image.Image, which int) float64 {
	const gamma = 2.2
	p := channel(img, which)
	for i, value := range p.Values {
		p.Values[i] = math32.Pow(value, gamma)
	}
	return mean(p)
}

// merge makes an 8-bit image of red, green, blue and perhaps alpha, at the size of the largest.
func merge(planes ...plane.Plane) image.Image {
	width, height := 1, 1
	for _, p := range planes {
		width, height = max(width, p.Width), max(height, p.Height)
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for c, p := range append(planes, plane.Filled(1))[:4] {
		for i, value := range p.Resized(width, height).Values {
			img.Pix[4*i+c] = byte(value*255 + 0.5)
		}
	}
	return img
}
