package terrain

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
)

func TestEditsUpdateTheSummaryAndBadOnesAreRefused(t *testing.T) {
	g := must(NewGrid(3, 2, []float32{1, 2, 3, 4, 5, heightfield.NoData}))
	if err := g.Edit(image.Rect(1, 1, 3, 2), []float32{heightfield.NoData, 10}); err != nil {
		t.Fatal(err)
	}
	for mention, err := range map[string]error{
		"not within the 3x2 grid": g.Edit(image.Rect(2, 0, 4, 1), []float32{0, 0}),
		"not within":              g.Edit(image.Rectangle{image.Pt(2, 2), image.Pt(1, 1)}, []float32{0}),
		"takes 2 values, not 1":   g.Edit(image.Rect(0, 0, 2, 1), []float32{0}),
		"column 1, row 0 is +Inf": g.Edit(image.Rect(0, 0, 2, 1), []float32{0, float32(math.Inf(1))}),
	} {
		if err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("want %q, got %v", mention, err)
		}
	}
	if low, high, mean := g.Summary(); low != 1 || high != 10 || mean != 4 || g.data().Version() != 1 || g.At(0, 0) != 1 {
		t.Errorf("from %g to %g, mean %g, version %d", low, high, mean, g.data().Version())
	}
}

func TestEditsOfAPagedGridReachPagesReadBeforeAndAfter(t *testing.T) {
	ctx := context.Background()
	ground := New(must(OpenGrid(ctx, rastertest.New(2049, 257, func(_, _ float64) float64 { return 1 }, 2))), 1, 1)
	if err := ground.Load(ctx, -100, 0, 10); err != nil {
		t.Fatal(err)
	}
	area := image.Rect(900, 100, 1400, 140) // x from -124 to 375
	if err := ground.Grid.Edit(area, slices.Repeat([]float32{50}, area.Dx()*area.Dy())); err != nil {
		t.Fatal(err)
	}
	if err := ground.Grid.Edit(image.Rect(1324, 128, 1325, 129), []float32{heightfield.NoData}); err != nil {
		t.Fatal(err)
	}
	if loaded, coarse := ground.HeightAt(-100, 0), ground.HeightAt(200, 0); loaded != 50 || coarse != 50 {
		t.Errorf("heights of %g and %g", loaded, coarse)
	}
	if err := ground.Load(ctx, 340, 0, 50); err != nil {
		t.Fatal(err)
	}
	if in, out, hole := ground.HeightAt(375, 0), ground.HeightAt(376, 0), ground.HeightAt(300.5, 0.5); in != 50 || out != 1 || !math.IsNaN(hole) {
		t.Errorf("heights of %g, %g and %g", in, out, hole)
	}
}
