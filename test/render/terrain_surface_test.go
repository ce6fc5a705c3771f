package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/terrain"
)

// maxHeightError returns the greatest vertical distance from the points of a PositionRelative view to a height
// function, and the number of points.
func maxHeightError(picture *scarp.Floats, eye scarp.Vec3, height func(x, z float64) float64) (worst float64, count int) {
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
		scene.Camera = cameraAbove(ground, width/2, depth/2, 20, 0, 89.99)
		worst, count := maxHeightError(must(r.Floats(scene, scarp.PositionRelative, 64, 64)), scene.Camera.Eye, func(x, z float64) float64 { return 2 * ramp(x, z) })
		if worst > 0.01 || count != 32*32 {
			t.Errorf("%v: %d pixels of the corner, up to %g m off", size, count, worst)
		}
	}
}

// The ramp changes by one 16-bit step a sample, at the top of the 16-bit range.
func TestASixteenBitRampHasNoTerraces(t *testing.T) {
	const side, step = 257, 0.125
	values := make([]float32, side*side)
	for i := range values {
		values[i] = float32(65535 - i%side)
	}
	scene, r := sceneOf(terrain.New(must(terrain.NewGrid(side, side, values)), 1, step)), newRenderer(t)
	scene.Camera = cameraAbove(scene.Terrain, 0.3, 0, 4, 80, 50)
	picture := must(r.Floats(scene, scarp.PositionRelative, 96, 54))
	if worst, count := maxHeightError(picture, scene.Camera.Eye, func(x, _ float64) float64 { return (65535 - 128 - x) * step }); worst > step/50 || count < 96*54 {
		t.Errorf("%d points are up to %g m off", count, worst)
	}
	for _, normal := range must(r.Floats(scene, scarp.Normal, 96, 54)).Pixels {
		if vecOf(normal).Sub(v3(step, 1, 0).Unit()).Len() > 2e-3 {
			t.Fatalf("a normal of %v", normal)
		}
	}
}

func TestQueriesAgreeWithThePicture(t *testing.T) {
	const width, height = 96, 54
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
	ground := scene.Terrain
	ground.Exaggeration, scene.Tessellation.ErrorPx = 1.5, 0.1
	scene.Camera = cameraAbove(ground, 100, -50, 60, 200, 80)
	scene.Camera.FOV = 20 // narrow, since a pixel that covers much of a cell gets an averaged normal
	positions, normals := must(r.Floats(scene, scarp.Position, width, height)), must(r.Floats(scene, scarp.Normal, width, height))
	var positionErrors, normalErrors []float64
	for i, p := range positions.Pixels {
		drawn := vecOf(p)
		point, _ := ground.Raycast(scene.Camera.Eye, drawn.Sub(scene.Camera.Eye), math.Inf(1))
		positionErrors = append(positionErrors, point.Sub(drawn).Len()/(drawn.Sub(scene.Camera.Eye).Len()*pixelAngle(scene.Camera, height)))
		normalErrors = append(normalErrors, ground.NormalAt(drawn.X, drawn.Z).Sub(vecOf(normals.Pixels[i])).Len())
	}
	if positionError, normalError := percentile(positionErrors, 0.95), percentile(normalErrors, 0.99); !(positionError < 0.3 && normalError < 0.01) {
		t.Errorf("rays miss by %g px and normals differ by %g", positionError, normalError)
	}
}

// A half float would make steps of 2 m at this height.
func TestHighRampHasNoTerraces(t *testing.T) {
	ground := terrainOf(300, 7, 1, func(x, _ float64) float64 { return 40_000 + x + 149.5 })
	ground.HeightScale = 0.1
	scene, r := sceneOf(ground), newRenderer(t)
	scene.Camera = cameraAbove(ground, 20, 0, 2, 90, 80)
	for _, p := range must(r.Floats(scene, scarp.Position, 64, 64)).Pixels {
		if want := 4000 + (float64(p[0])+149.5)/10; !(math.Abs(float64(p[1])-want) < 2e-3) {
			t.Fatalf("%v is not at height %g", p, want)
		}
	}
}

func TestTerrainNormalsArePerPixel(t *testing.T) {
	r := newRenderer(t)
	for _, ground := range []*terrain.Terrain{noisyTerrain(), bilinear(noisyTerrain())} {
		scene := sceneOf(ground)
		truth := newTrueSurface(ground)
		scene.Camera, scene.Tessellation.ErrorPx = cameraAbove(ground, 100, 50, 60, 30, 70), 16
		positions, normals := must(r.Floats(scene, scarp.Position, 96, 96)), must(r.Floats(scene, scarp.Normal, 96, 96))
		var errors []float64
		for i, p := range positions.Pixels {
			_, want := truth.base(float64(p[0]), float64(p[2]))
			errors = append(errors, vecOf(normals.Pixels[i]).Sub(want).Len())
		}
		if worst := percentile(errors, 0.99); !(worst < 1e-3) {
			t.Errorf("%s: normals are off by %g", ground.Interpolation, worst)
		}
	}
}
