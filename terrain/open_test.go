package terrain

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
)

func TestALargeRasterWithNoOverviewsIsNotKeptWhole(t *testing.T) {
	raster := rastertest.New(9000, 2100, func(column, row float64) float64 { return column + row })
	ground := New(must(OpenGrid(context.Background(), raster)), 1, 1)
	reads := raster.Reads.Load()
	if y := ground.HeightAt(0.5, 0.5); math.Abs(y-5550) > 0.01 {
		t.Errorf("the middle is at %g m", y)
	}
	if err := ground.Load(context.Background(), 0, 0, 0); err != nil || raster.Reads.Load() != reads+1 {
		t.Errorf("one page took %d reads: %v", raster.Reads.Load()-reads, err)
	}
}

func TestLoadedPagesAgreeWithTheWholeGrid(t *testing.T) {
	// One hole spans four pages, a small void crosses the border between two, and another hole is at the terrain's corner.
	height := withHole(withHole(withHole(hills, 512, 128, 40), 639.5, 60, 3), 1199, 279, 25)
	ctx := context.Background()
	paged := New(must(OpenGrid(ctx, rastertest.New(1200, 280, height, 2))), 1, 1)
	whole := New((*Grid)(must(paged.Grid.data().Pager().ReadAll())), 1, 1)
	if low, high, _ := paged.Grid.Summary(); !paged.Grid.Paged() || math.Abs(low+43) > 1 || math.Abs(high-43) > 1 {
		t.Errorf("from %g to %g", low, high)
	}
	if err := paged.Load(ctx, 0, 0, 600); err != nil {
		t.Fatal(err)
	}
	same := func(a, b float64) bool { return math.Abs(a-b) < 1e-4 || (math.IsNaN(a) && math.IsNaN(b)) }
	random := rand.New(rand.NewPCG(5, 5))
	for range 100_000 {
		x, z := 1210*random.Float64()-605, 290*random.Float64()-145
		if a, b := paged.HeightAt(x, z), whole.HeightAt(x, z); !same(a, b) || !same(paged.NormalAt(x, z).X, whole.NormalAt(x, z).X) {
			t.Fatalf("at %g, %g: %g, not %g", x, z, a, b)
		}
		at := whole.Grid.data().NearestCell(x+600, z+140)
		if a, b := paged.Grid.At(at.X+1, at.Y+1), whole.Grid.At(at.X+1, at.Y+1); !same(float64(a), float64(b)) {
			t.Fatalf("beside %v: %g, not %g", at, a, b)
		}
	}
	if filled, hole := paged.Grid.At(640, 60), paged.Grid.At(512, 128); !(math.Abs(float64(filled)-hills(640, 60)) < 6) || !heightfield.IsNoData(hole) {
		t.Errorf("the small void has %g and the large one %g", filled, hole)
	}
}

func TestReadsAreRetriedAndThenFailClearly(t *testing.T) {
	ctx, broken := context.Background(), errors.New("the line is down")
	var failures atomic.Int64
	raster := rastertest.New(2049, 129, hills, 2)
	raster.Before = func(context.Context, int) error {
		if failures.Add(-1) >= 0 {
			return broken
		}
		return nil
	}
	ground := New(must(OpenGrid(ctx, raster)), 1, 1)
	coarse := ground.HeightAt(1, 1)

	failures.Store(3)
	if err := ground.Load(ctx, 1, 1, 0); !errors.Is(err, broken) || !strings.Contains(err.Error(), "columns 1024 to 1152 and rows 0 to 128") {
		t.Errorf("three failures: %v", err)
	}
	if y := ground.HeightAt(1, 1); y != coarse {
		t.Errorf("the height went from %g to %g", coarse, y)
	}
	failures.Store(2)
	if err := ground.Load(ctx, 1, 1, 0); err != nil || ground.HeightAt(1, 1) != float64(float32(hills(1025, 65))) {
		t.Errorf("two failures: %g, %v", ground.HeightAt(1, 1), err)
	}

	raster.Before = func(ctx context.Context, _ int) error {
		err := ground.Grid.Close()
		<-ctx.Done()
		return errors.Join(err, context.Cause(ctx))
	}
	if err := ground.Load(ctx, 300, 1, 0); err == nil || !strings.Contains(err.Error(), "closed") || raster.Closes.Load() != 1 {
		t.Errorf("closed %d times while reading: %v", raster.Closes.Load(), err)
	}
}

func TestBadRastersAreRefused(t *testing.T) {
	constant := func(height float64) func(_, _ float64) float64 { return func(_, _ float64) float64 { return height } }
	for mention, raster := range map[string]*rastertest.Raster{
		"no levels":              {},
		"at least 2x2":           rastertest.New(1, 5000, constant(0)),
		"over the limit":         rastertest.New(1<<19, 1<<19, constant(0)),
		"9x9 cannot follow":      {Sizes: []image.Point{{2000, 5}, {9, 9}}},
		"every sample is nodata": rastertest.New(2000, 5, constant(math.NaN())),
		"is -Inf":                rastertest.New(2000, 5, constant(math.Inf(-1))),
	} {
		if _, err := OpenGrid(context.Background(), raster); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("want %q, got %v", mention, err)
		}
	}
}
