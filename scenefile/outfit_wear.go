package scenefile

import (
	"image"
	"image/color"

	"github.com/scarp3d/scarp/material"
)

// changes are the settings that alter a set.
type changes struct {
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

// material returns the material that the source makes, with defaults that suit terrain.
func (o *outfit) material() material.Material {
	m := material.New(o.source)
	if o.builtin != nil {
		b := o.builtin()
		m.Color, m.TileSize, m.Relief, m.Variation = b.Color, b.TileSize, b.Relief, b.Variation
	}
	if o.source != nil && o.source.Opacity != nil && isVeil(o.source.Opacity, o.source.OpacityChannel) {
		m.Alpha.Mode = material.AlphaBlend
	}
	return m
}

// isVeil reports whether a third of an opacity map is neither clear nor solid, as that of glass is, and that of leaves is not.
func isVeil(img image.Image, channel material.Channel) bool {
	const samples, faint, solid = 64, 0x1800, 0xe800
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

// putOn gives a material all of the outfit but the source.
func (o *outfit) putOn(m *material.Material) {
	m.Textures, m.Function, m.Surface = o.alter(m.Textures, o.changes), o.function, o.surface
	if o.top != nil {
		forTop := o.changes
		forTop.convention = "auto" // the setting corrects the source
		m.Top = o.alter(o.top, forTop)
	}
}

// alter copies a set in order to change it, since others may share it. Those that share a change still share the set.
func (o *outfit) alter(set *material.Set, c changes) *material.Set {
	type alteration struct {
		*material.Set
		changes
	}
	if c.cube == "" && c.detail == nil && (set == nil || c.channel == "auto" && c.convention == "auto") {
		return set
	}
	altered, _ := cached(o.loader, alteration{set, c}, func() (*material.Set, error) {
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
			s.DetailAlbedo, s.DetailNormal = aboutGrey(c.detail.Albedo), c.detail.Normal
			if c.detail.DirectX != s.DirectX {
				s.DetailNormal = flipGreen(s.DetailNormal)
			}
		}
		return &s, nil
	})
	return altered
}
