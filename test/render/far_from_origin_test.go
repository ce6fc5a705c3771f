package render_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/obj"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// These are typical UTM and Earth-centred coordinates, at which float32 has a precision of 0.25 to 0.5 m.
// They are whole metres, so a texture that repeats every metre looks the same there as at the origin.
var (
	utm  = v3(500000, 100, -5000000)
	ecef = v3(-2694045, -4293642, 3857878)
)

// objFileAt writes an OBJ file with a copy of a mesh at each place, and returns the objects read from it.
func objFileAt(m *mesh.Mesh, mat material.Material, places ...scarp.Vec3) []*scarp.Object {
	var file strings.Builder
	for i, place := range places {
		for _, v := range m.Vertices {
			p := vecOf(v.Position).Add(place)
			fmt.Fprintf(&file, "v %.6f %.6f %.6f\n", p.X, p.Y, p.Z)
		}
		for _, f := range m.Faces {
			file.WriteString("f")
			for _, corner := range f.Corners[:f.Sides] {
				fmt.Fprint(&file, " ", i*len(m.Vertices)+int(corner)+1)
			}
			file.WriteString("\n")
		}
	}
	objects := scarp.ObjectsOf(must(obj.Read(fstest.MapFS{"a.obj": {Data: []byte(file.String())}}, "a.obj")))
	for _, object := range objects {
		object.Materials = []material.Material{mat}
	}
	return objects
}

// float32MeshAt returns an object whose float32 vertices include the offset to a place, as in a binary file or a mesh
// that a program builds.
func float32MeshAt(m *mesh.Mesh, mat material.Material, place scarp.Vec3) []*scarp.Object {
	moved := *m
	moved.Vertices = slices.Clone(m.Vertices)
	for i := range moved.Vertices {
		moved.Vertices[i].Position = vecOf(m.Vertices[i].Position).Add(place).Float32()
	}
	return []*scarp.Object{{Mesh: &moved, Transform: mesh.Identity(), Materials: []material.Material{mat}}}
}

// triplanarCobbles returns cobbles that are projected in world space.
func triplanarCobbles() material.Material {
	m := cobbles(1, 0.1)
	m.Mapping = material.MappingTriplanar
	return m
}

// fractionDiffering returns the fraction of pixels that differ by more than a tolerance, among those that show a
// surface in either picture.
func fractionDiffering(a, b *scarp.Floats, tolerance float64) float64 {
	var shown, differing float64
	for i := range a.Width * a.Height {
		p, q := a.At(i%a.Width, i/a.Width), b.At(i%a.Width, i/a.Width)
		if !isSky(p) || !isSky(q) {
			shown++
			if !(vecOf(p).Sub(vecOf(q)).Len() <= tolerance) {
				differing++
			}
		}
	}
	return differing / shown
}

func TestDistantMeshIsDrawnAsAtTheOrigin(t *testing.T) {
	const side = 48
	r, mat := newRenderer(t), triplanarCobbles()
	for name, objectsAt := range map[string]func(scarp.Vec3) []*scarp.Object{
		"read from a file": func(place scarp.Vec3) []*scarp.Object { return objFileAt(mesh.Torus(0.7, 0.3), mat, place) },
		"float32 vertices": func(place scarp.Vec3) []*scarp.Object { return float32MeshAt(mesh.Box(2), mat, place) },
	} {
		home := must(scarp.NewScene(nil, objectsAt(scarp.Vec3{})...))
		want := must(r.Floats(home, scarp.PositionRelative, side, side))
		for _, place := range []scarp.Vec3{utm, ecef} {
			scene := must(scarp.NewScene(nil, objectsAt(place)...))
			if off := scene.Camera.Eye.Sub(place).Sub(home.Camera.Eye).Len(); off > 1e-5 {
				t.Errorf("%s at %v: the default camera is %g m off", name, place, off)
			}
			if share := fractionDiffering(must(r.Floats(scene, scarp.PositionRelative, side, side)), want, 5e-4); !(share < 0.01) {
				t.Errorf("%s at %v: %.0f%% of the pixels are over half a millimetre off", name, place, 100*share)
			}
			const x, y = side/2 - 9, side / 2
			picked, seen := must(r.Pick(scene, side, side, x, y)), vecOf(want.At(x, y)).Add(home.Camera.Eye).Add(place)
			if picked == nil || !(picked.Position.Sub(seen).Len() < 5e-4) {
				t.Errorf("%s at %v: picked %v, want %v", name, place, picked, seen)
			}
		}
	}
}

