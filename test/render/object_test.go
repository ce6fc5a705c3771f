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

func TestObjectsComeMoveAndGo(t *testing.T) {
	ground := terrainOf(33, 33, 1, func(x, _ float64) float64 { return x / 4 })
	scene, r, box := sceneOf(ground), newRenderer(t), objectOf(mesh.Box(2))
	heightAt := func(x float64) float64 {
		scene.Camera = scarp.Camera{Eye: v3(x, 20, 0.3), Target: v3(x, 0, 0.3), FOV: 20}
		return centerPixel(r, scene, scarp.Position).Y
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
	initialBytes := must(r.Stats()).GPUBytes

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
	if now := must(r.Stats()).GPUBytes; now != initialBytes {
		t.Errorf("GPU memory went from %d to %d bytes", initialBytes, now)
	}
	scene.Terrain = nil
	if !math.IsNaN(heightAt(0)) {
		t.Error("an empty scene shows something")
	}
}

// All instances must be in the one index buffer that the frame draws.
func TestInstancesShareMeshAndDraw(t *testing.T) {
	shared, r := mesh.Box(0.5), newRenderer(t)
	var objects []*scarp.Object
	for i := range 900 {
		objects = append(objects, &scarp.Object{Mesh: shared, Transform: mesh.Translate(float64(i%30), float64(i/30), float64(i%7)/10)})
	}
	scene := objectScene(objects...)
	scene.Culling = tess.Culling{}
	for _, i := range []int{0, 431, 899} {
		x, y := float64(i%30), float64(i/30)
		scene.Camera = scarp.Camera{Eye: v3(x, y, 40), Target: v3(x, y, 0), FOV: 20}
		if at := centerPixel(r, scene, scarp.Position); !near(at, v3(x, y, float64(i%7)/10+0.25), 1e-3) {
			t.Errorf("instance %d is at %v", i, at)
		}
	}
	if _, indices, err := lastTriangles(r); err != nil || len(indices) != 900*12*3 {
		t.Errorf("%d indices: %v", len(indices), err)
	}
}

func TestBadObjectsAreRefused(t *testing.T) {
	r, badIndex := newRenderer(t), mesh.Box(1)
	badIndex.Faces[2].Corners[1] = 999
	nanVertex := mesh.Box(1)
	nanVertex.Vertices[3].Position[0] = float32(math.NaN())
	scene := objectScene(objectOf(mesh.Box(1)))
	good := scene.Objects
	for want, object := range map[string]*scarp.Object{
		"no mesh":          {},
		"mesh.Identity":    {Mesh: mesh.Box(1)},
		"NaN":              {Mesh: mesh.Box(1), Transform: mesh.Translate(math.NaN(), 0, 0)},
		"index 999":        objectOf(badIndex),
		"is not finite":    objectOf(nanVertex),
		"material.mapping": objectOf(mesh.Box(1), material.Material{}),
	} {
		scene.Objects = []*scarp.Object{good[0], objectOf(octahedron()), object}
		if _, err := r.Image(scene, scarp.Depth, 8, 8); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which does not mention %q", err, want)
		}
		scene.Objects = good
		if math.IsNaN(centerPixel(r, scene, scarp.Position).X) {
			t.Errorf("after %q a good scene shows nothing", want)
		}
	}
}
