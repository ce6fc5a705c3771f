package scenefile

import (
	"fmt"
	"image"
	"os"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// outfit is the files that the material settings name.
type outfit struct {
	source, top *material.Set
	cube        [6]image.Image
	function    *wgsl.File
	channel     string
	altered     map[*material.Set]*material.Set // so that materials which shared a set still do
}

var channels = map[string]material.Channel{
	"red": material.ChannelRed, "green": material.ChannelGreen, "blue": material.ChannelBlue, "alpha": material.ChannelAlpha,
}

func (l *loader) outfit() (o *outfit, err error) {
	if l.CubeMap != "" && l.Function != "" {
		return nil, settingErrorf("material.cube_map and material.function both give heights; choose one")
	}
	o = &outfit{channel: l.HeightChannel, altered: map[*material.Set]*material.Set{}}
	if l.Source != "" {
		if o.source, err = material.Open(l.Source); err != nil {
			return nil, err
		}
	}
	if l.Top != "" {
		if o.top, err = material.Open(l.Top); err != nil {
			return nil, err
		}
	}
	if l.CubeMap != "" {
		if o.cube, err = material.ReadCube(os.DirFS(l.CubeMap)); err != nil {
			return nil, fmt.Errorf("%s: %w", l.CubeMap, err)
		}
	}
	if l.Function != "" {
		text, err := os.ReadFile(l.Function)
		if err != nil {
			return nil, err
		}
		o.function = &wgsl.File{Path: l.Function, Text: string(text)}
	}
	return o, nil
}

// mapping returns the value of material.mapping.
func (l *loader) mapping() material.Mapping {
	m := material.New(nil)
	l.given.applyTo("material", &m)
	return m.Mapping
}

// material returns the material that the source makes, with defaults that suit terrain.
func (o *outfit) material() material.Material { return material.New(o.source) }

// putOn gives a material all of the outfit but the source.
func (o *outfit) putOn(m *material.Material) {
	m.Textures, m.Function = o.alter(m.Textures), o.function
	if o.top != nil {
		m.Top = o.alter(o.top)
	}
}

// alter copies a set in order to change it, since the built-in ones belong to the whole program.
func (o *outfit) alter(set *material.Set) *material.Set {
	channel, chosen := channels[o.channel]
	if o.cube[0] == nil && (set == nil || !chosen) {
		return set
	}
	if o.altered[set] == nil {
		var altered material.Set
		if set != nil {
			altered = *set
		}
		altered.HeightChannel, altered.HeightCube = channel, o.cube
		o.altered[set] = &altered
	}
	return o.altered[set]
}
