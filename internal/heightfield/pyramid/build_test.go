package pyramid

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

const cellSize = 4

func newGrid(t *testing.T, columns, rows int, height func(x, z float64) float64) *heightfield.Grid {
	t.Helper()
	var values []float32
	for p := range rect.Points(image.Rect(0, 0, columns, rows)) {
		values = append(values, float32(height(cellSize*(float64(p.X)-float64(columns-1)/2), cellSize*(float64(p.Y)-float64(rows-1)/2))))
	}
	g, err := heightfield.NewGrid(columns, rows, values)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func build(g *heightfield.Grid, metric Metric) *Pyramid {
	return Build(Params{CellSize: [2]float64{cellSize, cellSize}, Scale: 1, Interpolation: heightfield.Bicubic, Metric: metric}, g, [2]float32{-500, 500})
}

// An edge that is much larger than an edit gets an upper bound in place of its error. Everything else must match exactly.
func TestUpdatingAPyramidMatchesBuildingIt(t *testing.T) {
	hills := func(x, z float64) float64 { return 40*math.Sin(x/23)*math.Cos(z/31+1) + 3*math.Sin(x/2.1+z/1.7) }
	g, random := newGrid(t, 203, 150, hills), rand.New(rand.NewPCG(4, 4))
	for _, metric := range []Metric{Vertical, EdgeLength} {
		p := build(g, metric)
		for range 12 {
			first := image.Pt(random.IntN(213)-10, random.IntN(160)-10)
			area := image.Rect(0, 0, 11+random.IntN(9), 11+random.IntN(9)).Add(first).Intersect(g.Area())
			values := make([]float32, area.Dx()*area.Dy())
			for i := range values {
				values[i] = float32(60 * random.NormFloat64())
			}
			if err := g.Edit(area, values); err != nil {
				t.Fatal(err)
			}
			p.Update(area)
		}
		fresh := build(g, metric)
		if !slices.Equal(p.Heights, fresh.Heights) {
			t.Fatal("the heights differ")
		}
		for i, want := range fresh.Entries {
			got := p.Entries[i]
			bounded := metric == Vertical && i >= p.Levels[6].First && got[1] == want[1] && got[0]&MaxCode >= want[0]&MaxCode
			if got != want && !bounded {
				t.Fatalf("metric %d: entry %d is %x, not %x", metric, i, got, want)
			}
		}
	}
}

func TestAnEditRewritesLittleOfThePyramid(t *testing.T) {
	g := newGrid(t, 513, 513, func(_, _ float64) float64 { return 0 })
	p, area := build(g, Distance), image.Rect(250, 250, 258, 258)
	if err := g.Edit(area, slices.Repeat([]float32{9}, 64)); err != nil {
		t.Fatal(err)
	}
	_, squares := p.Update(area)
	for level, written := range squares {
		if maxSide := 24>>level + 8; written.Dx() > maxSide || written.Dy() > maxSide {
			t.Errorf("level %d: %v was written", level, written)
		}
	}
}
