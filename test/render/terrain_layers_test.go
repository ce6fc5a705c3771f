package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/geo"
)

// topView is an orthographic view from above of a terrain 640 m square, which rises eastward from -80 m to 80 m.
type topView struct {
	*testing.T
	renderer *scarp.Renderer
	scene    *scarp.Scene
	ground   *terrain.Terrain
}

const topViewSize = 64 // pixels of 10 m each

func colorLayer(red, green, blue float64) terrain.Layer {
	m := material.New(nil)
	m.Color = [3]float64{red, green, blue}
	return terrain.Layer{Material: m}
}

// draw renders a view, and returns a function that reads its pixels.
func (m topView) draw(view scarp.View) func(column, row int) scarp.Vec3 {
	pixels := must(m.renderer.Floats(m.scene, view, topViewSize, topViewSize)).Pixels
	return func(column, row int) scarp.Vec3 { return vecOf(pixels[row*topViewSize+column]) }
}

// checkAlbedo compares the albedo at each column and row with the given colour.
func (m topView) checkAlbedo(wants map[[2]int]scarp.Vec3) {
	m.Helper()
	albedo := m.draw(scarp.Albedo)
	for at, checkAlbedo := range wants {
		if got := albedo(at[0], at[1]); !(got.Sub(checkAlbedo).Len() < 0.02) {
			m.Errorf("pixel %v is %v, want %v", at, got, checkAlbedo)
		}
	}
}

// quadrantImage returns an image of four colours: north-west, north-east, south-west and south-east.
func quadrantImage(colours ...color.NRGBA) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range 32 * 32 {
		img.SetNRGBA(i%32, i/32, colours[i%32/16+i/32/16*2])
	}
	return img
}

