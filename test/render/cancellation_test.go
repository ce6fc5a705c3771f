package render_test

import (
	"context"
	"errors"
	"testing"

	"github.com/scarp3d/scarp"
)

// countdownContext reports cancellation after a given number of calls of Err.
type countdownContext struct {
	context.Context
	remaining int
}

func (c *countdownContext) Err() error {
	c.remaining--
	if c.remaining < 0 {
		return context.Canceled
	}
	return nil
}

func TestLongWorkStopsWithItsContext(t *testing.T) {
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
	scene.Tessellation.Budget, scene.Render.Samples, scene.Render.Tile = 1000, 256, 16
	// Without cancellation, each would take hours or exceed the size limit of an export.
	for name, work := range map[string]func(context.Context) error{
		"image": func(ctx context.Context) error {
			_, err := r.ImageContext(ctx, scene, scarp.Shaded, 2000, 2000)
			return err
		},
		"floats": func(ctx context.Context) error {
			_, err := r.FloatsContext(ctx, scene, scarp.Depth, 2000, 2000)
			return err
		},
		"export": func(ctx context.Context) error {
			_, err := r.ExportContext(ctx, scene, scarp.ExportOptions{Tolerance: 0.05})
			return err
		},
	} {
		if err := work(&countdownContext{context.Background(), 2}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if isSky(must(r.Floats(scene, scarp.Depth, 16, 9)).At(8, 8)) {
		t.Error("the renderer draws nothing afterwards")
	}
}
