package web

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

const side = 32 // of the grid, the textures and the pictures

const groundTolerance = 1.5 // metres: two pixels at this distance, and the relief, on the steepest slope

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wave(x, y int) float64 {
	return math.Sin(2*math.Pi*float64(x)/side) * math.Cos(2*math.Pi*float64(y)/side)
}

// newSet returns a wavy texture set.
func newSet(withNormals bool) *material.Set {
	paint := func(texel func(w uint8) color.NRGBA) image.Image {
		img := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			img.SetNRGBA(i%side, i/side, texel(uint8(128+100*wave(i%side, i/side))))
		}
		return img
	}
	set := &material.Set{
		Albedo: paint(func(w uint8) color.NRGBA { return color.NRGBA{w, 140, 90, 255} }),
		Height: paint(func(w uint8) color.NRGBA { return color.NRGBA{w, w, w, 255} }),
	}
	if withNormals {
		set.Normal = paint(func(w uint8) color.NRGBA { return color.NRGBA{64 + w/2, 128, 240, 255} })
	}
	return set
}

// newScene returns a hill and a hollow that fill the picture.
func newScene(t *testing.T) *scarp.Scene {
	t.Helper()
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = float32(4 * wave(i%side, i/side))
	}
	grid, err := terrain.NewGrid(side, side, heights)
	must(t, err)
	ground := terrain.New(grid, 1, 1)
	ground.Layers = []terrain.Layer{{Material: material.New(newSet(true))}}
	scene, err := scarp.NewScene(ground)
	must(t, err)
	scene.Camera = scarp.Camera{Eye: scarp.Vec3{X: 1, Y: 20, Z: 5}, FOV: 40}
	scene.Tessellation.Budget = 20_000
	return scene
}

func TestEveryVariantDraws(t *testing.T) {
	device := gputest.Device(t)
	renderer, err := scarp.NewRenderer(device)
	must(t, err)
	defer renderer.Release()
	scene := newScene(t)

	for _, view := range scarp.Views() {
		t.Run(string(view), func(t *testing.T) { wantPicture(t, renderer, scene, view) })
	}
	// Each change adds to those before it.
	for _, variant := range []struct {
		name   string
		change func()
	}{
		{"bilinear in edge mode with no normal map", func() {
			scene.Tessellation.Mode, scene.Terrain.Interpolation = tess.ModeEdge, terrain.Bilinear
			scene.Terrain.Layers[0].Material.Textures = newSet(false)
		}},
		{"distance mode", func() { scene.Tessellation.Mode = tess.ModeDistance }},
		{"uniform mode", func() { scene.Tessellation.Mode = tess.ModeUniform }},
	} {
		t.Run(variant.name, func(t *testing.T) {
			variant.change()
			wantPicture(t, renderer, scene, scarp.Shaded)
			wantGround(t, renderer, scene)
		})
	}
}

// wantPicture fails on an error, and on a picture so plain that no pass can have worked.
func wantPicture(t *testing.T, renderer *scarp.Renderer, scene *scarp.Scene, view scarp.View) {
	t.Helper()
	picture, err := renderer.Image(scene, view, side, side)
	must(t, err)
	colors := map[color.RGBA]bool{}
	for i := range side * side {
		colors[picture.RGBAAt(i%side, i/side)] = true
	}
	stats, err := renderer.Stats()
	must(t, err)
	if len(colors) < 4 || stats.TrianglesDrawn == 0 {
		t.Errorf("%d colours from %d triangles", len(colors), stats.TrianglesDrawn)
	}
}

// wantGround checks that each pixel sees a point of the terrain.
func wantGround(t *testing.T, renderer *scarp.Renderer, scene *scarp.Scene) {
	t.Helper()
	points, err := renderer.Floats(scene, scarp.Position, side, side)
	must(t, err)
	for i, p := range points.Pixels {
		if off := float64(p[1]) - scene.Terrain.HeightAt(float64(p[0]), float64(p[2])); !(math.Abs(off) < groundTolerance) {
			t.Fatalf("pixel %d sees %v, which is %g m off the ground", i, p, off)
		}
	}
}
