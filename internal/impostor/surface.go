package impostor

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// surface samples a material's maps at single texels.
type surface struct {
	*material.Material
	set      material.Set
	sin, cos float64 // of the UVs' rotation

	opacity        image.Image
	opacityChannel int

	// A projected material has the means of its maps everywhere.
	projected                  bool
	meanSide, meanTop          [4]float32
	meanOpacity, meanOcclusion float32
}

func newSurface(m *material.Material, hasUV bool) surface {
	s := surface{Material: m, projected: m.Mapping.Projected() || !hasUV}
	if m.Textures != nil {
		s.set = *m.Textures
	}
	s.sin, s.cos = math.Sincos(vec.Radians(m.UV.Rotation))
	s.opacity, s.opacityChannel = s.set.Albedo, channel(material.ChannelAlpha, material.ChannelAlpha)
	if s.set.Opacity != nil {
		s.opacity, s.opacityChannel = s.set.Opacity, channel(s.set.OpacityChannel, material.ChannelRed)
	}
	if s.projected {
		s.meanSide = meanOf(s.set.Albedo, true)
		s.meanTop = s.meanSide
		if m.Top != nil {
			s.meanTop = meanOf(m.Top.Albedo, true)
		}
		s.meanOpacity = meanOf(s.opacity, false)[s.opacityChannel]
		s.meanOcclusion = meanOf(s.set.Occlusion, false)[channel(s.set.OcclusionChannel, material.ChannelRed)]
	}
	return s
}

// channel returns a channel's index, or that of the usual one.
func channel(c, usual material.Channel) int {
	if c < material.ChannelRed || c > material.ChannelAlpha {
		c = usual
	}
	return int(c - material.ChannelRed)
}

// covers reports whether the surface is present at a point. Partial coverage is dithered, by a threshold from 0 to 1.
func (s *surface) covers(uv [2]float32, vertexAlpha, threshold float32) bool {
	alpha := vertexAlpha * float32(s.Alpha.Opacity)
	if s.projected {
		return alpha*s.meanOpacity > threshold
	}
	alpha *= float32(s.texel(s.opacity, uv)[s.opacityChannel]) / math.MaxUint8
	if s.Alpha.Mode == material.AlphaBlend {
		return alpha > threshold
	}
	return alpha >= float32(s.Alpha.Cutoff)
}

// shade returns the linear albedo and the occlusion at a point.
func (s *surface) shade(uv [2]float32, normal vec.V3) (albedo [4]float32, occlusion float32) {
	albedo, occlusion = s.meanSide, s.meanOcclusion
	if !s.projected {
		albedo = decode(s.texel(s.set.Albedo, uv), true)
		occlusion = float32(s.texel(s.set.Occlusion, uv)[channel(s.set.OcclusionChannel, material.ChannelRed)]) / math.MaxUint8
	} else if normal.Y > max(math.Abs(normal.X), math.Abs(normal.Z)) {
		albedo = s.meanTop
	}
	for c, factor := range s.Color {
		albedo[c] *= float32(factor)
	}
	return albedo, 1 + (occlusion-1)*float32(s.OcclusionStrength)
}

var white = [4]uint8{math.MaxUint8, math.MaxUint8, math.MaxUint8, math.MaxUint8}

// texel returns the texel at a mesh's UV, or white if there is no image.
func (s *surface) texel(img image.Image, uv [2]float32) [4]uint8 {
	if img == nil {
		return white
	}
	bounds := img.Bounds()
	if bounds.Empty() {
		return white
	}
	u, v := s.UV.Scale[0]*float64(uv[0]), s.UV.Scale[1]*float64(uv[1])
	u, v = s.UV.Offset[0]+s.cos*u+s.sin*v, s.UV.Offset[1]-s.sin*u+s.cos*v
	return texelAt(img, bounds.Min.X+wrap(u, bounds.Dx(), s.UV.WrapU), bounds.Min.Y+wrap(v, bounds.Dy(), s.UV.WrapV))
}

func wrap(u float64, size int, mode material.Wrap) int {
	if u < 0 || u >= 1 {
		switch mode {
		case material.Clamp:
			u = min(u, 1)
		case material.Mirror:
			u = 1 - math.Abs(u-2*math.Floor(u/2)-1)
		default:
			u -= math.Floor(u)
		}
	}
	return min(max(int(u*float64(size)), 0), size-1)
}

// texelAt is not premultiplied by alpha.
func texelAt(img image.Image, x, y int) [4]uint8 {
	switch img := img.(type) {
	case *image.NRGBA:
		return [4]uint8(img.Pix[img.PixOffset(x, y):])
	case *image.Gray:
		grey := img.Pix[img.PixOffset(x, y)]
		return [4]uint8{grey, grey, grey, math.MaxUint8}
	}
	c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
	return [4]uint8{c.R, c.G, c.B, c.A}
}

var linearOfSRGB = sync.OnceValue(func() *[256]float32 {
	var table [256]float32
	for i := range table {
		table[i] = float32(srgb.Decode(float64(i) / math.MaxUint8))
	}
	return &table
})

func decode(texel [4]uint8, isSRGB bool) (linear [4]float32) {
	table := linearOfSRGB()
	for c, code := range texel {
		linear[c] = float32(code) / math.MaxUint8
		if isSRGB && c < 3 {
			linear[c] = table[code]
		}
	}
	return linear
}

// meanOf estimates an image's linear mean, from the R2 sequence of points (Roberts 2018). It is white if there is no image.
func meanOf(img image.Image, isSRGB bool) (mean [4]float32) {
	if img == nil || img.Bounds().Empty() {
		return decode(white, false)
	}
	const samples = 1024
	bounds := img.Bounds()
	for i := range samples {
		x, y := wrap(float64(i)*r2X, bounds.Dx(), material.Repeat), wrap(float64(i)*r2Y, bounds.Dy(), material.Repeat)
		for c, value := range decode(texelAt(img, bounds.Min.X+x, bounds.Min.Y+y), isSRGB) {
			mean[c] += value / samples
		}
	}
	return mean
}

// The steps of the R2 sequence: the first two powers of the reciprocal of the plastic number.
const r2X, r2Y = 0.7548776662466927, 0.5698402909980532
