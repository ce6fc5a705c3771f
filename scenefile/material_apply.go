package scenefile

import (
	"image"
	"image/color"

	"github.com/scarp3d/scarp/material"
)

// setOptions holds the settings that modify a loaded texture set.
type setOptions struct {
	channel, convention, cube string
	detail                    *material.Set
}

var channels = map[string]material.Channel{
	"red": material.ChannelRed, "green": material.ChannelGreen, "blue": material.ChannelBlue, "alpha": material.ChannelAlpha,
}

// mapping returns the value of material.mapping.
func (l *loader) mapping() material.Mapping {
	m := material.New(nil)
	l.given.applyTo("material", &m)
	return m.Mapping
}

// material returns a new material with the main texture set, with defaults that suit terrain.
func (o *materialSources) material() material.Material {
	m := material.New(o.source)
	if o.builtin != nil {
		b := o.builtin()
		m.Color, m.TileSize, m.Relief, m.Variation = b.Color, b.TileSize, b.Relief, b.Variation
	}
	if o.source != nil && o.source.Opacity != nil && isTranslucent(o.source.Opacity, o.source.OpacityChannel) {
		m.Alpha.Mode = material.AlphaBlend
	}
	return m
}

// isTranslucent reports whether over a third of an opacity map is partly transparent. That is true of glass,
// which needs blending, and not of leaves, which can be cut out.
func isTranslucent(img image.Image, channel material.Channel) bool {
	const samples, faint, solid = 64, 0x1800, 0xe800 // samples a side; about 9% and 91% opacity
	bounds, between := img.Bounds(), 0
	for i := range samples * samples {
		at := img.At(bounds.Min.X+i%samples*bounds.Dx()/samples, bounds.Min.Y+i/samples*bounds.Dy()/samples)
		c := color.NRGBA64Model.Convert(at).(color.NRGBA64)
		if value := [...]uint16{c.R, c.R, c.G, c.B, c.A}[channel]; value > faint && value < solid {
			between++
		}
	}
	return 3*between > samples*samples
}

// applyTo gives a material everything that was loaded except the main texture set, to which it applies the options.
func (o *materialSources) applyTo(m *material.Material) {
	m.Textures, m.Function, m.Surface = o.withOptions(m.Textures, o.options), o.function, o.surface
	if o.top != nil {
		forTop := o.options
		forTop.convention = "auto" // material.normal_convention describes only the main set
		m.Top = o.withOptions(o.top, forTop)
	}
}

// withOptions returns a modified copy of a set, since other materials may share the original.
// Materials with the same set and options share the copy.
func (o *materialSources) withOptions(set *material.Set, c setOptions) *material.Set {
	type variant struct {
		*material.Set
		setOptions
	}
	if c.cube == "" && c.detail == nil && (set == nil || c.channel == "auto" && c.convention == "auto") {
		return set
	}
	result, _ := cached(o.loader, variant{set, c}, func() (*material.Set, error) {
		var s material.Set
		if set != nil {
			s = *set
		}
		if channel, chosen := channels[c.channel]; chosen || c.cube != "" {
			s.HeightChannel, s.HeightCube = channel, o.cube
		}
		if c.convention != "auto" {
			s.DirectX = c.convention == "directx"
		}
		if c.detail != nil {
			s.DetailAlbedo, s.DetailNormal = normaliseToGrey(c.detail.Albedo), c.detail.Normal
			if c.detail.DirectX != s.DirectX {
				s.DetailNormal = flipGreen(s.DetailNormal)
			}
		}
		return &s, nil
	})
	return result
}