func TestTerrainLayersAndOverlays(t *testing.T) {
	renderer := newRenderer(t)
	ramp := terrainOf(65, 65, 10, func(x, _ float64) float64 { return x / 4 })
	run := func(name string, check func(topView, *terrain.Overlay)) {
		t.Run(name, func(t *testing.T) {
			ground := *ramp
			scene := sceneOf(&ground, colorLayer(1, 0, 0), colorLayer(0, 1, 0))
			ground.Layers[1].Altitude = [2]float64{1e4, 1e5}
			scene.Camera = scarp.Camera{Eye: v3(0, 1000, 0), FOV: 40, Orthographic: true, Span: 640}
			check(topView{t, renderer, scene, &ground}, &ground.Overlay)
		})
	}
	red, green, blue := v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)

	run("sharp borders are at true heights", func(m topView, _ *terrain.Overlay) {
		m.ground.Exaggeration, m.ground.Layers[1].Altitude[0], m.ground.Layers[1].Sharpness = 3, 20, 1
		m.checkAlbedo(map[[2]int]scarp.Vec3{{39, 3}: red, {39, 50}: red, {40, 3}: green, {40, 50}: green})
	})
	run("patches cover their share", func(m topView, _ *terrain.Overlay) {
		m.ground.Layers[1].Altitude, m.ground.Layers[1].Noise = [2]float64{}, terrain.Noise{Cover: 0.3, Size: 40}
		var share float64
		for i, albedo := 0, m.draw(scarp.Albedo); i < topViewSize*topViewSize; i++ {
			share += albedo(i%topViewSize, i/topViewSize).Y / (topViewSize * topViewSize)
		}
		if math.Abs(share-0.3) > 0.07 {
			m.Errorf("they cover %.2f", share)
		}
	})
	run("splats paint over the rules", func(m topView, o *terrain.Overlay) {
		for range 3 {
			m.ground.Layers = append(m.ground.Layers, m.ground.Layers[1])
		}
		m.ground.Layers[3].Material.Color, m.ground.Layers[4].Material.Color = [3]float64{0, 0, 1}, [3]float64{1, 1, 1}
		var none color.NRGBA
		o.Splats = [2]image.Image{quadrantImage(none, color.NRGBA{G: 255}, color.NRGBA{A: 255}, none), quadrantImage(none, none, none, color.NRGBA{R: 255})}
		m.checkAlbedo(map[[2]int]scarp.Vec3{{9, 9}: red, {50, 9}: green, {9, 50}: blue, {50, 50}: v3(1, 1, 1)})
	})
	run("tints follow height", func(m topView, o *terrain.Overlay) {
		o.Tint.Stops = []terrain.Stop{{Height: -40, Color: [3]float64{0, 1, 0}}, {Height: 40, Color: [3]float64{0, 0, 1}}}
		m.checkAlbedo(map[[2]int]scarp.Vec3{{2, 9}: green, {23, 9}: v3(0, 0.766, 0.234), {60, 9}: blue})
	})
	picture := quadrantImage(color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{188, 188, 188, 255}, color.NRGBA{0, 255, 0, 0})
	run("a drape is stretched", func(m topView, o *terrain.Overlay) {
		o.Drape.Image = picture
		m.checkAlbedo(map[[2]int]scarp.Vec3{{0, 0}: green, {30, 30}: green, {33, 30}: blue, {9, 50}: v3(0.5, 0.5, 0.5), {50, 50}: red})
	})
	run("a drape is placed across projections", func(m topView, o *terrain.Overlay) {
		// The image's corner is at the terrain's centre, on the equator at 3 degrees east. Each quadrant is 111 m wide.
		m.ground.Georeference = &geo.Reference{Transform: geo.Transform{500_000 - 325, 10, 0, 325, 0, -10}, System: geo.Coded(32631)}
		o.Drape = terrain.Drape{Image: picture, Georeference: &geo.Reference{Transform: geo.Transform{3, 0.001 / 16, 0, 0, 0, -0.001 / 16}, System: geo.Coded(4326)}}
		m.checkAlbedo(map[[2]int]scarp.Vec3{{30, 36}: red, {36, 30}: red, {33, 33}: green, {40, 40}: green, {45, 41}: blue, {52, 33}: blue, {56, 33}: red})
	})
	run("contours keep their width", func(m topView, o *terrain.Overlay) {
		o.Contours = terrain.Contours{Interval: 30.5, Index: 1}
		albedo := m.draw(scarp.Albedo)
		for line := -2; line <= 2; line++ {
			want := 32 + float64(line)*12.2
			var ink, middle float64
			for column := int(want) - 5; column <= int(want)+5; column++ {
				ink, middle = ink+1-albedo(column, 9).X, middle+(1-albedo(column, 9).X)*(float64(column)+0.5)
			}
			if !(math.Abs(ink-1) < 0.05 && math.Abs(middle/ink-want) < 0.05) {
				m.Errorf("line %d is %.2f pixels wide at %.2f, want 1 at %.2f", line, ink, middle/ink, want)
			}
		}
	})
	run("contours keep their width in a still of many samples", func(m topView, o *terrain.Overlay) {
		o.Contours = terrain.Contours{Interval: 30.5, Index: 1, Width: 2}
		var inks [2]float64
		for i, samples := range []int{1, 16} {
			m.scene.Render.Samples = samples
			radiance := m.draw(scarp.Shaded)
			for column := 27; column <= 37; column++ {
				inks[i] += 1 - radiance(column, 9).X/radiance(27, 9).X
			}
		}
		if !(inks[0] > 1.5 && math.Abs(inks[1]/inks[0]-1) < 0.1) {
			m.Errorf("a line is %.2f pixels wide with one sample, and %.2f with 16", inks[0], inks[1])
		}
	})
	run("water is level and deepens", func(m topView, o *terrain.Overlay) {
		o.Water = terrain.Water{Shown: true, Level: -10, Color: [3]float64{0, 0, 1}, Clarity: 8}
		m.checkAlbedo(map[[2]int]scarp.Vec3{{2, 9}: blue, {40, 9}: red})
		if shallow := m.draw(scarp.Albedo)(27, 9); shallow.X < 0.1 || shallow.Z > 0.5 {
			m.Errorf("the bed does not show by the shore: %v", shallow)
		}
		position, normal := m.draw(scarp.Position), m.draw(scarp.Normal)
		if wet, dry := position(9, 9).Y, position(40, 9).Y; math.Abs(wet+10) > 0.05 || math.Abs(dry-21.25) > 0.05 || normal(9, 9).Y < 0.995 {
			m.Errorf("the water is at %g with the normal %v, and the land at %g", wet, normal(9, 9), dry)
		}
	})
	run("the sea keeps the ground's shape", func(m topView, o *terrain.Overlay) {
		o.Sea, o.Water.Color = true, [3]float64{0, 0, 1}
		m.checkAlbedo(map[[2]int]scarp.Vec3{{2, 9}: blue, {34, 9}: red})
		if got := m.draw(scarp.Position)(9, 9).Y; math.Abs(got+56.25) > 0.05 {
			m.Errorf("the sea floor is at %g", got)
		}
	})
}

func TestLayersLieBySlopeAndAltitude(t *testing.T) {
	tinted := func(red, green, blue float64) material.Material {
		m := material.New(nil)
		m.Color = [3]float64{red, green, blue}
		return m
	}
	ground := terrainOf(61, 61, 10, func(x, _ float64) float64 { return min(max(2*x, 0), 200) })
	scene, r := sceneOf(ground,
		terrain.Layer{Material: tinted(1, 0, 0)},
		terrain.Layer{Material: tinted(0, 1, 0), Altitude: [2]float64{150, 1000}},
		terrain.Layer{Material: tinted(0, 0, 1), Slope: [2]float64{40, 90}}), newRenderer(t)
	for x, want := range map[float64]scarp.Vec3{-200: v3(1, 0, 0), 200: v3(0, 1, 0), 50: v3(0, 0, 1)} {
		scene.Camera = cameraAbove(ground, x, 0, 30, 90, 89)
		if albedo := centerPixel(r, scene, scarp.Albedo); !near(albedo, want, 1e-3) {
			t.Errorf("at x = %g the albedo is %v", x, albedo)
		}
	}
}