func TestStrayVertexIsLeftOutOfTheDefaultView(t *testing.T) {
	const file = "v 500000.1 9 5000000.1\nv 500000.1 9 5000001.1\nv 500001.1 9 5000000.1\nv 0 0 0\nf 4 2 1\nf 1 2 3"
	objects := scarp.ObjectsOf(must(obj.Read(fstest.MapFS{"a.obj": {Data: []byte(file)}}, "a.obj")))
	camera := must(scarp.NewScene(nil, objects...)).Camera
	if off, tile := camera.Eye.Sub(v3(500000.6, 9, 5000000.6)).Len(), objects[0].Materials[0].TileSize; off > 5 || math.Abs(tile-1) > 1e-6 {
		t.Errorf("the camera is %g m from a site of 1 m, and textures repeat every %g m", off, tile)
	}
}

// boundsRelativeTo returns the world-space bounds of one instance of a model, relative to a place.
func boundsRelativeTo(model *mesh.Model, instance int, place scarp.Vec3) (lo, hi scarp.Vec3) {
	one := mesh.Model{Meshes: model.Meshes, Instances: model.Instances[instance : instance+1]}
	low, high := one.Bounds()
	return v3(low[0], low[1], low[2]).Sub(place), v3(high[0], high[1], high[2]).Sub(place)
}

func TestDistantMeshIsExportedAsAtTheOrigin(t *testing.T) {
	r, mat, options := newRenderer(t), triplanarCobbles(), scarp.ExportOptions{Tolerance: 0.05}
	want := must(r.Export(must(scarp.NewScene(nil, objFileAt(mesh.Box(1.3), mat, scarp.Vec3{})...)), options))
	wantLo, wantHi := boundsRelativeTo(want, 0, scarp.Vec3{})
	if want.Instances[0].Transform != mesh.Identity() {
		t.Fatalf("an export at the origin is moved by %v", want.Instances[0].Transform)
	}
	translated := objFileAt(mesh.Box(1.3), mat, scarp.Vec3{})
	translated[0].Transform = mesh.Translate(ecef.X, ecef.Y, ecef.Z)

	for name, c := range map[string]struct {
		objects []*scarp.Object
		places  []scarp.Vec3
	}{
		"one site":    {objFileAt(mesh.Box(1.3), mat, utm), []scarp.Vec3{utm}},
		"placed":      {translated, []scarp.Vec3{ecef}},
		"three sites": {objFileAt(mesh.Box(1.3), mat, scarp.Vec3{}, utm, ecef), []scarp.Vec3{{}, utm, ecef}},
	} {
		got := must(r.Export(must(scarp.NewScene(nil, c.objects...)), options))
		if len(got.Instances) != len(c.places) || len(got.Materials) != 1 {
			t.Fatalf("%s: %d instances and %d materials", name, len(got.Instances), len(got.Materials))
		}
		for i, place := range c.places {
			part := mesh.NewModel(got.Meshes[got.Instances[i].Mesh])
			lo, hi := boundsRelativeTo(got, i, place)
			if off := max(lo.Sub(wantLo).Len(), hi.Sub(wantHi).Len()); off > 1e-4 || exportedOpenEdges(part) != 0 ||
				math.Abs(exportedVolume(part)-exportedVolume(want)) > 1e-4 {
				t.Errorf("%s, site %d: bounds %g m off, %d open edges, volume %g for %g", name, i, off, exportedOpenEdges(part), exportedVolume(part), exportedVolume(want))
			}
		}
	}
}

func TestDistantMeshIsExportedBesideASolidTerrain(t *testing.T) {
	scene := sceneOf(flatTerrain(5, 10))
	scene.Objects = objFileAt(mesh.Box(0.246), material.New(nil), utm)
	got := must(newRenderer(t).Export(scene, scarp.ExportOptions{Tolerance: 0.1, Solid: true}))
	if len(got.Meshes) != 2 || got.Instances[0].Transform != mesh.Identity() || exportedOpenEdges(got) != 0 {
		t.Fatalf("%d meshes, of which the first has %d open edges", len(got.Meshes), exportedOpenEdges(got))
	}
	if lo, _ := boundsRelativeTo(got, 1, utm); lo.Add(v3(0.123, 0.123, 0.123)).Len() > 1e-6 {
		t.Errorf("the box starts at %v from its place", lo)
	}
}

