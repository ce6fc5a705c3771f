package render_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// holedSlope is a height function with a round hole and a rectangular one. It is otherwise planar, so only the holes
// need tessellation.
func holedSlope(x, z float64) float64 {
	if math.Hypot(x+150, z-40) < 130 || (x > 200 && x < 320 && z < 100) {
		return math.NaN()
	}
	return 500 + x/5 - z/10
}

// checkAgainstRays compares each pixel with Terrain.Raycast, and returns the number of sky pixels.
// A pixel on a silhouette may instead agree with a ray up to a pixel away.
func checkAgainstRays(t *testing.T, r *scarp.Renderer, scene *scarp.Scene) (holes int) {
	t.Helper()
	const width, height = 96, 54
	picture := must(r.Floats(scene, scarp.Position, width, height))
	for i, p := range picture.Pixels {
		agrees := func(dx, dy float64) bool {
			ray := rayThrough(scene.Camera, width, height, float64(i%width)+dx, float64(i/width)+dy)
			point, hit := scene.Terrain.Raycast(scene.Camera.Eye, ray, math.Inf(1))
			return hit != isSky(p) && (!hit || point.Sub(vecOf(p)).Len() < 4*pixelAngle(scene.Camera, height)*point.Sub(scene.Camera.Eye).Len())
		}
		around := func(d float64) bool { return agrees(-d, -d) || agrees(d, -d) || agrees(-d, d) || agrees(d, d) }
		if !agrees(0, 0) && !around(0.01) && !around(1) { // 0.01 is for grazing angles, where rays a pixel apart hit far apart
			t.Fatalf("pixel %d, %d shows %v", i%width, i/width, p)
		}
		if isSky(p) {
			holes++
		}
	}
	return holes
}

// checkHolesAndEdits draws a terrain of holedSlope, with cells of 10 m, before and after edits that fill and cut holes.
func checkHolesAndEdits(t *testing.T, r *scarp.Renderer, ground *terrain.Terrain) {
	t.Helper()
	scene := sceneOf(ground)
	above := scarp.Camera{Eye: v3(0, 1000, 60), Target: v3(0, 500, 0), FOV: 50}
	for _, camera := range []scarp.Camera{above, {Eye: v3(-10, 510, 40), Target: v3(-25, 495, 45), FOV: 50}} {
		scene.Camera = camera
		if holes := checkAgainstRays(t, r, scene); holes < 500 || holes > 4500 {
			t.Errorf("%d pixels see through", holes)
		}
		for _, p := range must(r.Floats(scene, scarp.Position, 96, 54)).Pixels {
			if off := float64(p[1] - (500 + p[0]/5 - p[2]/10)); math.Abs(off) > 0.01 {
				t.Fatalf("%v is %g m off the slope", p, off)
			}
		}
	}

	scene.Camera = above
	before := checkAgainstRays(t, r, scene)
	columns, rows := ground.Grid.Size()
	middle := image.Pt(columns/2, rows/2)
	edit := func(area image.Rectangle, value float64) {
		if err := ground.Grid.Edit(area.Add(middle), slices.Repeat([]float32{float32(value)}, area.Dx()*area.Dy())); err != nil {
			t.Fatal(err)
		}
	}
	edit(image.Rect(2, -15, 12, -5), 600)
	edit(image.Rect(-30, -10, 0, 20), 470)
	if holes := checkAgainstRays(t, r, scene); holes > before-400 || ground.HeightAt(70, -100) != 600 {
		t.Errorf("with one hole filled, %d pixels see through, after %d", holes, before)
	}
	edit(image.Rect(3, 5, 13, 15), math.NaN())
	checkAgainstRays(t, r, scene)
	if !math.IsNaN(ground.HeightAt(80, 100)) {
		t.Error("the new hole has ground")
	}
}

func TestHoles(t *testing.T) {
	r := newRenderer(t)
	checkHolesAndEdits(t, r, must(terrain.FromFunc(701, 131, 10, holedSlope)))

	// Rough ground beside a hole: the only open edges are on its outline, and an export covers exactly the remaining area.
	ground := must(terrain.FromFunc(91, 70, 10, func(x, z float64) float64 { return 0*holedSlope(x, z) + ridgeHeight(x/10, z/10) }))
	scene := sceneOf(ground)
	scene.Culling, scene.Camera = tess.Culling{}, cameraAbove(ground, 0, 40, 30, 270, 30)
	scene.Tessellation.ErrorPx = 0.25
	must(r.Floats(scene, scarp.Depth, 96, 54))
	for _, e := range openInnerEdges(t, r, scene, 0) {
		p := vecOf(e[0]).Add(vecOf(e[1])).Scale(0.5).Add(scene.Camera.Eye)
		void := func(dx, dz float64) bool { return math.IsNaN(ground.HeightAt(p.X+dx, p.Z+dz)) }
		if void(-0.01, -0.01) == void(0.01, 0.01) {
			t.Fatalf("an open edge at %v", p)
		}
	}
	var want, got float64
	for i := range 90 * 69 {
		if !math.IsNaN(ground.HeightAt(float64(i%90)*10-445, float64(i/90)*10-340)) {
			want += 100
		}
	}
	exported := must(r.Export(scene, scarp.ExportOptions{Tolerance: 3})).Meshes[0]
	for _, face := range exported.Faces {
		corner := func(k int) scarp.Vec3 { return vecOf(exported.Vertices[face.Corners[k]].Position) }
		got += corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Y / 2
	}
	if math.Abs(got-want) > 1 {
		t.Errorf("the export covers %g m², not %g", got, want)
	}
}
