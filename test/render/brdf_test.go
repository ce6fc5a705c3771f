package render_test

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/sky"
)

// twoColorSky returns an environment map with one colour in the west and another in the east.
func twoColorSky(west, east [3]float32) *sky.Image {
	return must(sky.NewImage(2, 1, [][3]float32{west, east}))
}

// A white sphere under a uniform sky of radiance 1 must be invisible, if the BRDF conserves energy.
func TestWhiteFurnace(t *testing.T) {
	ball := &scarp.Object{Mesh: mesh.Sphere(1), Transform: mesh.Identity(), Materials: []material.Material{material.New(nil)}}
	scene, r, m := must(scarp.NewScene(nil, ball)), newRenderer(t), &ball.Materials[0]
	scene.Sky.Model, scene.Sky.SunIntensity, m.Color = sky.Uniform, 0, [3]float64{1, 1, 1}
	worst := 0.0
	for _, scene.Sky.Image = range []*sky.Image{nil, twoColorSky([3]float32{1, 1, 1}, [3]float32{1, 1, 1})} {
		for _, m.Metallic = range []float64{0, 0.5, 1} {
			for _, m.Roughness = range []float64{0, 0.1, 0.25, 0.5, 0.75, 1} {
				for i, p := range must(r.Floats(scene, scarp.Shaded, 40, 40)).Pixels {
					off := max(math.Abs(float64(p[0])-1), math.Abs(float64(p[1])-1), math.Abs(float64(p[2])-1))
					worst = max(worst, off)
					if !(off <= 0.03) {
						t.Fatalf("metallic %g, roughness %g: pixel %d is %v", m.Metallic, m.Roughness, i, p)
					}
				}
			}
		}
	}
	t.Logf("every pixel is within %.2f%% of 1", 100*worst)

	// Check that the sphere is really drawn, and that it reflects an environment map the right way round.
	scene.Camera, m.Roughness = scarp.Camera{Eye: v3(0, 0, 6), FOV: 20}, 0
	scene.Sky.Image = twoColorSky([3]float32{2, 0, 0}, [3]float32{0, 0, 3})
	m.Color = [3]float64{0.5, 0.5, 0.5}
	picture := must(r.Floats(scene, scarp.Shaded, 40, 40))
	if left, right := vecOf(picture.At(12, 20)), vecOf(picture.At(27, 20)); !near(left, v3(1, 0, 0), 0.03) || !near(right, v3(0, 0, 1.5), 0.03) {
		t.Errorf("a grey mirror shows %.3f on the west and %.3f on the east", left, right)
	}
}

// Khronos's sample model has two grids of 7x7 spheres, a millimetre apart: roughness rises to the right and metalness
// upward. The front grid is grey, and the grid 3 mm behind it is golden.
func TestMetalRoughSpheres(t *testing.T) {
	model := must(meshfile.Read(os.DirFS(realdata.Path(t, "meshes")), "MetalRoughSpheresNoTextures.glb"))
	// The whole model has a million triangles, so keep only the smooth column and the metal row, which are probed.
	probed := slices.DeleteFunc(scarp.ObjectsOf(model), func(o *scarp.Object) bool {
		at := o.Transform.Apply([3]float64{})
		return math.Abs(at[0]) > 1e-4 && (math.Abs(at[1]-0.006) > 1e-4 || at[2] < -1e-4)
	})
	scene, r := must(scarp.NewScene(nil, probed...)), newRenderer(t)
	const cell, side = 15, 7 * 15 // pixels; a ball's radius is 5.25
	gray, gold := v3(0.6038, 0.6038, 0.6038), v3(0.6038, 0.4397, 0.0123)
	draw := func(z float64) func(column, row, aside int) scarp.Vec3 {
		scene.Camera = scarp.Camera{Eye: v3(0.003, 0.003, z), Target: v3(0.003, 0.003, -0.0015), Orthographic: true, Span: 0.007, FOV: 30}
		picture := must(r.Floats(scene, scarp.Shaded, side, side))
		return func(column, row, aside int) scarp.Vec3 {
			return vecOf(picture.At(column*cell+cell/2+aside, (6-row)*cell+cell/2))
		}
	}

	// Under uniform light a smooth metal shows its base colour. A dielectric adds a specular reflection of 4%.
	scene.Sky.Model, scene.Sky.SunIntensity = sky.Uniform, 0
	ball := draw(0.01)
	for row := range 7 {
		want := gray.Add(v3(1, 1, 1).Sub(gray).Scale(0.04 * (1 - float64(row)/6)))
		if got := ball(0, row, 0); !near(got, want, 0.02) {
			t.Errorf("the smooth grey ball of metalness %d/6 is %.3f, not %.3f", row, got, want)
		}
	}
	ball = draw(-0.013) // from behind, where the smooth balls are on the right
	if metal, paint := ball(6, 6, 0), ball(6, 0, 0); !near(metal, gold, 0.02) || math.Abs(paint.Z-0.052) > 0.005 {
		t.Errorf("smooth gold is %.3f, and as a dielectric %.3f", metal, paint)
	}

	// With the only light behind the eye, the highlight's peak is F / (4 alpha²). It dims and spreads with roughness.
	scene.Sky.Intensity, scene.Sky.SunIntensity, scene.Sun = 0, 1, scarp.Sun{Azimuth: 180}
	ball = draw(0.01)
	for column := 1; column < 7; column++ {
		alpha := math.Pow(float64(column)/6, 2)
		if got, want := ball(column, 6, 0).Y, gray.Y/(4*alpha*alpha); column >= 2 && column <= 3 && math.Abs(got/want-1) > 0.1 {
			t.Errorf("the highlight at roughness %d/6 is %.3f, not %.3f", column, got, want)
		}
		if column > 1 && (ball(column, 6, 0).Y >= ball(column-1, 6, 0).Y || ball(column, 6, 4).Y <= ball(column-1, 6, 4).Y && column < 6) {
			t.Errorf("the highlight does not dim and spread at roughness %d/6", column)
		}
	}
	if metal, paint := ball(0, 6, 3).Y, ball(0, 0, 3).Y; metal > 0.01 || math.Abs(paint/(0.96*gray.Y*math.Sqrt(1-9/5.25/5.25))-1) > 0.03 {
		t.Errorf("beside the highlight a mirror has %.3f, and smooth paint %.3f", metal, paint)
	}
}
