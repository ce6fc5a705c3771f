package scarp

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

func scatterOf(t *testing.T, objects ...*Object) *Scatter {
	t.Helper()
	s, err := NewScatter(0.1, objects...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestNewScatterMergesObjects(t *testing.T) {
	box, red, blue := mesh.Box(2), material.New(nil), material.New(nil)
	red.Color, blue.Color = [3]float64{1, 0, 0}, [3]float64{0, 0, 1}
	if s := scatterOf(t, &Object{Mesh: box, Transform: mesh.Identity()}); s.Mesh != box || s.Layers != nil || s.Size != [2]float64{1, 1} {
		t.Errorf("one plain object gives %+v", s)
	}
	shared := []material.Material{red, blue} // a box's faces have no material, and so get the last
	s := scatterOf(t,
		&Object{Mesh: box, Transform: mesh.Translate(10, 0, 0).Mul(mesh.Scale(-1, 2, 1)), Materials: shared, Color: &[3]float64{0.5, 0.25, 1}},
		&Object{Mesh: box, Transform: mesh.Translate(20, 0, 0), Materials: []material.Material{red}},
		&Object{Mesh: box, Transform: mesh.Translate(30, 0, 0), Materials: shared})
	if len(s.Mesh.Faces) != 18 || len(s.Materials) != 3 || !s.Mesh.HasColor {
		t.Fatalf("%d faces and %d materials", len(s.Mesh.Faces), len(s.Materials))
	}
	for i, f := range s.Mesh.Faces {
		at := func(k int) vec.V3 { return vec.Of(s.Mesh.Vertices[f.Corners[k]].Position) }
		v, part := s.Mesh.Vertices[f.Corners[0]], i/6
		out, front := at(0).Add(at(2)).Scale(0.5).Sub(vec.V3{X: float64(10 * (part + 1))}).Unit(), at(1).Sub(at(0)).Cross(at(2).Sub(at(0))).Unit()
		if out.Dot(front) < 0.999 || out.Dot(vec.Of(v.Normal)) < 0.999 {
			t.Errorf("face %d faces %v with the normal %v, want %v", i, front, v.Normal, out)
		}
		if s.Materials[f.Material] != []material.Material{blue, red, blue}[part] || v.Color[1] != []float32{0.25, 1, 1}[part] {
			t.Errorf("face %d has material %d and the colour %v", i, f.Material, v.Color)
		}
	}
	if box.HasColor || box.Faces[0].Material != mesh.Box(2).Faces[0].Material {
		t.Error("the source was changed")
	}
}

func TestNewScatterRefusesBadInput(t *testing.T) {
	broken := mesh.Box(1)
	broken.Faces[0].Corners[0] = 99
	sphere := &Object{Mesh: mesh.Sphere(1), Transform: mesh.Identity()}
	for cause, objects := range map[string][]*Object{
		"no faces": nil, "object 1 has no mesh": {sphere, nil}, "index 99": {{Mesh: broken, Transform: mesh.Identity()}},
		"over the limit": slices.Repeat([]*Object{sphere}, 10_000_000/sphere.Mesh.Triangles()+1),
	} {
		if _, err := NewScatter(1, objects...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if _, err := NewScatter(math.NaN(), sphere); err == nil || !strings.Contains(err.Error(), "density") {
		t.Errorf("a density of NaN gives %v", err)
	}
	if _, err := Builtin("oak"); err == nil || !strings.Contains(err.Error(), "conifer") {
		t.Errorf("an unknown model gives %v", err)
	}
}

func TestScatterIsValidatedWithoutAllocating(t *testing.T) {
	newScene := func() *Scene {
		ground, _ := terrain.FromFunc(2, 2, 10, func(x, _ float64) float64 { return x })
		ground.Layers = []terrain.Layer{{Material: material.New(nil)}, {Material: material.New(nil)}}
		scene, err := NewScene(ground)
		if err != nil {
			t.Fatal(err)
		}
		scene.Scatter = []*Scatter{scatterOf(t, &Object{Mesh: mesh.Box(1), Transform: mesh.Identity()})}
		scene.Scatter[0].Layers, scene.Scatter[0].Mask = []int{1}, image.NewGray(image.Rect(0, 0, 8192, 1))
		return scene
	}
	valid := newScene()
	if allocations := testing.AllocsPerRun(3, func() { _ = valid.validateFrame() }); allocations != 0 || valid.Validate() != nil {
		t.Errorf("%g allocations, and the error %v", allocations, valid.Validate())
	}
	for cause, change := range map[string]func(s *Scene){
		"scatter 1 has no mesh":    func(s *Scene) { s.Scatter = append(s.Scatter, nil) },
		"33 scatters":              func(s *Scene) { s.Scatter = slices.Repeat(s.Scatter, 33) },
		"no terrain":               func(s *Scene) { s.Terrain = nil },
		"slope: it runs from 30":   func(s *Scene) { s.Scatter[0].Slope = [2]float64{30, 10} },
		"lean: 2 is outside":       func(s *Scene) { s.Scatter[0].Lean = 2 },
		"no layer 2":               func(s *Scene) { s.Scatter[0].Layers = []int{2} },
		"mask: an image of 8193x1": func(s *Scene) { s.Scatter[0].Mask = image.NewGray(image.Rect(0, 0, 8193, 1)) },
		"scatter 0: material.sway": func(s *Scene) { s.Scatter[0].Materials[0].Sway = 2 },
	} {
		scene := newScene()
		change(scene)
		if err := scene.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestPrepareReportsProgressAndCanBeStopped(t *testing.T) {
	const side = 225 // vertices, for just over 100,000 triangles
	sheet := &mesh.Mesh{}
	for i := range uint32(side * side) {
		sheet.Vertices = append(sheet.Vertices, mesh.Vertex{Position: [3]float32{float32(i % side), 0, float32(i / side)}, Normal: [3]float32{0, 1, 0}})
		if i%side > 0 && i >= side {
			sheet.Faces = append(sheet.Faces, mesh.Face{Corners: [4]uint32{i, i - side, i - side - 1, i - 1}, Sides: 4})
		}
	}
	scene := &Scene{Objects: []*Object{{Mesh: mesh.Box(1), Transform: mesh.Identity()}, {Mesh: sheet, Transform: mesh.Identity()}}}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := Prepare(ctx, scene, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("stopping gives %v", err)
	}
	var shares []float64
	record := func(share float64) { shares = append(shares, share) }
	if err := Prepare(t.Context(), scene, record); err != nil || len(shares) < 3 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("the progress is %v, and the error %v", shares, err)
	}
	shares = nil
	if err := Prepare(t.Context(), scene, record); err != nil || shares != nil {
		t.Errorf("the second time, the progress is %v, and the error %v", shares, err)
	}
}
