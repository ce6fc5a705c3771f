package bake

import "github.com/scarp3d/scarp/internal/settings"

// Options trade time for quality. Start from [DefaultOptions].
type Options struct {
	// Resolution gives the objects together about Resolution x Resolution texels, and the terrain as many again.
	Resolution int `key:"resolution" range:"8,1900"`
	// TexelSize, if above 0, is the width of the objects' texels in metres, whatever the resolution.
	TexelSize float64 `key:"texel-size" range:"0,1000000"`
	// Samples is the minimum number of rays from a texel, rounded up to a multiple of 16.
	// The noisiest texels get up to eight times as many.
	Samples int `key:"samples" range:"1,8192"`
	// Bounces is the maximum number of times that light bounces. With 0 the lightmap holds only the sky's light and emission.
	Bounces int `key:"bounces" range:"0,1000"`

	// Progress, if not nil, is called often, on Bake's goroutine, with the current stage and the fraction of the whole bake that is done.
	Progress func(stage string, done float64)
}

// DefaultOptions suit a room, a courtyard or a landscape.
func DefaultOptions() Options { return Options{Resolution: 256, Samples: 64, Bounces: 32} }

// Validate returns an error that names the first option that is out of range.
func (o Options) Validate() error { return settings.Validate("", &o) }
