package export

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/material"
)

// role is one of the images that glTF has for a texture set.
type role int

const (
	albedoImage role = iota
	albedoAndAlphaImage
	emissionImage
	normalImage // green up
	packedImage // occlusion, roughness and metallic
)

type imageKey struct {
	set  *material.Set
	role role
}

func (k imageKey) image() image.Image {
	set := k.set
	switch k.role {
	case albedoImage:
		return merge(colours(set.Albedo)...)
	case albedoAndAlphaImage:
		alpha := channel(set.Albedo, plane.Alpha)
		if set.Opacity != nil {
			alpha = chosen(set.Opacity, set.OpacityChannel, plane.Red)
		}
		return merge(append(colours(set.Albedo), alpha)...)
	case emissionImage:
		return merge(colours(set.Emission)...)
	case normalImage:
		planes := colours(set.Normal)
		if set.DirectX {
			invert(planes[1])
		}
		return merge(planes...)
	}
	return merge(packedPlanes(set)...)
}

// packedPlanes returns occlusion, roughness and metallic.
func packedPlanes(set *material.Set) []plane.Plane {
	roughness := chosen(set.Roughness, set.RoughnessChannel, plane.Green)
	if set.Smoothness && set.Roughness != nil {
		invert(roughness)
	}
	return []plane.Plane{chosen(set.Occlusion, set.OcclusionChannel, plane.Red), roughness, chosen(set.Metallic, set.MetallicChannel, plane.Blue)}
}

func invert(p plane.Plane) {
	for i, value := range p.Values {
		p.Values[i] = 1 - value
	}
}

func colours(img image.Image) []plane.Plane {
	if img == nil || img.Bounds().Empty() {
		return []plane.Plane{plane.Filled(1), plane.Filled(1), plane.Filled(1)}
	}
	return plane.Of(img, plane.Red, plane.Green, plane.Blue)
}

func chosen(img image.Image, c material.Channel, usual int) plane.Plane {
	if c < material.ChannelRed || c > material.ChannelAlpha {
		return channel(img, usual)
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

// meanLight returns about the mean of a channel of an sRGB map, in linear light.
func meanLight(img image.Image, which int) float64 {
	const gamma = 2.2
	p := channel(img, which)
	for i, value := range p.Values {
		p.Values[i] = float32(math.Pow(float64(value), gamma))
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
