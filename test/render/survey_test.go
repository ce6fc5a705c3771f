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
)

// Places in survey coordinates. They are whole metres, so a texture that repeats every metre lies there as at the origin.
var (
	utm  = v3(500000, 100, -5000000)
	ecef = v3(-2694045, -4293642, 3857878)
)

// surveyed returns the objects of an OBJ file that holds a mesh at each of some places.
func surveyed(m *mesh.Mesh, wears material.Material, places ...scarp.Vec3) []*scarp.Object {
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
		object.Materials = []material.Material{wears}
	}
	return objects
}

// roundedAt returns an object whose float32 vertices are themselves at a place, as a program or a binary file has them.
func roundedAt(m *mesh.Mesh, wears material.Material, place scarp.Vec3) []*scarp.Object {
	moved := *m
	moved.Vertices = slices.Clone(m.Vertices)
	for i := range moved.Vertices {
		moved.Vertices[i].Position = vecOf(m.Vertices[i].Position).Add(place).Float32()
	}
	return []*scarp.Object{{Mesh: &moved, Transform: mesh.Identity(), Materials: []material.Material{wears}}}
}

// projectedCobbles displaces by a projection in world space.
func projectedCobbles() material.Material {
	m := cobbles(1, 0.1)
	m.Mapping = material.MappingTriplanar
	return m
}

// shareApart returns the share of the pixels that show a surface in either picture and differ by more than a tolerance.
func shareApart(a, b *scarp.Floats, tolerance float64) float64 {
	var shown, apart float64
	for i := range a.Width * a.Height {
		p, q := a.At(i%a.Width, i/a.Width), b.At(i%a.Width, i/a.Width)
		if !isSky(p) || !isSky(q) {
			if shown++; !(vecOf(p).Sub(vecOf(q)).Len() <= tolerance) {
				apart++
			}
		}
	}
	return apart / shown
}

func TestSurveyIsDrawnAsAtTheOrigin(t *testing.T) {
	const side = 48
	r, wears := newRenderer(t), projectedCobbles()
	for name, objectsAt := range map[string]func(scarp.Vec3) []*scarp.Object{
		"read from a file": func(place scarp.Vec3) []*scarp.Object { return surveyed(mesh.Torus(0.7, 0.3), wears, place) },
		"float32 vertices": func(place scarp.Vec3) []*scarp.Object { return roundedAt(mesh.Box(2), wears, place) },
	} {
		home := must(scarp.NewScene(nil, objectsAt(scarp.Vec3{})...))
		want := must(r.Floats(home, scarp.PositionRelative, side, side))
		for _, place := range []scarp.Vec3{utm, ecef} {
			scene := must(scarp.NewScene(nil, objectsAt(place)...))
			if off := scene.Camera.Eye.Sub(place).Sub(home.Camera.Eye).Len(); off > 1e-5 {
				t.Errorf("%s at %v: the default camera is %g m off", name, place, off)
			}
			if share := shareApart(must(r.Floats(scene, scarp.PositionRelative, side, side)), want, 5e-4); !(share < 0.01) {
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

func TestStrayCornerIsLeftOutOfTheDefaultView(t *testing.T) {
	const file = "v 500000.1 9 5000000.1\nv 500000.1 9 5000001.1\nv 500001.1 9 5000000.1\nv 0 0 0\nf 4 2 1\nf 1 2 3"
	objects := scarp.ObjectsOf(must(obj.Read(fstest.MapFS{"a.obj": {Data: []byte(file)}}, "a.obj")))
	camera := must(scarp.NewScene(nil, objects...)).Camera
	if off, tile := camera.Eye.Sub(v3(500000.6, 9, 5000000.6)).Len(), objects[0].Materials[0].TileSize; off > 5 || math.Abs(tile-1) > 1e-6 {
		t.Errorf("the camera is %g m from a site of 1 m, and textures repeat every %g m", off, tile)
	}
}

// worldBox returns the bounds of one instance of a model, less a place.
func worldBox(model *mesh.Model, instance int, place scarp.Vec3) (lo, hi scarp.Vec3) {
	one := mesh.Model{Meshes: model.Meshes, Instances: model.Instances[instance : instance+1]}
	low, high := one.Bounds()
	return v3(low[0], low[1], low[2]).Sub(place), v3(high[0], high[1], high[2]).Sub(place)
}

func TestSurveyIsExportedAsAtTheOrigin(t *testing.T) {
	r, wears, options := newRenderer(t), projectedCobbles(), scarp.ExportOptions{Tolerance: 0.05}
	want := must(r.Export(must(scarp.NewScene(nil, surveyed(mesh.Box(1.3), wears, scarp.Vec3{})...)), options))
	wantLo, wantHi := worldBox(want, 0, scarp.Vec3{})
	if want.Instances[0].Transform != mesh.Identity() {
		t.Fatalf("an export at the origin is moved by %v", want.Instances[0].Transform)
	}
	placed := surveyed(mesh.Box(1.3), wears, scarp.Vec3{})
	placed[0].Transform = mesh.Translate(ecef.X, ecef.Y, ecef.Z)

	for name, c := range map[string]struct {
		objects []*scarp.Object
		places  []scarp.Vec3
	}{
		"one site":    {surveyed(mesh.Box(1.3), wears, utm), []scarp.Vec3{utm}},
		"placed":      {placed, []scarp.Vec3{ecef}},
		"three sites": {surveyed(mesh.Box(1.3), wears, scarp.Vec3{}, utm, ecef), []scarp.Vec3{{}, utm, ecef}},
	} {
		got := must(r.Export(must(scarp.NewScene(nil, c.objects...)), options))
		if len(got.Instances) != len(c.places) || len(got.Materials) != 1 {
			t.Fatalf("%s: %d instances and %d materials", name, len(got.Instances), len(got.Materials))
		}
		for i, place := range c.places {
			part := mesh.NewModel(got.Meshes[got.Instances[i].Mesh])
			lo, hi := worldBox(got, i, place)
			if off := max(lo.Sub(wantLo).Len(), hi.Sub(wantHi).Len()); off > 1e-4 || exportedOpenEdges(part) != 0 ||
				math.Abs(exportedVolume(part)-exportedVolume(want)) > 1e-4 {
				t.Errorf("%s, site %d: bounds %g m off, %d open edges, volume %g for %g", name, i, off, exportedOpenEdges(part), exportedVolume(part), exportedVolume(want))
			}
		}
	}
}

func TestSurveyIsExportedBesideASolidTerrain(t *testing.T) {
	scene := sceneOf(flat(5, 10))
	scene.Objects = surveyed(mesh.Box(0.246), material.New(nil), utm)
	got := must(newRenderer(t).Export(scene, scarp.ExportOptions{Tolerance: 0.1, Solid: true}))
	if len(got.Meshes) != 2 || got.Instances[0].Transform != mesh.Identity() || exportedOpenEdges(got) != 0 {
		t.Fatalf("%d meshes, of which the first has %d open edges", len(got.Meshes), exportedOpenEdges(got))
	}
	if lo, _ := worldBox(got, 1, utm); lo.Add(v3(0.123, 0.123, 0.123)).Len() > 1e-6 {
		t.Errorf("the box starts at %v from its place", lo)
	}
}
