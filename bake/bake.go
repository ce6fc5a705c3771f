package bake

import (
	"cmp"
	"context"
	"fmt"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/lightmap"
)

// Options trade time for quality. Start from [DefaultOptions].
type Options struct {
	// Resolution gives the objects together about its square in texels, and the terrain as many again.
	Resolution int `key:"resolution" range:"8,1900"`
	// TexelSize, if above 0, is the width of the objects' texels in metres, whatever the resolution.
	TexelSize float64 `key:"texel-size" range:"0,1000000"`
	// Samples is the least number of rays from a texel, rounded up to a multiple of 16.
	// The noisiest get up to eight times as many.
	Samples int `key:"samples" range:"1,8192"`
	// Bounces is the most times that light bounces. With 0 the lightmap holds just the sky and what glows.
	Bounces int `key:"bounces" range:"0,1000"`

	// Progress, if not nil, is called often, on Bake's goroutine, with the share of the work that is done.
	Progress func(stage string, done float64)
}

// DefaultOptions suit a room, a courtyard or a landscape.
func DefaultOptions() Options { return Options{Resolution: 256, Samples: 64, Bounces: 32} }

// Validate returns an error that names the first option that is out of range.
func (o Options) Validate() error { return settings.Validate("", &o) }

// baker is the state of one bake.
type baker struct {
	ctx     context.Context
	device  *gpu.Device
	scene   *scarp.Scene
	options Options
	notes   []string

	plan
	surface
}

// Bake returns a scene's lightmap, and notes on how fine it is and on what had to give. It ignores the camera,
// and any lightmap that the scene has. It waits for the GPU, in batches, and stops when the context ends.
func Bake(ctx context.Context, device *gpu.Device, scene *scarp.Scene, options Options) (*lightmap.Lightmap, []string, error) {
	if err := cmp.Or(scene.Validate(), options.Validate()); err != nil {
		return nil, nil, err
	}
	b := &baker{ctx: ctx, device: device, scene: scene, options: options}
	if err := b.makePlan(); err != nil {
		return nil, nil, err
	}
	if err := b.makeSurface(); err != nil {
		return nil, nil, err
	}
	light, err := b.solve()
	if err != nil {
		return nil, nil, err
	}
	result := b.finish(light)
	if err := b.report(stage{"finishing", 1, 1}, 1); err != nil {
		return nil, nil, err
	}
	return (*lightmap.Lightmap)(storedbake.Wrap(result)), b.notes, nil
}

// stage is a part of the work, and the shares of the whole that it runs from and to.
type stage struct {
	name     string
	from, to float64
}

// part returns one of some equal parts of a stage.
func (s stage) part(i, parts int) stage {
	each := (s.to - s.from) / float64(parts)
	return stage{s.name, s.from + float64(i)*each, s.from + float64(i+1)*each}
}

// report tells of progress, and returns an error if the context has ended.
func (b *baker) report(s stage, done float64) error {
	if b.options.Progress != nil {
		b.options.Progress(s.name, s.from+(s.to-s.from)*done)
	}
	return context.Cause(b.ctx)
}

func (b *baker) notef(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}
