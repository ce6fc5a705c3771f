package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// redBoxes returns a scatter of upright cubes with some side, whose middles are on the ground.
func redBoxes(density, side float64) *scarp.Scatter {
	red := material.New(nil)
	red.Color = [3]float64{1, 0, 0}
	return must(scarp.NewScatter(density, objectOf(mesh.Box(side), red)))
}

// exportedCopies returns the instances that an export gives a scene's scatters.
func exportedCopies(r *scarp.Renderer, scene *scarp.Scene) []mesh.Instance {
	return must(r.Export(scene, scarp.ExportOptions{Tolerance: 1, Scatter: true})).Instances[1:]
}

func originOf(i mesh.Instance) scarp.Vec3 {
	return v3(i.Transform[12], i.Transform[13], i.Transform[14])
}

func hills() *terrain.Terrain {
	return terrainOf(65, 65, 2, func(x, z float64) float64 { return 6 * math.Sin(x/11) * math.Cos(z/17) })
}

func TestScatterPlaces(t *testing.T) {
	const density = 0.25
	scene, r := sceneOf(hills()), newRenderer(t)
	scene.Scatter = []*scarp.Scatter{redBoxes(density, 0.5)}
	scene.Scatter[0].Size = [2]float64{0.8, 1.2}
	copies := exportedCopies(r, scene)
	if want := density * 128 * 128; math.Abs(float64(len(copies))/want-1) > 0.02 {
		t.Errorf("%d copies, for %g", len(copies), want)
	}
	nearest := math.Inf(1)
	for i, c := range copies {
		p := originOf(c)
		if size := math.Cbrt(c.Transform.Determinant()); math.Abs(p.Y-scene.Terrain.HeightAt(p.X, p.Z)) > 1e-3 || size < 0.799 || size > 1.201 {
			t.Fatalf("a copy of size %g is at %v", size, p)
		}
		for _, other := range copies[:i] {
			nearest = min(nearest, math.Hypot(p.X-other.Transform[12], p.Z-other.Transform[14]))
		}
	}
	if spacing := 1 / math.Sqrt(density); nearest < 0.7*spacing {
		t.Errorf("two copies are %.2f of the mean spacing apart", nearest/spacing)
	}

	// They are drawn and picked where they are exported, from any view.
	for _, i := range []int{0, len(copies) / 3, len(copies) - 1} {
		at := originOf(copies[i])
		scene.Camera = scarp.Camera{Eye: at.Add(v3(1, 20, 2)), Target: at, FOV: 30}
		if hit := must(r.Pick(scene, 129, 129, 64, 64)); hit == nil || hit.Scatter != scene.Scatter[0] || hit.Object != nil || !near(hit.Origin, at, 1e-3) {
			t.Errorf("over the copy at %v, the middle pixel shows %+v", at, hit)
		}
	}
	scene.Scatter[0].Seed++
	if near(originOf(exportedCopies(r, scene)[7]), originOf(copies[7]), 1e-3) {
		t.Error("another seed gives the same places")
	}
	if model := must(r.Export(scene, scarp.ExportOptions{Tolerance: 1})); len(model.Instances) != 1 || len(model.Notes) != 1 {
		t.Errorf("an export without scatter has %d instances, and the notes %q", len(model.Instances), model.Notes)
	}
}

