package render_test

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

const cacheWidth, cacheHeight = 128, 80

// distantScene shows ground in two patterned layers from so far that all of it can be cached.
func distantScene(ground *terrain.Terrain) *scarp.Scene {
	// Like a photograph of ground, the pattern has equal contrast in every octave.
	pattern := func(u, v float64) (sum float64) {
		for k := 1.0; k <= 32; k *= 2 {
			sum += 0.08 * math.Sin(2*math.Pi*k*(u+v)+k) * math.Sin(2*math.Pi*k*(u-2*v))
		}
		return 0.5 + sum
	}
	patterned := material.New(&material.Set{Albedo: colorImage(256, func(u, v float64) [4]float64 { return [4]float64{pattern(u, v), pattern(v, u), 0.3, 1} })})
	patterned.TileSize, patterned.Variation = 400, 0
	low, high := ground.Altitudes()
	upper := cobbles(7, 0.6)
	upper.Color = [3]float64{0.3, 0.3, 0.6}
	scene := sceneOf(ground, terrain.Layer{Material: patterned}, terrain.Layer{Material: upper, Altitude: [2]float64{(low + 2*high) / 3, 1e9}})
	scene.Camera, scene.Sun.Shadows = cameraAbove(ground, -100, 700, 350, 10, 25), false
	return scene
}

// drift returns a step that moves the camera east.
func drift(s *scarp.Scene, metres float64) func() {
	return func() { s.Camera.Eye.X, s.Camera.Target.X = s.Camera.Eye.X+metres, s.Camera.Target.X+metres }
}

func (w *window) resolvedPixels() int {
	return must(rendererField[render.Renderer](w.Renderer, "passes").ResolvedPixels())
}

func TestLayerCacheSavesWorkAndStaysNearTheStill(t *testing.T) {
	slow.SkipIfShort(t)
	for _, c := range []struct {
		name   string
		ground func() *terrain.Terrain
		setUp  func(*scarp.Scene)
	}{
		{"hills", noisyTerrain, func(*scarp.Scene) {}},
		{"forward", noisyTerrain, func(s *scarp.Scene) { s.Render.Path = scarp.Forward }},
		{"cliff", cliffTerrain, func(s *scarp.Scene) { s.Camera = cameraAbove(s.Terrain, -1400, 0, 500, 80, 0) }},
		{"grazing", noisyTerrain, func(s *scarp.Scene) { s.Camera = cameraAbove(s.Terrain, -100, 850, 130, 10, 5) }},
		{"map", noisyTerrain, func(s *scarp.Scene) {
			s.Camera = scarp.Camera{Eye: v3(0, 2000, 0), Target: v3(0, 0, -1), FOV: 40, Orthographic: true, Span: 900}
		}},
		{"overlays", noisyTerrain, func(s *scarp.Scene) {
			o := &s.Terrain.Overlay
			o.Water.Shown, o.Water.Level, o.Tint.Fade, o.Drape.Fade = true, -20, 0.5, 0.5
			o.Tint.Stops = []terrain.Stop{{Height: 0, Color: [3]float64{0.1, 0.5, 0.1}}, {Height: 90, Color: [3]float64{0.8, 0.7, 0.5}}}
			o.Drape.Image = colorImage(128, func(u, v float64) [4]float64 { return [4]float64{u, 0.5 + 0.5*math.Sin(90*v), v, 1} })
		}},
		{"with an object", noisyTerrain, func(s *scarp.Scene) {
			s.Objects = []*scarp.Object{objectAt(mesh.Sphere(50), mesh.Translate(0, 200, 200), material.New(nil))}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			scene := distantScene(c.ground())
			c.setUp(scene)
			w := newWindow(t, scene, cacheWidth, cacheHeight)
			w.draw()
			w.fly(1, drift(scene, 0.7))
			cold := w.resolvedPixels()
			moving := w.fly(16, drift(scene, 0.7))
			warm, want := w.resolvedPixels(), w.still(16)
			got, single := rmsDifference(moving, want), rmsDifference(w.still(1), want)
			t.Logf("%d pixels are resolved, and then %d; %.2f from the still, and one sample is %.2f", cold, warm, got, single)
			if 3*warm > cold || got > 1.1*single {
				t.Fail()
			}
		})
	}
}

// The ground's pattern repeats every 4 m, so the two views are the same. At the second, single precision resolves a quarter of a metre.
func TestLayerCacheIsAsGoodFarFromTheOrigin(t *testing.T) {
	slow.SkipIfShort(t)
	scene := distantScene(flatTerrain(65, 100_000))
	scene.Terrain.Layers = scene.Terrain.Layers[:1]
	scene.Terrain.Layers[0].Material.TileSize = 4
	var resolved [2]int
	var distances [2]float64
	for i, offset := range []float64{0, 3e6} {
		scene.Camera = cameraAbove(scene.Terrain, offset, -offset, 3.5, 10, 35)
		w := newWindow(t, scene, cacheWidth, cacheHeight)
		w.draw()
		moving := w.fly(16, drift(scene, 0.007))
		resolved[i] = w.resolvedPixels()
		distances[i] = rmsDifference(moving, w.still(16))
	}
	t.Logf("%d pixels are resolved, and the frames are %.2f from the stills", resolved, distances)
	if 2*resolved[1] > 3*resolved[0] || distances[1] > 1.1*distances[0] {
		t.Fail()
	}
}

