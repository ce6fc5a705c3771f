package bake

import (
	"cmp"
	"context"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/bake/internal/filter"
	"github.com/scarp3d/scarp/bake/internal/surface"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/lightmap"
)

// Bake returns a scene's lightmap, and notes on the size of its texels and on any compromise that was needed. It ignores
// the camera, and any lightmap that the scene has. It waits for the GPU in short batches, and stops when the context ends.
func Bake(ctx context.Context, device *gpu.Device, scene *scarp.Scene, options Options) (*lightmap.Lightmap, []string, error) {
	if err := cmp.Or(scene.Validate(), options.Validate()); err != nil {
		return nil, nil, err
	}
	// The fractions are rough shares of a typical bake's time.
	stage := func(name string, from, to float64) progress.Stage {
		return progress.Stage{Name: name, From: from, To: to, Callback: options.Progress}
	}
	contents := contentsOf(scene)
	var leftOut notes
	if err := fitContents(ctx, contents, &leftOut); err != nil {
		return nil, nil, err
	}
	if len(scene.Scatter) > 0 {
		leftOut.addf("the scattered copies are left out of the bake, and are lit by the sky")
	}

	layout, err := atlas.New(ctx, contents, atlas.Density{Resolution: options.Resolution, TexelSize: options.TexelSize}, stage("unwrapping", 0, 0.03))
	if err != nil {
		return nil, nil, err
	}
	traced, err := surface.Build(ctx, device, contents, layout, stage("finding the surface", 0.03, 0.15))
	if err != nil {
		return nil, nil, err
	}
	solution, err := trace.Solve(ctx, device, &traced.Geometry, lightingOf(scene), trace.Options{
		Samples: options.Samples, Bounces: options.Bounces,
		Link:    stage("finding walls", 0.15, 0.18),
		Explore: stage("finding the light", 0.18, 0.24),
		Bounce:  stage("bouncing", 0.24, 0.36),
		Gather:  stage("gathering", 0.36, 0.97),
	})
	if err != nil {
		return nil, nil, err
	}

	finishing := stage("finishing", 0.97, 1)
	light := filter.Denoise(ctx, solution, traced.Texels)
	if err := finishing.Report(ctx, 0.5); err != nil {
		return nil, nil, err
	}
	filter.FixLeaks(light, solution.Graph)
	image := filter.NewImage(&traced.Geometry, light)
	image.Dilate()
	image.Stitch(layout.SeamPoints())
	result := encode(scene, layout, image)
	if err := finishing.Report(ctx, 1); err != nil {
		return nil, nil, err
	}
	return result, append(leftOut, notesOn(layout, traced)...), nil
}
