package inspector

import (
	"image"
	"image/color"

	"github.com/scarp3d/scarp/material"
)

// Thumbnail is a small picture of one of a material's maps.
type Thumbnail struct {
	Role  string      `json:"role"`
	ID    int         `json:"id"` // the same for the same pixels
	Image *image.RGBA `json:"-"`
}

// ThumbnailSide is the width and the height of a thumbnail, in pixels.
const ThumbnailSide = 64

// thumbnailCache keeps the thumbnails of the texture sets in use.
type thumbnailCache struct {
	old, used map[*material.Set][]Thumbnail
	count     int // IDs given out so far
}

func (t *thumbnailCache) of(set *material.Set) []Thumbnail {
	if set == nil {
		return nil
	}
	if t.used == nil {
		t.used = map[*material.Set][]Thumbnail{}
	}
	if t.used[set] == nil {
		t.used[set] = t.old[set]
	}
	if t.used[set] != nil {
		return t.used[set]
	}
	const all = material.ChannelAuto
	or := func(given, usual material.Channel) material.Channel {
		if given == material.ChannelAuto {
			return usual
		}
		return given
	}
	for _, m := range []struct {
		role    string
		image   image.Image
		channel material.Channel
	}{
		{"albedo", set.Albedo, all}, {"normal", set.Normal, all}, {"height", set.Height, or(set.HeightChannel, material.ChannelGreen)},
		{"roughness", set.Roughness, or(set.RoughnessChannel, material.ChannelGreen)},
		{"occlusion", set.Occlusion, or(set.OcclusionChannel, material.ChannelRed)},
		{"metallic", set.Metallic, or(set.MetallicChannel, material.ChannelBlue)},
		{"emission", set.Emission, all}, {"opacity", set.Opacity, or(set.OpacityChannel, material.ChannelRed)},
	} {
		if m.image != nil {
			t.count++
			t.used[set] = append(t.used[set], Thumbnail{m.role, t.count, downsample(m.image, m.channel)})
		}
	}
	return t.used[set]
}

// sweep forgets the sets that were not asked for since the last sweep.
func (t *thumbnailCache) sweep() { t.old, t.used = t.used, nil }

// downsample averages 3x3 point samples for each pixel, so that its time does not grow with the map's size. A single channel is shown as grey.
func downsample(from image.Image, channel material.Channel) *image.RGBA {
	const across = 3
	const samples = ThumbnailSide * across
	out, bounds := image.NewRGBA(image.Rect(0, 0, ThumbnailSide, ThumbnailSide)), from.Bounds()
	for pixel := range ThumbnailSide * ThumbnailSide {
		if pixel > 0 && bounds.Dx()*bounds.Dy() == 1 { // as a draft's maps are
			copy(out.Pix[4*pixel:], out.Pix[:4])
			continue
		}
		var sum [4]int
		for i := range across * across {
			x, y := pixel%ThumbnailSide*across+i%across, pixel/ThumbnailSide*across+i/across
			c := color.NRGBAModel.Convert(from.At(bounds.Min.X+x*bounds.Dx()/samples, bounds.Min.Y+y*bounds.Dy()/samples)).(color.NRGBA)
			sum = [4]int{sum[0] + int(c.R), sum[1] + int(c.G), sum[2] + int(c.B), sum[3] + int(c.A)}
		}
		if channel != material.ChannelAuto {
			grey := sum[channel-material.ChannelRed]
			sum = [4]int{grey, grey, grey}
		}
		copy(out.Pix[4*pixel:], []byte{byte(sum[0] / across / across), byte(sum[1] / across / across), byte(sum[2] / across / across), 255})
	}
	return out
}
