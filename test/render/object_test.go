package render_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

const probeSize = 65

// middle returns what the middle pixel shows.
func middle(r *scarp.Renderer, scene *scarp.Scene, view scarp.View) scarp.Vec3 {
	return vecOf(must(r.Floats(scene, view, probeSize, probeSize)).At(probeSize/2, probeSize/2))
}

func near(a, b scarp.Vec3, within float64) bool { return a.Sub(b).Len() <= within }

func TestCullModesAndWindings(t *testing.T) {
	r := newRenderer(t)
	for _, c := range []struct {
		cull    material.Cull
		winding material.Winding
		wall    float64 // the z of the wall that shows
	}{
		{material.CullBack, material.CounterClockwise, 0.5},
		{material.CullFront, material.CounterClockwise, -0.5},
		{material.CullNone, material.CounterClockwise, 0.5},
		{material.CullBack, material.Clockwise, -0.5},
		{material.CullFront, material.Clockwise, 0.5},
	} {
		for _, transform := range []mesh.Transform{mesh.Identity(), mesh.Scale(-1, 1, 1), mesh.Scale(-2, -3, 1), mesh.Scale(1, 0.5, -1)} {
			for _, culling := range []tess.Culling{{}, tess.DefaultCulling()} {
				m := material.New(nil)
				m.Cull, m.FrontFace = c.cull, c.winding
				scene := showing(&scarp.Object{Mesh: mesh.Box(1), Transform: transform, Materials: []material.Material{m}})
				scene.Camera, scene.Culling = scarp.Camera{Eye: v3(0.1, 0.05, 4), Target: v3(0.1, 0.05, 0), FOV: 30}, culling
				if at, normal := middle(r, scene, scarp.Position), middle(r, scene, scarp.Normal); !near(at, v3(0.1, 0.05, c.wall), 1e-3) || !near(normal, v3(0, 0, 1), 1e-3) {
					t.Errorf("%+v under %v: sees %v with normal %v", c, transform, at, normal)
				}
			}
		}
	}
}

func TestConesCullPatchesThatFaceAway(t *testing.T) {
	scene, r := showing(objectOf(mesh.Sphere(1))), newRenderer(t)
	scene.Tessellation.Smoothing, scene.Tessellation.ErrorPx = tess.PN, 0.05
	emitted := func(backface bool) (*scarp.Floats, int) {
		scene.Culling = tess.Culling{Backface: backface}
		return must(r.Floats(scene, scarp.Position, 128, 128)), must(r.Stats()).TrianglesEmitted
	}
	whole, all := emitted(false)
	culled, kept := emitted(true)
	if kept > all*3/4 || differing(whole, culled) > 0 {
		t.Errorf("cones keep %d of %d triangles and change %d pixels", kept, all, differing(whole, culled))
	}
}

// A raised, stretched and mirrored sphere: relief is in metres, outward, along the ellipsoid's normal.
func TestReliefFollowsTransformedNormals(t *testing.T) {
	raised := material.New(&material.Set{Height: solid(255, 255, 255)})
	raised.Relief, raised.Midlevel = 0.25, 0
	scene, r := showing(&scarp.Object{Mesh: mesh.Sphere(1), Transform: mesh.Scale(-3, 1, 1), Materials: []material.Material{raised}}), newRenderer(t)
	scene.Tessellation.Smoothing, scene.Tessellation.ErrorPx = tess.PN, 0.1
	on := v3(3*math.Cos(1), math.Sin(1), 0)
	normal := v3(on.X/9, on.Y, 0).Unit()
	want := on.Add(normal.Scale(0.25))
	scene.Camera = scarp.Camera{Eye: want.Add(normal.Scale(5)), Target: want, FOV: 10}
	if at, shading := middle(r, scene, scarp.Position), middle(r, scene, scarp.Normal); !near(at, want, 0.003) || !near(shading, normal, 0.01) {
		t.Errorf("sees %v with normal %v, not %v with %v", at, shading, want, normal)
	}
}