func TestEditsEmptyTheLayerCache(t *testing.T) {
	slow.SkipIfShort(t)
	scene := distantScene(noisyTerrain())
	ground := scene.Terrain
	w := newWindow(t, scene, cacheWidth, cacheHeight)
	w.draw()
	w.fly(1, drift(scene, 0.2))
	cold := w.resolvedPixels()
	for _, c := range []struct {
		name string
		edit func()
	}{
		{"a material", func() { ground.Layers[0].Material.Color = [3]float64{1, 0.4, 1} }},
		{"a layer's rule", func() { ground.Layers[1].Altitude[0] -= 60 }},
		{"the tint", func() {
			ground.Overlay.Tint.Stops, ground.Overlay.Tint.Fade = []terrain.Stop{{Color: [3]float64{0, 0.6, 0}}, {Height: 50}}, 0.5
		}},
		{"a stop of the tint, in place", func() { ground.Overlay.Tint.Stops[1].Color[0] = 1 }},
		{"the hillshade", func() { ground.Overlay.Hillshade = 4 }},
		{"the water", func() { ground.Overlay.Sea = true }},
		{"a splat map", func() { ground.Overlay.Splats[0] = solid(255, 0, 0) }},
		{"the heights", func() {
			values := make([]float32, 203*174)
			for i := range values {
				values[i] = ground.Grid.At(i%203, i/203) + float32(6*math.Sin(float64(i%203)))
			}
			must(0, ground.Grid.Edit(image.Rect(0, 0, 203, 174), values))
		}},
	} {
		w.fly(6, drift(scene, 0.2))
		warm := w.resolvedPixels()
		c.edit()
		w.fly(2, drift(scene, 0.2)) // the first is a cut
		if after := w.resolvedPixels(); 2*warm > cold || 10*after < 9*cold {
			t.Errorf("%d pixels are resolved at first, %d before editing %s, and %d after", cold, warm, c.name, after)
		}
	}
}

func TestStillsNeitherUseNorEmptyTheLayerCache(t *testing.T) {
	scene := distantScene(noisyTerrain())
	w := newWindow(t, scene, cacheWidth, cacheHeight)
	w.draw()
	w.fly(12, drift(scene, 0.2))
	warm := w.resolvedPixels()
	if got, want := w.still(1), newWindow(t, scene, cacheWidth, cacheHeight).still(1); rmsDifference(got, want) != 0 {
		t.Error("a still depends on the moving frames before it")
	}
	w.still(4)
	must(w.Pick(scene, cacheWidth, cacheHeight, 40, 40))
	w.fly(2, drift(scene, 0.2))
	if now := w.resolvedPixels(); now > 2*warm {
		t.Errorf("%d pixels were resolved before the stills, and %d after", warm, now)
	}
}

// The camera hardly moves, so a texel of the coarse terrain would otherwise stay in the cache for good.
func TestStreamedPagesReachTheLayerCache(t *testing.T) {
	slow.SkipIfShort(t)
	scene := sceneOf(pagedOf(ridgeRaster()))
	scene.Camera, scene.Sun.Shadows = cameraAbove(scene.Terrain, 0, 0, 300, 70, 30), false
	w := newWindow(t, scene, cacheWidth, cacheHeight)
	coarse := w.draw()
	for deadline := time.Now().Add(2 * time.Minute); must(w.Loading()) > 0 && time.Now().Before(deadline); {
		w.fly(1, drift(scene, 1e-3))
	}
	moving, want := w.fly(28, drift(scene, 1e-3)), w.still(16)
	got, plain := rmsDifference(moving, want), rmsDifference(w.still(1), want)
	t.Logf("%.2f from the still; one sample is %.2f, and the first frame %.2f", got, plain, rmsDifference(coarse, want))
	if got > 1.1*plain {
		t.Fail()
	}
}

func TestSkyTilesAreNotResolved(t *testing.T) {
	scene := distantScene(noisyTerrain())
	scene.Camera = cameraAbove(scene.Terrain, -100, 850, 130, 10, -8)
	w := newWindow(t, scene, 125, 77) // not whole tiles
	w.draw()
	resolved, tiles := w.resolvedPixels(), map[image.Point]bool{}
	for i, p := range must(w.Floats(scene, scarp.Depth, w.size.X, w.size.Y)).Pixels {
		if !isSky(p) {
			tiles[image.Pt(i%w.size.X/8, i/w.size.X/8)] = true
		}
	}
	if resolved != 64*len(tiles) || len(tiles) < 20 || len(tiles) > 100 {
		t.Errorf("%d pixels are resolved, and %d tiles show ground", resolved, len(tiles))
	}
}

// The picture has more tiles than the G-buffer holds. Its moving frames miss the cache more often than the list of strays has room for.
func TestEveryPixelIsShadedWhenTheListsAreFull(t *testing.T) {
	slow.SkipIfShort(t)
	scene := sceneOf(flatTerrain(65, 100))
	scene.Camera, scene.Sun.Shadows, scene.Render.Scale = cameraAbove(scene.Terrain, 0, 0, 500, 0, 80), false, 1
	w := newWindow(t, scene, 640, 440)
	scene.Sun.Elevation = 6
	last := must(liveFloats(w.Renderer, scene, scarp.Shaded, w.size.X, w.size.Y))
	for frame := range 3 {
		scene.Sun.Elevation++ // so that a pixel that is left out is not brighter than it was
		got := must(liveFloats(w.Renderer, scene, scarp.Shaded, w.size.X, w.size.Y))
		for i, p := range got.Pixels {
			if !(p[0] > 1.02*last.Pixels[i][0]) {
				t.Fatalf("frame %d: pixel %d was %v, and is %v", frame, i, last.Pixels[i], p)
			}
		}
		t.Logf("frame %d resolves %d pixels", frame, w.resolvedPixels())
		last = got
	}
}