func TestScatterRules(t *testing.T) {
	ground := hills()
	scene, r := sceneOf(ground), newRenderer(t)
	scene.Scatter = []*scarp.Scatter{redBoxes(0.25, 0.5)}
	all, plain := exportedCopies(r, scene), *scene.Scatter[0]
	slopeAt := func(p scarp.Vec3) float64 {
		rise := math.Hypot(ground.HeightAt(p.X+0.01, p.Z)-ground.HeightAt(p.X-0.01, p.Z), ground.HeightAt(p.X, p.Z+0.01)-ground.HeightAt(p.X, p.Z-0.01))
		return math.Atan(rise/0.02) * 180 / math.Pi
	}
	northWest := image.NewGray(image.Rect(0, 0, 2, 2))
	northWest.Pix[0] = 255
	for _, c := range []struct {
		name   string
		set    func(*scarp.Scatter)
		margin func(p scarp.Vec3) float64 // above 0 where a copy may stand
	}{
		{"altitude", func(s *scarp.Scatter) { s.Altitude = [2]float64{1, 4} }, func(p scarp.Vec3) float64 { return min(p.Y-1, 4-p.Y) }},
		{"slope", func(s *scarp.Scatter) { s.Slope = [2]float64{10, 20} }, func(p scarp.Vec3) float64 { return min(slopeAt(p)-10, 20-slopeAt(p)) }},
		{"mask", func(s *scarp.Scatter) { s.Mask = northWest }, func(p scarp.Vec3) float64 { return min(-p.X, -p.Z) }},
		{"water", func(*scarp.Scatter) { ground.Overlay.Water = terrain.Water{Shown: true, Level: -1} }, func(p scarp.Vec3) float64 { return p.Y + 1 }},
		{"layer", func(s *scarp.Scatter) {
			ground.Overlay.Water.Shown, s.Layers = false, []int{1}
			ground.Layers = append(ground.Layers, terrain.Layer{Material: matte(), Altitude: [2]float64{2, 100}, Sharpness: 1})
		}, func(p scarp.Vec3) float64 { return p.Y - 2 }},
	} {
		*scene.Scatter[0] = plain
		c.set(scene.Scatter[0])
		kept := map[[2]float64]bool{}
		for _, copied := range exportedCopies(r, scene) {
			kept[[2]float64{copied.Transform[12], copied.Transform[14]}] = true
		}
		for _, copied := range all {
			p := originOf(copied)
			if margin := c.margin(p); math.Abs(margin) > 0.1 && max(math.Abs(p.X), math.Abs(p.Z)) < 63 && kept[[2]float64{p.X, p.Z}] != (margin > 0) {
				t.Fatalf("%s: the copy at %v has a margin of %g", c.name, p, margin)
			}
		}
	}
}

func TestThinnedScatterKeepsItsCoverage(t *testing.T) {
	const side, density, cube = 200, 0.2, 1.0
	scene, r := sceneOf(flatTerrain(65, 400)), newRenderer(t)
	scene.Scatter = []*scarp.Scatter{redBoxes(density, cube)}
	for _, width := range []float64{50, 200, 1000, 20_000} {
		scene.Camera = scarp.Camera{Eye: v3(0, 100*width, 1e-3*width), FOV: 2 * math.Atan(0.005) * 180 / math.Pi}
		red := 0
		for _, albedo := range must(r.Floats(scene, scarp.Albedo, side, side)).Pixels {
			if albedo[1] == 0 {
				red++
			}
		}
		share, stats := float64(red)/(side*side), must(r.Stats())
		t.Logf("%g m across: %.3f is covered, by %d triangles", width, share, stats.TrianglesEmitted)
		if math.Abs(share/(density*cube*cube)-1) > 0.15 || stats.TrianglesEmitted > 2*side*side {
			t.Fail()
		}
	}
}

func TestWindFollowsTheClock(t *testing.T) {
	scene, r := sceneOf(flatTerrain(17, 2)), newLiveView(t)
	scene.Scatter = []*scarp.Scatter{redBoxes(0.05, 2)}
	scene.Scatter[0].Materials[0].Sway = 0.5
	scene.Camera = scarp.Camera{Eye: v3(0, 6, 14), FOV: 50}
	still := func(time float64) *scarp.Floats {
		scene.Time = time
		return must(r.Floats(scene, scarp.Position, 160, 90))
	}
	first := still(1)
	if moved, back := countChangedPositions(first, still(1.5)), countChangedPositions(first, still(1)); moved < 200 || back > 0 {
		t.Errorf("%d pixels change in half a second, and %d differ at the same time", moved, back)
	}

	for range 20 {
		scene.Time += 1.0 / 60
		r.draw(t, scene, scarp.Shaded)
		if r.Converged() {
			t.Fatal("the picture is final while the clock runs")
		}
	}
	for frame := 0; !r.Converged(); frame++ {
		r.draw(t, scene, scarp.Shaded)
		if frame > 30 {
			t.Fatal("a paused view does not come to rest")
		}
	}
	scene.Wind.Speed = 0
	if changed := countChangedPositions(still(1), still(2)); changed > 0 {
		t.Errorf("%d pixels change in a calm", changed)
	}
}