func TestObjectsComeMoveAndGo(t *testing.T) {
	ground := terrainOf(33, 33, 1, func(x, _ float64) float64 { return x / 4 })
	scene, r, box := sceneOf(ground), newRenderer(t), objectOf(mesh.Box(2))
	heightAt := func(x float64) float64 {
		scene.Camera = scarp.Camera{Eye: v3(x, 20, 0.3), Target: v3(x, 0, 0.3), FOV: 20}
		return middle(r, scene, scarp.Position).Y
	}
	expect := func(when string, x, want float64) {
		t.Helper()
		if got := heightAt(x); !(math.Abs(got-want) < 1e-3) {
			t.Errorf("%s: height %g at x = %g, not %g", when, got, x, want)
		}
	}
	expect("bare", 0, 0)
	scene.Objects = append(scene.Objects, box)
	expect("added", 0, 1)
	held := must(r.Stats()).GPUBytes

	box.Transform = mesh.Translate(4, 0, 0) // half of its top is now under the slope
	expect("moved", 0, 0)
	expect("moved", 3.9, 1)
	expect("moved", 4.1, 4.1/4)
	scene.Objects = append(scene.Objects, &scarp.Object{Mesh: octahedron(), Transform: mesh.Translate(0, 5, 0.3)})
	expect("another added", 0, 6)
	scene.Objects = scene.Objects[1:]
	expect("first removed", 3.9, 3.9/4)
	expect("first removed", 0, 6)
	scene.Objects = nil
	expect("all removed", 0, 0)
	if now := must(r.Stats()).GPUBytes; now != held {
		t.Errorf("GPU memory went from %d to %d bytes", held, now)
	}
	scene.Terrain = nil
	if !math.IsNaN(heightAt(0)) {
		t.Error("an empty scene shows something")
	}
}

// All instances are in the one index buffer that the frame's single draw reads.
func TestInstancesShareMeshAndDraw(t *testing.T) {
	shared, r := mesh.Box(0.5), newRenderer(t)
	var objects []*scarp.Object
	for i := range 900 {
		objects = append(objects, &scarp.Object{Mesh: shared, Transform: mesh.Translate(float64(i%30), float64(i/30), float64(i%7)/10)})
	}
	scene := showing(objects...)
	scene.Culling = tess.Culling{}
	for _, i := range []int{0, 431, 899} {
		x, y := float64(i%30), float64(i/30)
		scene.Camera = scarp.Camera{Eye: v3(x, y, 40), Target: v3(x, y, 0), FOV: 20}
		if at := middle(r, scene, scarp.Position); !near(at, v3(x, y, float64(i%7)/10+0.25), 1e-3) {
			t.Errorf("instance %d is at %v", i, at)
		}
	}
	if _, indices, err := emittedBy(r); err != nil || len(indices) != 900*12*3 {
		t.Errorf("%d indices: %v", len(indices), err)
	}
}

func TestBadObjectsAreRefused(t *testing.T) {
	r, broken := newRenderer(t), mesh.Box(1)
	broken.Faces[2].Corners[1] = 999
	lost := mesh.Box(1)
	lost.Vertices[3].Position[0] = float32(math.NaN())
	scene := showing(objectOf(mesh.Box(1)))
	good := scene.Objects
	for want, object := range map[string]*scarp.Object{
		"no mesh":          {},
		"mesh.Identity":    {Mesh: mesh.Box(1)},
		"NaN":              {Mesh: mesh.Box(1), Transform: mesh.Translate(math.NaN(), 0, 0)},
		"index 999":        objectOf(broken),
		"is not finite":    objectOf(lost),
		"material.mapping": objectOf(mesh.Box(1), material.Material{}),
	} {
		scene.Objects = []*scarp.Object{good[0], objectOf(octahedron()), object}
		if _, err := r.Image(scene, scarp.Depth, 8, 8); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which does not mention %q", err, want)
		}
		if scene.Objects = good; math.IsNaN(middle(r, scene, scarp.Position).X) {
			t.Errorf("after %q a good scene shows nothing", want)
		}
	}
}

