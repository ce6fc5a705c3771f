package terrain

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/internal/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hills(x, z float64) float64 {
	return 40*math.Sin(x/23)*math.Cos(z/31+1) + 3*math.Sin(x/2.1+z/1.7)
}

// withHole returns a height function with a round hole in it.
func withHole(height func(x, z float64) float64, x0, z0, radius float64) func(x, z float64) float64 {
	return func(x, z float64) float64 {
		if (x-x0)*(x-x0)+(z-z0)*(z-z0) < radius*radius {
			return math.NaN()
		}
		return height(x, z)
	}
}

func TestARampStaysARampUpToBordersAndHoles(t *testing.T) {
	ramp := func(x, z float64) float64 { return 100 + x/4 - z/8 }
	ground, random := must(FromFunc(41, 30, 2, withHole(ramp, 6, 3, 13))), rand.New(rand.NewPCG(1, 1))
	ground.Exaggeration, ground.HeightOffset = 3, 10
	normal := vec.V3{X: -3.0 / 4, Y: 1, Z: 3.0 / 8}.Unit()
	for i := range 4000 {
		ground.Interpolation = []Interpolation{Bicubic, Bilinear}[i%2]
		x, z := 80*random.Float64()-40, 58*random.Float64()-29
		y, fromHole := ground.HeightAt(x, z), math.Hypot(x-6, z-3)-13
		switch {
		case math.IsNaN(y) && fromHole > 2*math.Sqrt2, !math.IsNaN(y) && fromHole < -0.2:
			t.Fatalf("%.1f m from the hole, the height is %g", fromHole, y)
		case math.IsNaN(y) != math.IsNaN(ground.NormalAt(x, z).Y):
			t.Fatalf("at %g, %g the height is %g and the normal %v", x, z, y, ground.NormalAt(x, z))
		case math.Abs(y-3*(ramp(x, z)+10)) > 1e-4 || ground.NormalAt(x, z).Sub(normal).Len() > 1e-5:
			t.Fatalf("at %g, %g: %g m and %v", x, z, y, ground.NormalAt(x, z))
		}
	}
	for at := range rect.Points(image.Rect(0, 0, 41, 30)) {
		x, z := float64(2*at.X-40), float64(2*at.Y-29)
		if heightfield.IsNoData(ground.Grid.At(at.X, at.Y)) != math.IsNaN(ground.HeightAt(x, z)) {
			t.Errorf("sample %v is %g, and the height there %g", at, ground.Grid.At(at.X, at.Y), ground.HeightAt(x, z))
		}
	}
	if !math.IsNaN(ground.HeightAt(math.NaN(), 0)) {
		t.Error("a position of NaN has a height")
	}
}

func TestNormalIsPerpendicularToTheSurface(t *testing.T) {
	ground, random := must(FromFunc(50, 60, 1, hills)), rand.New(rand.NewPCG(2, 2))
	ground.CellSize, ground.HeightScale = [2]float64{3, 2}, -0.7
	for range 500 {
		const step = 1e-5
		x, z := 140*random.Float64()-70, 110*random.Float64()-55
		want := vec.V3{X: ground.HeightAt(x-step, z) - ground.HeightAt(x+step, z), Y: 2 * step, Z: ground.HeightAt(x, z-step) - ground.HeightAt(x, z+step)}.Unit()
		if got := ground.NormalAt(x, z); got.Sub(want).Len() > 1e-4 {
			t.Fatalf("at %g, %g: %v, not %v", x, z, got, want)
		}
	}
}

// march is the reference for Raycast. It steps along a ray by 5 cm, and returns the distance to the first hit or infinity.
func march(ground *Terrain, origin, direction vec.V3, reach float64) float64 {
	width, depth := ground.Extent()
	above := false
	for d := 0.0; d < reach; d += 0.05 {
		p := origin.Add(direction.Scale(d))
		gap := p.Y - ground.HeightAt(p.X, p.Z)
		if math.Abs(p.X) > width/2 || math.Abs(p.Z) > depth/2 {
			gap = math.NaN()
		}
		if above && gap <= 0 {
			return d
		}
		above = gap > 0
	}
	return math.Inf(1)
}

