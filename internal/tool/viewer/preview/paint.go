package preview

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/heightfield/placement"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

// paint gives a terrain's colours. It follows the renderer's layers and overlays, without their noise and their textures.
type paint struct {
	*lattice
	layers       []terrain.Layer
	colors       []vec.V3 // the mean of each layer
	heightBorder float64  // the width of a border between altitudes, in metres before exaggeration
	drape        placement.Placement
}

func newPaint(l *lattice) *paint {
	const heightBorder = 0.08 // of the range of heights
	low, high := l.Altitudes()
	p := &paint{lattice: l, layers: l.Layers, heightBorder: max(heightBorder*(high-low)/l.exaggeration(), 1e-6)}
	if len(p.layers) == 0 {
		p.layers = l.NaturalLayers()
	}
	for i := range p.layers {
		p.colors = append(p.colors, meanAlbedo(&p.layers[i].Material))
	}
	if drape := l.Overlay.Drape; drape.Image != nil {
		img := placement.Raster{Size: drape.Image.Bounds().Size(), Georeference: drape.Georeference}
		p.drape, _ = placement.Drape(img, placement.Raster{Size: l.grid, Georeference: l.Georeference}) // the terrain is valid
	}
	return p
}

// at returns the albedo of dry ground at a sample, given its height in the world and its slope as rise over run.
func (p *paint) at(sample image.Point, height, slope float64) vec.V3 {
	height /= p.exaggeration()
	albedo, degrees := p.colors[0], math.Atan(slope)*180/math.Pi
	for i := 1; i < len(p.layers); i++ {
		albedo = mix(albedo, p.colors[i], p.coverage(&p.layers[i], height, degrees))
	}
	albedo = p.splatted(albedo, sample)
	if tint := p.Overlay.Tint; len(tint.Stops) > 0 {
		albedo = mix(tintAt(tint.Stops, height), albedo, tint.Fade)
	}
	return p.draped(albedo, sample)
}

// coverage returns how well the ground meets a layer's rules, from 0 to 1.
func (p *paint) coverage(layer *terrain.Layer, height, degrees float64) float64 {
	const slopeBorder = 10 // degrees
	inside := func(distance, border float64) float64 { return saturate(0.5 + distance/border) }
	coverage := cmp.Or(layer.Noise.Cover, 1)
	if layer.Slope[0] > 0 {
		coverage *= inside(degrees-layer.Slope[0], slopeBorder)
	}
	if layer.Slope[1] > 0 {
		coverage *= inside(layer.Slope[1]-degrees, slopeBorder)
	}
	if layer.Altitude != [2]float64{} {
		coverage *= inside(height-layer.Altitude[0], p.heightBorder) * inside(layer.Altitude[1]-height, p.heightBorder)
	}
	return coverage
}

// splatted blends in the layers that the splat maps' red, green and blue weight.
func (p *paint) splatted(albedo vec.V3, sample image.Point) vec.V3 {
	var sum vec.V3
	var total float64
	for i, splat := range p.Overlay.Splats {
		if splat == nil {
			continue
		}
		c := texelAt(splat, float64(sample.X)/float64(p.grid.X), float64(sample.Y)/float64(p.grid.Y))
		for channel, weight := range [3]uint8{c.R, c.G, c.B} {
			if layer := 4*i + channel; layer < len(p.colors) {
				share := float64(weight) / math.MaxUint8
				sum, total = sum.Add(p.colors[layer].Scale(share)), total+share
			}
		}
	}
	if total > 1 {
		return sum.Scale(1 / total)
	}
	return sum.Add(albedo.Scale(1 - total))
}

func tintAt(stops []terrain.Stop, height float64) vec.V3 {
	tint := vec.Of(stops[0].Color)
	for i, above := range stops[1:] {
		if below := stops[i].Height; height > below {
			tint = mix(tint, vec.Of(above.Color), saturate((height-below)/(above.Height-below)))
		}
	}
	return tint
}

func (p *paint) draped(albedo vec.V3, sample image.Point) vec.V3 {
	drape, w := p.Overlay.Drape, p.drape.Window
	if drape.Image == nil {
		return albedo
	}
	u, v := (float64(sample.X)+0.5-w.Min[0])/(w.Max[0]-w.Min[0]), (float64(sample.Y)+0.5-w.Min[1])/(w.Max[1]-w.Min[1])
	if p.drape.ToImage != nil {
		u, v = p.drape.ToImage(u, v)
	}
	if !(u >= 0 && v >= 0 && u <= 1 && v <= 1) {
		return albedo
	}
	c := texelAt(drape.Image, u, v)
	return mix(albedo, linear(c), float64(c.A)/math.MaxUint8*(1-drape.Fade))
}

// water returns the height and the albedo of the water over ground at some height in the world, if there is any.
func (p *paint) water(height float64) (surface float64, albedo vec.V3, wet bool) {
	water := p.Overlay.Water
	albedo = vec.Of(cmp.Or(water.Color, [3]float64{0.02, 0.06, 0.11})) // dark blue, with some of the sky in it
	if water.Shown {
		surface = water.Level * p.exaggeration()
		return surface, albedo, height <= surface
	}
	return height, albedo, p.Overlay.Sea && height <= 0
}

// meanAlbedo estimates a material's mean colour from a few of its texels.
func meanAlbedo(m *material.Material) vec.V3 {
	const across = 8
	if m.Textures == nil || m.Textures.Albedo == nil {
		return vec.Of(m.Color)
	}
	var sum vec.V3
	for i := range across * across {
		sum = sum.Add(linear(texelAt(m.Textures.Albedo, (float64(i%across)+0.5)/across, (float64(i/across)+0.5)/across)))
	}
	return times(sum, vec.Of(m.Color)).Scale(1.0 / (across * across))
}

// texelAt returns the texel at coordinates from 0 to 1.
func texelAt(img image.Image, u, v float64) color.NRGBA {
	b := img.Bounds()
	x, y := min(int(u*float64(b.Dx())), b.Dx()-1), min(int(v*float64(b.Dy())), b.Dy()-1)
	return color.NRGBAModel.Convert(img.At(b.Min.X+x, b.Min.Y+y)).(color.NRGBA)
}

func linear(c color.NRGBA) vec.V3 {
	decode := func(encoded uint8) float64 { return srgb.Decode(float64(encoded) / math.MaxUint8) }
	return vec.V3{X: decode(c.R), Y: decode(c.G), Z: decode(c.B)}
}

func times(a, b vec.V3) vec.V3 { return vec.V3{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

func mix(a, b vec.V3, t float64) vec.V3 { return a.Add(b.Sub(a).Scale(t)) }

// saturate clamps to 0..1. In WebAssembly the built-in min and max of floats are calls, and far slower.
func saturate(x float64) float64 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}