// frontOn returns the albedo, or another view, at a point of a model that faces +Z.
func frontOn(r *scarp.Renderer, scene *scarp.Scene, view scarp.View, x, y float64) scarp.Vec3 {
	scene.Camera = scarp.Camera{Eye: v3(x, y, 20), Target: v3(x, y, 0), FOV: 0.5}
	return middle(r, scene, view)
}

// countHues counts the green and the red pixels within a square of a model that faces +Z.
func countHues(r *scarp.Renderer, scene *scarp.Scene, x, y, side float64) (green, red int) {
	scene.Camera = scarp.Camera{Eye: v3(x, y, 50), Target: v3(x, y, 0), FOV: 2 * math.Atan(side/100) * 180 / math.Pi}
	for _, p := range must(r.Floats(scene, scarp.Albedo, 64, 64)).Pixels {
		if p[1] > 2*p[0] && p[1] > 2*p[2] {
			green++
		}
		if p[0] > 2*p[1] && p[0] > 2*p[2] {
			red++
		}
	}
	return green, red
}

func TestNegativeScaleModel(t *testing.T) {
	scene, r := showing(realObjects(t, "NegativeScaleTest.glb")...), newRenderer(t)
	// A tick shows where the right faces are culled, and a cross where the wrong ones are.
	for _, y := range []float64{2.68, 1.52} {
		for _, x := range []float64{0, 1.9, 3.83} {
			if green, red := countHues(r, scene, x, y, 0.8); green < 200 || red > 0 {
				t.Errorf("the mark at %g, %g has %d green and %d red pixels", x, y, green, red)
			}
		}
	}
	// The spheres are lit alike however they are mirrored.
	for _, y := range []float64{-1, -2.25, -3.5} {
		for _, x := range []float64{1, 3} {
			if normal := frontOn(r, scene, scarp.Normal, x+0.25, y+0.25); !near(normal, v3(0.5, 0.5, math.Sqrt(0.5)), 0.03) {
				t.Errorf("the sphere at %g, %g has the normal %v", x, y, normal)
			}
		}
	}
}

func TestTextureTransformModel(t *testing.T) {
	scene, r := showing(realObjects(t, "TextureTransformTest/TextureTransformTest.gltf")...), newRenderer(t)
	for x, hue := range map[float64]scarp.Vec3{-1.1: v3(0, 1, 0), 0: v3(0, 0, 1), 1.1: v3(0, 1, 1).Unit()} {
		if albedo := frontOn(r, scene, scarp.Albedo, x-0.35, 0.9); !near(albedo.Unit(), hue, 0.05) {
			t.Errorf("the offset square at x = %g is %v", x, albedo)
		}
	}
	// Each arrow runs from its square's top left corner toward the green mark.
	for _, arrow := range [][4]float64{{-1.6, -0.05, -1.18, -1.07}, {-0.5, -0.05, 0.02, -0.57}, {0.8, -0.17, 1.03, -0.8}} {
		darkest := 1.0
		for nudge := -0.02; nudge < 0.03; nudge += 0.02 {
			darkest = min(darkest, frontOn(r, scene, scarp.Albedo, 0.3*arrow[0]+0.7*arrow[2]+nudge, 0.3*arrow[1]+0.7*arrow[3]).Y)
		}
		if beside := frontOn(r, scene, scarp.Albedo, arrow[0]+0.55, arrow[1]-0.2).Y; darkest > 0.1 || beside < 0.5 {
			t.Errorf("the arrow toward %g, %g: %.2f on its line, and %.2f beside it", arrow[2], arrow[3], darkest, beside)
		}
	}
}