// An object-space projection uses the file's coordinates, even if the mesh is stored relative to a local origin.
func TestDistantMeshProjectsInItsFileCoordinates(t *testing.T) {
	r, inWorld := newRenderer(t), triplanarCobbles()
	inWorld.TileSize = 0.7 // so that no local origin lies at a whole number of tiles
	inObject := inWorld
	inObject.Triplanar.Space = material.SpaceObject
	for name, objectsAt := range map[string]func(material.Material) []*scarp.Object{
		"read from a file": func(m material.Material) []*scarp.Object { return objFileAt(mesh.Box(1.3), m, utm) },
		"float32 vertices": func(m material.Material) []*scarp.Object { return float32MeshAt(mesh.Box(2), m, ecef) },
	} {
		draw := func(m material.Material) *scarp.Floats {
			return must(r.Floats(must(scarp.NewScene(nil, objectsAt(m)...)), scarp.PositionRelative, 48, 48))
		}
		if share := fractionDiffering(draw(inObject), draw(inWorld), 0.002); !(share < 0.02) {
			t.Errorf("%s: %.0f%% of the pixels differ from the projection in world space", name, 100*share)
		}
	}
}

func TestDisplacementFunctionGetsADistantMeshsAltitude(t *testing.T) {
	mat := material.New(nil)
	mat.Relief, mat.Midlevel = 1, 0
	mat.Function = &wgsl.File{Path: "height.wgsl", Text: "fn displacement(p: vec3f, n: vec3f, uv: vec2f) -> f32 { return p.y / 400.0; }"}
	got := must(newRenderer(t).Export(must(scarp.NewScene(nil, objFileAt(mesh.Plane(1.3), mat, utm)...)), scarp.ExportOptions{Tolerance: 1}))
	if lo, _ := boundsRelativeTo(got, 0, utm); lo.Sub(v3(-0.65, utm.Y/400, -0.65)).Len() > 1e-5 {
		t.Errorf("the plane starts at %v from its place", lo)
	}
}

func TestDistantMeshHasSmoothVariation(t *testing.T) {
	r := newRenderer(t)
	mat := material.New(&material.Set{Albedo: cobbles(1, 0).Textures.Height})
	mat.Mapping, mat.TileSize, mat.Variation = material.MappingTriplanar, 0.125, 1
	draw := func(place scarp.Vec3) *scarp.Floats {
		return must(r.Floats(must(scarp.NewScene(nil, objFileAt(mesh.Box(1.3), mat, place)...)), scarp.Albedo, 48, 48))
	}
	// Far from the origin, the variation's noise restarts at every multiple of 16,384 m.
	if share := fractionDiffering(draw(v3(31*16384, 0, -305*16384)), draw(scarp.Vec3{}), 0.01); !(share < 0.01) {
		t.Errorf("%.0f%% of the pixels differ from those at the origin", 100*share)
	}
}

// At 100 km from the origin, float32 values are 8 mm apart. If the renderer used them for world positions, some of
// the camera's 1 mm steps would change nothing and others would change eight times too much.
func TestNoJitterFarFromTheOrigin(t *testing.T) {
	const width, height, step = 64, 36, 0.001
	ground := must(terrain.FromFunc(257, 257, 800, func(x, z float64) float64 { return 3000 + 400*math.Sin(x/2100)*math.Cos(z/1700) }))
	level := ground.HeightAt(100_000, -100_000)
	stones := cobbles(0.9, 0.05)
	stones.Textures.Albedo, stones.Parallax.Mode = stones.Textures.Height, material.ParallaxOff
	red := stones
	red.Color = [3]float64{1, 0.2, 0.2}
	scene, r := sceneOf(ground, terrain.Layer{Material: stones}, terrain.Layer{Material: red, Altitude: [2]float64{level, 1e9}}), newRenderer(t)
	start := cameraAbove(ground, 100_000, -100_000, 1.7, 40, 70)
	for _, view := range []scarp.View{scarp.PositionRelative, scarp.Albedo} {
		var last *scarp.Floats
		minChange, maxChange := math.Inf(1), 0.0
		for i := range 10 {
			move := v3(0.6, 0, 0.8).Scale(step * float64(i))
			scene.Camera = scarp.Camera{Eye: start.Eye.Add(move), Target: start.Target.Add(move), FOV: 30}
			now := must(r.Floats(scene, view, width, height))
			if last != nil {
				var change float64
				for k, p := range now.Pixels {
					change += vecOf(p).Sub(vecOf(last.Pixels[k])).Len() / (width * height)
				}
				minChange, maxChange = min(minChange, change), max(maxChange, change)
			}
			last = now
		}
		t.Logf("%s: a step changes a pixel by %.3g to %.3g", view, minChange, maxChange)
		if !(minChange > 0 && maxChange < 1.1*minChange) || (view == scarp.PositionRelative && maxChange > step) {
			t.Errorf("%s: the steps are uneven", view)
		}
	}
}
