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

	"github.com/scarp3d/scarp/internal/testutil/rastertest"
)

// A level that was placed half a sample out would be off by a tenth of a metre or more.
func TestEveryLevelOfARampIsTheRamp(t *testing.T) {
	ramp := func(column, row float64) float64 { return column/4 - row/2 }
	for name, raster := range map[string]*rastertest.Raster{
		"halves":       rastertest.New(4099, 301, ramp, 2, 4, 8, 16, 32),
		"odd factors":  rastertest.New(301, 4500, ramp, 3, 9),
		"too few":      rastertest.New(9001, 130, ramp, 2),
		"none":         rastertest.New(2050, 259, ramp),
		"a thin strip": rastertest.New(3, 70_000, ramp),
	} {
		p := sure(OpenGrid(context.Background(), raster)).pager
		for level := range p.top() + 1 {
			for _, corner := range []image.Point{{}, p.pagesOf(level).Max.Sub(image.Pt(1, 1))} {
				known := sure(p.read(context.Background(), keyOf(level, corner)))
				for at := range pointsOf(known.area) {
					if max(at.X<<level-p.cells.X, at.Y<<level-p.cells.Y) > 0 && name == "a thin strip" {
						continue // far off it
					}
					if got, want := known.at(at.X, at.Y), ramp(float64(at.X<<level), float64(at.Y<<level)); !(math.Abs(float64(got)-want) < 0.02) {
						t.Fatalf("%s: level %d has %g at %v, not %g", name, level, got, at, want)
					}
				}
			}
		}
	}
}

func TestALargeRasterWithNoOverviewsIsNotKeptWhole(t *testing.T) {
	raster := rastertest.New(9000, 2100, func(column, row float64) float64 { return column + row })
	ground := New(sure(OpenGrid(context.Background(), raster)), 1, 1)
	reads := raster.Reads.Load()
	if y := ground.HeightAt(0.5, 0.5); math.Abs(y-5550) > 0.01 {
		t.Errorf("the middle is at %g m", y)
	}
	if err := ground.Load(context.Background(), 0, 0, 0); err != nil || raster.Reads.Load() != reads+1 {
		t.Errorf("one page took %d reads: %v", raster.Reads.Load()-reads, err)
	}
}

func TestLoadedPagesAgreeWithTheWholeGrid(t *testing.T) {
	// One hole spans four pages, one small void a border between two, and one hole the terrain's corner.
	height := holedAt(holedAt(holedAt(knolls, 512, 128, 40), 639.5, 60, 3), 1199, 279, 25)
	ctx := context.Background()
	paged := New(sure(OpenGrid(ctx, rastertest.New(1200, 280, height, 2))), 1, 1)
	whole := New(sure(paged.Grid.pager.readWhole(ctx)), 1, 1)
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
		at := whole.Grid.cellAt(x+600, z+140)
		if a, b := paged.Grid.At(at.X+1, at.Y+1), whole.Grid.At(at.X+1, at.Y+1); !same(float64(a), float64(b)) {
			t.Fatalf("beside %v: %g, not %g", at, a, b)
		}
	}
	if filled, hole := paged.Grid.At(640, 60), paged.Grid.At(512, 128); !(math.Abs(float64(filled)-knolls(640, 60)) < 6) || !isVoid(hole) {
		t.Errorf("the small void has %g and the large one %g", filled, hole)
	}
}

func TestReadsAreTriedAgainAndThenFailClearly(t *testing.T) {
	ctx, broken := context.Background(), errors.New("the line is down")
	var failures atomic.Int64
	raster := rastertest.New(2049, 129, knolls, 2)
	raster.Before = func(context.Context, int) error {
		if failures.Add(-1) >= 0 {
			return broken
		}
		return nil
	}
	ground := New(sure(OpenGrid(ctx, raster)), 1, 1)
	coarse := ground.HeightAt(1, 1)

	failures.Store(3)
	if err := ground.Load(ctx, 1, 1, 0); !errors.Is(err, broken) || !strings.Contains(err.Error(), "columns 1024 to 1152 and rows 0 to 128") {
		t.Errorf("three failures: %v", err)
	}
	if y := ground.HeightAt(1, 1); y != coarse {
		t.Errorf("the height went from %g to %g", coarse, y)
	}
	failures.Store(2)
	if err := ground.Load(ctx, 1, 1, 0); err != nil || ground.HeightAt(1, 1) != float64(float32(knolls(1025, 65))) {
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
	level := func(height float64) func(_, _ float64) float64 { return func(_, _ float64) float64 { return height } }
	for mention, raster := range map[string]*rastertest.Raster{
		"no levels":              {},
		"at least 2x2":           rastertest.New(1, 5000, level(0)),
		"over the limit":         rastertest.New(1<<19, 1<<19, level(0)),
		"9x9 cannot follow":      {Sizes: []image.Point{{2000, 5}, {9, 9}}},
		"every sample is nodata": rastertest.New(2000, 5, level(math.NaN())),
		"is -Inf":                rastertest.New(2000, 5, level(math.Inf(-1))),
	} {
		if _, err := OpenGrid(context.Background(), raster); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("want %q, got %v", mention, err)
		}
	}
}

func TestThePagerKeepsWhatWasUsedLast(t *testing.T) {
	ctx := context.Background()
	ground := sure(FromFunc(65537, 129, 1, func(x, _ float64) float64 { return math.Mod(math.Abs(x), 2) }))
	p := ground.Grid.pager
	p.room = 40
	for x := 1.0; x < 9000; x += 300 {
		if err := ground.Load(ctx, x, 0, 0); err != nil {
			t.Fatal(err)
		}
		if first, last := ground.HeightAt(1, 0), ground.HeightAt(x, 0); first != 1 || last != 1 || len(p.pages) > p.room {
			t.Fatalf("at %g m: heights of %g and %g, and %d pages", x, first, last, len(p.pages))
		}
	}
	if level := p.finest(image.Pt(32768+1501, 64)).key.level(); level == 0 {
		t.Error("a page that was long unused is still there")
	}
}
