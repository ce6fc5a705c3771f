package heightfield

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
)

func open(t *testing.T, raster Raster) *Grid {
	t.Helper()
	g, err := Open(t.Context(), raster)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// A level that was misplaced by half a sample would be wrong by a tenth of a metre or more.
func TestEveryLevelOfARampIsTheRamp(t *testing.T) {
	ramp := func(column, row float64) float64 { return column/4 - row/2 }
	for name, raster := range map[string]*rastertest.Raster{
		"halves":       rastertest.New(4099, 301, ramp, 2, 4, 8, 16, 32),
		"odd factors":  rastertest.New(301, 4500, ramp, 3, 9),
		"too few":      rastertest.New(9001, 130, ramp, 2),
		"none":         rastertest.New(2050, 259, ramp),
		"a thin strip": rastertest.New(3, 70_000, ramp),
	} {
		p := open(t, raster).pager
		for level := range p.TopLevel() + 1 {
			for _, corner := range []image.Point{{}, p.LevelPages(level).Max.Sub(image.Pt(1, 1))} {
				raw, err := p.read(t.Context(), NewPageKey(level, corner))
				if err != nil {
					t.Fatal(err)
				}
				for at := range rect.Points(raw.Area) {
					if max(at.X<<level-p.Cells.X, at.Y<<level-p.Cells.Y) > 0 && name == "a thin strip" {
						continue // extrapolated far beyond it
					}
					if got, want := raw.At(at.X, at.Y), ramp(float64(at.X<<level), float64(at.Y<<level)); !(math.Abs(float64(got)-want) < 0.02) {
						t.Fatalf("%s: level %d has %g at %v, not %g", name, level, got, at, want)
					}
				}
			}
		}
	}
}

func TestThePagerEvictsTheLeastRecentlyUsedPages(t *testing.T) {
	const middle, row = 32768, 64
	stripes := func(column, _ float64) float64 { return math.Mod(column, 2) } // which only the finest level resolves
	g := open(t, rastertest.New(2*middle+1, 129, stripes, 2, 4, 8, 16, 32, 64))
	p := g.pager
	p.capacity = 40
	for column := middle + 1; column < middle+9000; column += 300 {
		if err := p.LoadCells(t.Context(), image.Rect(column, row, column+1, row+1)); err != nil {
			t.Fatal(err)
		}
		if first, last := g.At(middle+1, row), g.At(column, row); first != 1 || last != 1 || len(p.pages) > p.capacity {
			t.Fatalf("at column %d: heights of %g and %g, and %d pages", column, first, last, len(p.pages))
		}
	}
	if level := p.finestOver(image.Pt(middle+1501, row)).Key.Level(); level == 0 {
		t.Error("a page that has long been unused is still in memory")
	}
}
