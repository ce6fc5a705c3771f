package terrain

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
)

func built(ground *Terrain, metric terraingpu.Metric) (*builder, *shape) {
	s := shapeOf(ground, metric)
	b := newBuilder(&s, ground.Grid, [2]float32{-500, 500})
	b.build(change{area: b.load(&s, ground.Grid, ground.Grid.area())})
	return b, &s
}

// An edge that is much larger than an edit gets a bound in place of its error. All else is as if built afresh.
func TestMendingAPyramidMatchesBuildingIt(t *testing.T) {
	ground, random := sure(FromFunc(203, 150, 4, knolls)), rand.New(rand.NewPCG(4, 4))
	for _, metric := range []terraingpu.Metric{terraingpu.Vertical, terraingpu.EdgeLength} {
		b, s := built(ground, metric)
		for range 12 {
			first := image.Pt(random.IntN(213)-10, random.IntN(160)-10)
			area := image.Rect(0, 0, 11+random.IntN(9), 11+random.IntN(9)).Add(first).Intersect(ground.Grid.area())
			values := make([]float32, area.Dx()*area.Dy())
			for i := range values {
				values[i] = float32(60 * random.NormFloat64())
			}
			if err := ground.Grid.Edit(area, values); err != nil {
				t.Fatal(err)
			}
			b.build(b.reload(s, area))
		}
		fresh, _ := built(ground, metric)
		if !slices.Equal(b.heights, fresh.heights) {
			t.Fatal("the heights differ")
		}
		for i, want := range fresh.entries {
			got := b.entries[i]
			bounded := metric == terraingpu.Vertical && i >= b.levels[6].first && got[1] == want[1] && got[0]&largestCode >= want[0]&largestCode
			if got != want && !bounded {
				t.Fatalf("metric %d: entry %d is %x, not %x", metric, i, got, want)
			}
		}
	}
}

func TestAnEditTouchesLittleOfThePyramid(t *testing.T) {
	ground := sure(FromFunc(513, 513, 4, func(_, _ float64) float64 { return 0 }))
	b, s := built(ground, terraingpu.Distance)
	area := image.Rect(250, 250, 258, 258)
	if err := ground.Grid.Edit(area, slices.Repeat([]float32{9}, 64)); err != nil {
		t.Fatal(err)
	}
	for level, written := range b.build(b.reload(s, area)) {
		if most := 24>>level + 8; written.Dx() > most || written.Dy() > most {
			t.Errorf("level %d: %v was written", level, written)
		}
	}
}

func TestEditsKeepTheSummaryAndRefuseNonsense(t *testing.T) {
	g := sure(NewGrid(3, 2, []float32{1, 2, 3, 4, 5, nodata}))
	if err := g.Edit(image.Rect(1, 1, 3, 2), []float32{nodata, 10}); err != nil {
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
	if low, high, mean := g.Summary(); low != 1 || high != 10 || mean != 4 || g.history.version != 1 || g.At(0, 0) != 1 {
		t.Errorf("from %g to %g, mean %g, version %d", low, high, mean, g.history.version)
	}
}

func TestASourceOutlivesAllButDrasticEdits(t *testing.T) {
	ground := sure(FromFunc(40, 40, 1, knolls))
	for _, c := range []struct {
		value float32
		holds bool
	}{{60, true}, {5000, false}, {nodata, false}, {nodata, true}} {
		source := sure(newSource(gputest.Scope(t), ground, terraingpu.Distance))
		if err := ground.Grid.Edit(image.Rect(9, 9, 10, 10), []float32{c.value}); err != nil || source.Holds(ground, terraingpu.Distance) != c.holds {
			t.Errorf("after an edit to %g: holds is %v; %v", c.value, !c.holds, err)
		}
	}
}

func TestEditsOfAPagedGridReachPagesReadBeforeAndAfter(t *testing.T) {
	ctx := context.Background()
	ground := New(sure(OpenGrid(ctx, rastertest.New(2049, 257, func(_, _ float64) float64 { return 1 }, 2))), 1, 1)
	if err := ground.Load(ctx, -100, 0, 10); err != nil {
		t.Fatal(err)
	}
	area := image.Rect(900, 100, 1400, 140) // x from -124 to 375
	if err := ground.Grid.Edit(area, slices.Repeat([]float32{50}, area.Dx()*area.Dy())); err != nil {
		t.Fatal(err)
	}
	if err := ground.Grid.Edit(image.Rect(1324, 128, 1325, 129), []float32{nodata}); err != nil {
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