func TestRaycastFindsTheFirstHit(t *testing.T) {
	paged := New(must(OpenGrid(context.Background(), rastertest.New(1100, 300, withHole(hills, 560, 140, 30), 2))), 1, 1)
	if err := paged.Load(context.Background(), -40, -60, 10); err != nil {
		t.Fatal(err)
	}
	edited := must(FromFunc(150, 170, 1, hills))
	edited.Raycast(vec.V3{Y: 100}, vec.V3{Y: -1}, 200)
	if err := edited.Grid.Edit(image.Rect(20, 30, 120, 34), slices.Repeat([]float32{300}, 400)); err != nil {
		t.Fatal(err)
	}
	for name, ground := range map[string]*Terrain{"holed": must(FromFunc(150, 131, 1.5, withHole(hills, 10, -5, 30))), "paged": paged, "edited": edited} {
		random, hits := rand.New(rand.NewPCG(3, 3)), 0
		for i := range 200 {
			const reach = 200
			origin := vec.V3{X: 240*random.Float64() - 120, Y: 120*random.Float64() - 30, Z: 240*random.Float64() - 120}
			direction := []vec.V3{{Y: -1}, {X: 1}, {Z: -1, Y: -0.2}, {X: 1, Y: -0.5, Z: 1}}[i%4]
			if i >= 40 {
				direction = vec.Bearing(360*random.Float64(), 20-70*random.Float64())
			}
			got := math.Inf(1)
			if point, hit := ground.Raycast(origin, direction.Scale(7), reach); hit {
				got, hits = point.Sub(origin).Len(), hits+1
				if off := math.Abs(point.Y - ground.HeightAt(point.X, point.Z)); !(off < 1e-6) && !ground.Grid.Paged() {
					t.Errorf("%s: a hit is %g m off the ground", name, off)
				}
			}
			if want := march(ground, origin, direction.Unit(), reach); got != want && !(math.Abs(got-want) <= 0.051) {
				t.Errorf("%s: from %v along %v, a hit at %g m, not %g", name, origin, direction, got, want)
			}
		}
		if hits < 30 {
			t.Errorf("%s: only %d rays hit", name, hits)
		}
	}
}

func TestRaycastTakesAnyRay(t *testing.T) {
	plain := must(FromFunc(2, 2, 10, func(_, _ float64) float64 { return 7 }))
	far, nan := math.Inf(1), math.NaN()
	for _, c := range []struct {
		origin, direction vec.V3
		reach             float64
		hit               bool
	}{
		{vec.V3{Y: 1e6}, vec.V3{Y: -1}, far, true},
		{vec.V3{X: 5, Y: 8, Z: -5}, vec.V3{Y: -1}, far, true},
		{vec.V3{Y: 7}, vec.V3{Y: -1}, far, true},
		{vec.V3{X: -1e5, Y: 17}, vec.V3{X: 1e5, Y: -10}, far, true},
		{vec.V3{Y: 8}, vec.V3{Y: -1}, 0.9, false},
		{vec.V3{Y: 8}, vec.V3{Y: 1}, far, false},
		{vec.V3{Y: 0}, vec.V3{Y: 1}, far, false},
		{vec.V3{X: 6, Y: 8}, vec.V3{Y: -1}, far, false},
		{vec.V3{Y: 8}, vec.V3{}, far, false},
		{vec.V3{Y: nan}, vec.V3{Y: -1}, far, false},
		{vec.V3{Y: far}, vec.V3{Y: -1}, far, false},
		{vec.V3{Y: 8}, vec.V3{Y: -1}, nan, false},
	} {
		if point, hit := plain.Raycast(c.origin, c.direction, c.reach); hit != c.hit || (hit && math.Abs(point.Y-7) > 1e-6) {
			t.Errorf("%+v: %v, %v", c, point, hit)
		}
	}
}
