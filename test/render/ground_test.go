package render_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

// offRamp returns how far a picture's points are from a surface, at most, and how many there are.
func offRamp(picture *scarp.Floats, eye scarp.Vec3, height func(x, z float64) float64) (worst float64, count int) {
	for _, p := range picture.Pixels {
		if at := vecOf(p).Add(eye); !isSky(p) {
			worst, count = max(worst, math.Abs(at.Y-height(at.X, at.Z))), count+1
		}
	}
	return worst, count
}

func TestTerrainsOfAnySizeAreDrawnToTheirCorners(t *testing.T) {
	r := newRenderer(t)
	for _, size := range [][2]int{{2, 2}, {3, 1000}, {1933, 1433}} {
		ramp := func(x, z float64) float64 { return x/8 + z/16 }
		ground := must(terrain.FromFunc(size[0], size[1], 30, ramp))
		ground.Exaggeration = 2
		scene := sceneOf(ground)
		width, depth := ground.Extent()
		scene.Camera = standing(ground, width/2, depth/2, 20, 0, 89.99)
		worst, count := offRamp(must(r.Floats(scene, scarp.PositionRelative, 64, 64)), scene.Camera.Eye, func(x, z float64) float64 { return 2 * ramp(x, z) })
		if worst > 0.01 || count != 32*32 {
			t.Errorf("%v: %d pixels of the corner, up to %g m off", size, count, worst)
		}
	}
}

// The ramp climbs by one step of 16 bits a sample, at the top of their range.
func TestASixteenBitRampHasNoTerraces(t *testing.T) {
	const side, step = 257, 0.125
	values := make([]float32, side*side)
	for i := range values {
		values[i] = float32(65535 - i%side)
	}
	scene, r := sceneOf(terrain.New(must(terrain.NewGrid(side, side, values)), 1, step)), newRenderer(t)
	scene.Camera = standing(scene.Terrain, 0.3, 0, 4, 80, 50)
	picture := must(r.Floats(scene, scarp.PositionRelative, 96, 54))
	if worst, count := offRamp(picture, scene.Camera.Eye, func(x, _ float64) float64 { return (65535 - 128 - x) * step }); worst > step/50 || count < 96*54 {
		t.Errorf("%d points are up to %g m off", count, worst)
	}
	for _, normal := range must(r.Floats(scene, scarp.Normal, 96, 54)).Pixels {
		if vecOf(normal).Sub(v3(step, 1, 0).Unit()).Len() > 2e-3 {
			t.Fatalf("a normal of %v", normal)
		}
	}
}

// Floats are 8 mm apart out there. Had any been used, some steps would change nothing and others eight times too much.
func TestNoJitterFarFromTheOrigin(t *testing.T) {
	const width, height, step = 64, 36, 0.001
	ground := must(terrain.FromFunc(257, 257, 800, func(x, z float64) float64 { return 3000 + 400*math.Sin(x/2100)*math.Cos(z/1700) }))
	level := ground.HeightAt(100_000, -100_000)
	stones := cobbles(0.9, 0.05)
	stones.Textures.Albedo, stones.Parallax.Mode = stones.Textures.Height, material.ParallaxOff
	red := stones
	red.Color = [3]float64{1, 0.2, 0.2}
	scene, r := sceneOf(ground, terrain.Layer{Material: stones}, terrain.Layer{Material: red, Altitude: [2]float64{level, 1e9}}), newRenderer(t)
	start := standing(ground, 100_000, -100_000, 1.7, 40, 70)
	for _, view := range []scarp.View{scarp.PositionRelative, scarp.Albedo} {
		var last *scarp.Floats
		least, most := math.Inf(1), 0.0
		for i := range 10 {
			move := v3(0.6, 0, 0.8).Scale(step * float64(i))
			scene.Camera = scarp.Camera{Eye: start.Eye.Add(move), Target: start.Target.Add(move), FOV: 30}
			now := must(r.Floats(scene, view, width, height))
			if last != nil {
				var change float64
				for k, p := range now.Pixels {
					change += vecOf(p).Sub(vecOf(last.Pixels[k])).Len() / (width * height)
				}
				least, most = min(least, change), max(most, change)
			}
			last = now
		}
		t.Logf("%s: a step changes a pixel by %.3g to %.3g", view, least, most)
		if !(least > 0 && most < 1.1*least) || (view == scarp.PositionRelative && most > step) {
			t.Errorf("%s: the steps are uneven", view)
		}
	}
}

func TestQueriesAgreeWithThePicture(t *testing.T) {
	const width, height = 96, 54
	scene, r := sceneOf(noise()), newRenderer(t)
	ground := scene.Terrain
	ground.Exaggeration, scene.Tessellation.ErrorPx = 1.5, 0.1
	scene.Camera = standing(ground, 100, -50, 60, 200, 80)
	scene.Camera.FOV = 20 // a pixel that covers much of a cell gets a mean normal
	positions, normals := must(r.Floats(scene, scarp.Position, width, height)), must(r.Floats(scene, scarp.Normal, width, height))
	var misses, turns []float64
	for i, p := range positions.Pixels {
		drawn := vecOf(p)
		point, _ := ground.Raycast(scene.Camera.Eye, drawn.Sub(scene.Camera.Eye), math.Inf(1))
		misses = append(misses, point.Sub(drawn).Len()/(drawn.Sub(scene.Camera.Eye).Len()*pixelAngle(scene.Camera, height)))
		turns = append(turns, ground.NormalAt(drawn.X, drawn.Z).Sub(vecOf(normals.Pixels[i])).Len())
	}
	if miss, turn := percentile(misses, 0.95), percentile(turns, 0.99); !(miss < 0.3 && turn < 0.01) {
		t.Errorf("rays miss by %g px and normals differ by %g", miss, turn)
	}
}

func TestWildScalesGiveAPictureOrAnError(t *testing.T) {
	r := newRenderer(t)
	for _, c := range []struct {
		cell, scale float64
		refusal     string
	}{
		{1e-4, 1e-9, ""}, {1e-4, 1e5, ""}, {1e6, 1e5, ""}, {1e6, 0, ""}, {1, -1e3, ""},
		{0, 1, "cell_size"}, {math.NaN(), 1, "cell_size"}, {math.Inf(1), 1, "cell_size"}, {1, math.NaN(), "height_scale"}, {1, 1e300, "height_scale"},
	} {
		ground := terrainOf(9, 9, 1, func(x, z float64) float64 { return 900 * math.Sin(x) * math.Cos(z) })
		ground.CellSize, ground.HeightScale, ground.Layers = [2]float64{c.cell, c.cell}, c.scale, []terrain.Layer{{Material: material.New(nil)}}
		scene, err := scarp.NewScene(ground)
		if c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%+v gives %v", c, err)
			}
			continue
		}
		for _, p := range must(r.Floats(must(scene, err), scarp.PositionRelative, 32, 18)).Pixels {
			if math.IsInf(vecOf(p).Len(), 0) {
				t.Fatalf("%+v shows %v", c, p)
			}
		}
	}
	if _, err := scarp.NewScene(terrainOf(2, 2, 1, func(x, _ float64) float64 { return 6e38 * x })); err == nil || !strings.Contains(err.Error(), "heights run from") {
		t.Errorf("the largest floats give %v", err)
	}
}
