package export

import (
	"image"

	"github.com/scarp3d/scarp/internal/plane"
	"github.com/scarp3d/scarp/material"
)

// role is one of the images that glTF has for a texture set.
type role int

const (
	albedoImage role = iota
	normalImage      // green up
	packedImage      // occlusion, roughness and metallic
)

type imageKey struct {
	set  *material.Set
	role role
}

func (k imageKey) image() image.Image {
	set := k.set
	switch k.role {
	case albedoImage:
		return merge(plane.Of(set.Albedo, plane.Red, plane.Green, plane.Blue)...)
	case normalImage:
		planes := plane.Of(set.Normal, plane.Red, plane.Green, plane.Blue)
		if set.DirectX {
			for i, green := range planes[1].Values {
				planes[1].Values[i] = 1 - green
			}
		}
		return merge(planes...)
	}
	return merge(channel(set.Occlusion, plane.Red), channel(set.Roughness, plane.Green), channel(set.Metallic, plane.Blue))
}

// channel returns one channel of a map. An absent map is 1.
func channel(img image.Image, which int) plane.Plane {
	if img == nil || img.Bounds().Empty() {
		return plane.Filled(1)
	}
	return plane.Of(img, which)[0]
}

func mean(img image.Image, which int) (sum float64) {
	values := channel(img, which).Values
	for _, value := range values {
		sum += float64(value)
	}
	return sum / float64(len(values))
}

// merge makes an opaque 8-bit image of red, green and blue, at the size of the largest.
func merge(planes ...plane.Plane) image.Image {
	width, height := 1, 1
	for _, p := range planes {
		width, height = max(width, p.Width), max(height, p.Height)
	}
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for c, p := range append(planes, plane.Filled(1)) {
		for i, value := range p.Resized(width, height).Values {
			img.Pix[4*i+c] = byte(value*255 + 0.5)
		}
	}
	return img
}
