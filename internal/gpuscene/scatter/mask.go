package gpuscatter

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/plane"
)

// maxMaskTexels bounds all masks together, at a byte each. Beyond it they are halved.
const maxMaskTexels = 40 << 20

// appendMasks appends each different mask to the set's rows, and returns its first row, width and height.
// A texel's share is its brightest channel as stored, and no more than its alpha.
func (s *Set) appendMasks(sources []Source) map[image.Image][3]uint32 {
	places, texels := map[image.Image][3]uint32{}, 0
	for _, source := range sources {
		if _, known := places[source.Mask]; source.Mask != nil && !known {
			places[source.Mask], texels = [3]uint32{}, texels+source.Mask.Bounds().Dx()*source.Mask.Bounds().Dy()
		}
	}
	for _, source := range sources {
		if source.Mask == nil || places[source.Mask][0] != 0 {
			continue
		}
		shares := sharesOf(source.Mask)
		for left := texels; left > maxMaskTexels; left /= 4 {
			shares = shares.Resized((shares.Width+1)/2, (shares.Height+1)/2)
		}
		first := len(s.Rows)
		s.Rows = append(s.Rows, make([][4]uint32, (len(shares.Values)+15)/16)...)
		bytes := gpu.Bytes(s.Rows[first:])
		for i, share := range shares.Values {
			bytes[i] = byte(share*255 + 0.5)
		}
		places[source.Mask] = [3]uint32{uint32(first), uint32(shares.Width), uint32(shares.Height)}
	}
	return places
}

func sharesOf(mask image.Image) plane.Plane {
	shares := plane.Of(mask, plane.Green)[0]
	switch mask.(type) {
	case *image.Gray, *image.Gray16:
		return shares
	}
	for _, channel := range []int{plane.Red, plane.Blue} {
		for i, value := range plane.Of(mask, channel)[0].Values {
			shares.Values[i] = max(shares.Values[i], value)
		}
	}
	for i, alpha := range plane.Of(mask, plane.Alpha)[0].Values {
		shares.Values[i] = min(shares.Values[i], alpha)
	}
	return shares
}
