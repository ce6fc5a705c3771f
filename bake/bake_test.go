package bake_test

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

func smallScene() *scarp.Scene {
	return underUniformSky(1, nil, newObject(square, grey(0.5), scaled(3)), newObject(mesh.Box(1), grey(0.7), mesh.Translate(0, 0.5, 0)))
}

func TestChangesNameWhatIsStale(t *testing.T) {
	scene := smallScene()
	bakeScene(t, scene, 8)
	for i, c := range []struct {
		want   string
		change func(*scarp.Scene)
	}{
		{"", func(*scarp.Scene) {}},
		{"", func(s *scarp.Scene) {
			s.Camera.Eye.X, s.Sky.Exposure, s.Sky.Fog.Density, s.Tessellation.ErrorPx = 9, 2, 1, 3
			slices.Reverse(s.Objects)
		}},
		{"geometry", func(s *scarp.Scene) { s.Objects[1].Transform[12] = 0.001 }},
		{"geometry", func(s *scarp.Scene) { s.Objects[1].Mesh.Vertices[3].Position[1] += 0.01 }},
		{"geometry materials", func(s *scarp.Scene) { s.Objects = s.Objects[:1] }},
		{"geometry materials", func(s *scarp.Scene) { s.Terrain = valley(1) }},
		{"materials", func(s *scarp.Scene) { s.Objects[0].Materials[0].Color[2] = 0.51 }},
		{"materials", func(s *scarp.Scene) { s.Objects[0].Materials[0].Emission[0] = 1 }},
		{"materials", func(s *scarp.Scene) { s.Objects[1].Mesh.Vertices[3].UV[1] += 0.1 }},
		{"light", func(s *scarp.Scene) { s.Sun.Azimuth++ }},
		{"light", func(s *scarp.Scene) { s.Sky.Intensity = 2 }},
		{"light", func(s *scarp.Scene) { s.Lights = []scarp.Light{scarp.NewLight(scarp.PointLight, scarp.Vec3{Y: 2})} }},
	} {
		now := smallScene()
		now.Lightmap = scene.Lightmap
		c.change(now)
		if got := strings.Join(bake.Changes(now), " "); got != c.want {
			t.Errorf("change %d: got %q, want %q", i, got, c.want)
		}
	}
}

func TestChangesLookAtPixelsAndNotAtFileNames(t *testing.T) {
	set := func(grey uint8, file string) *material.Set {
		return &material.Set{Height: &image.Gray{Pix: []uint8{0, grey}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}, Files: map[string]string{"height": file}}
	}
	scene := smallScene()
	m := &scene.Objects[0].Materials[0]
	m.Textures = set(9, "a.png")
	bakeScene(t, scene, 8)
	m.Textures = set(9, "../a.png")
	if bake.Changes(scene) != nil {
		t.Error("the same image from another path makes the bake stale")
	}
	m.Textures = set(10, "a.png")
	if bake.Changes(scene) == nil {
		t.Error("another image does not")
	}
}

func TestProgressRisesAndAContextStopsIt(t *testing.T) {
	var shares []float64
	bakeScene(t, smallScene(), 16, func(o *bake.Options) {
		o.Progress = func(_ string, done float64) { shares = append(shares, done+1e-9*float64(len(shares))) }
	})
	if !slices.IsSorted(shares) || len(shares) < 10 || shares[len(shares)-1] < 1 || shares[len(shares)-1] > 1.001 {
		t.Errorf("progress went %.3f", shares)
	}
	device := gputest.Device(t)
	before := device.Bytes()
	for _, stopAt := range []float64{0, 0.05, 0.3, 0.4} {
		ctx, cancel := context.WithCancel(t.Context())
		options, late := bake.DefaultOptions(), 0
		options.Resolution, options.Progress = 16, func(_ string, done float64) {
			if done >= stopAt {
				late++
				cancel()
			}
		}
		if l, _, err := bake.Bake(ctx, device, smallScene(), options); l != nil || !errors.Is(err, context.Canceled) || late > 2 {
			t.Errorf("cancelled at %g, it reported %d more times and returned %v", stopAt, late, err)
		}
		cancel()
	}
	if leaked := device.Bytes() - before; leaked != 0 {
		t.Errorf("%d bytes stay on the GPU", leaked)
	}
}

func TestWhatCannotBeBaked(t *testing.T) {
	for want, change := range map[string]func(*scarp.Scene, *bake.Options){
		"samples":     func(_ *scarp.Scene, o *bake.Options) { o.Samples = 0 },
		"is the most": func(_ *scarp.Scene, o *bake.Options) { o.TexelSize = 1e-5 },
		"do not fit": func(s *scarp.Scene, o *bake.Options) {
			s.Objects, o.TexelSize = []*scarp.Object{newObject(square, grey(1), mesh.Scale(1e4, 1, 1))}, 1
		},
		"no surface": func(s *scarp.Scene, _ *bake.Options) { s.Objects = []*scarp.Object{newObject(&mesh.Mesh{}, grey(1))} },
		"no mesh":    func(s *scarp.Scene, _ *bake.Options) { s.Objects[0].Mesh = nil },
	} {
		scene, options := smallScene(), bake.DefaultOptions()
		change(scene, &options)
		if _, _, err := bake.Bake(t.Context(), gputest.Device(t), scene, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestOddObjectsBake(t *testing.T) {
	r := bakeScene(t, underUniformSky(1, nil,
		newObject(square, grey(1), mesh.Scale(2, 0, 2)),
		newObject(&mesh.Mesh{}, grey(1)),
		newObject(cube, grey(1), scaled(0)),
		newObject(cube, grey(1), mesh.Scale(1e-4, 1e-4, 1e3), mesh.Translate(0, 9, 0)),
		&scarp.Object{Mesh: cube, Transform: mesh.Translate(900, 0, 0)},
	), 16)
	var w worstError
	w.add(r.onFloor(2, 0.5, 0.5), 1)
	w.add(r.onFace(3, 2, 0.5, 0.5), 1)
	w.add(r.onFace(4, 0, 0.5, 0.5), 1)
	w.check(t, "the furnace", 0.03)
}
