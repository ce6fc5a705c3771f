package render_test

import (
	"image"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/internal/render/post"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

const cachedWidth, cachedHeight = 128, 72

// movingFrames draws frames that count as moving, and so keep shadow pages, but that are neither jittered nor averaged.
// The scene's camera and its objects' transforms may change between them.
type movingFrames struct {
	scene    *scarp.Scene
	renderer *scarp.Renderer
	frame    pass.Frame
}

// newMovingFrames draws a still first.
func newMovingFrames(t *testing.T, scene *scarp.Scene) *movingFrames {
	r := newRenderer(t)
	scene.Sky.Intensity, scene.Occlusion.Strength = 0.1, 0
	must(r.Floats(scene, scarp.Shaded, cachedWidth, cachedHeight))
	frame := *(*pass.Frame)(unsafe.Pointer(reflect.ValueOf(r).Elem().FieldByName("frame").UnsafeAddr()))
	frame.Moving = true // it stays a still too, so that it waits for terrain pages
	return &movingFrames{scene, r, frame}
}

func (m *movingFrames) draw() [][4]float32 {
	m.frame.Camera = camera.New(camera.Settings(m.scene.Camera), cachedWidth, cachedHeight)
	passes := rendererField[render.Renderer](m.renderer, "passes")
	must(0, passes.Draw(&m.frame, post.Target{}))
	return must(passes.ReadPixels(image.Rect(0, 0, cachedWidth, cachedHeight)))
}

// check draws a frame, and compares it with that of a renderer that has to draw all the pages for it.
// A share of the pixels may differ by over a fifth, since kept pages hold triangles of another level of detail.
func (m *movingFrames) check(t *testing.T, name string, share float64) {
	t.Helper()
	got, want := m.draw(), newMovingFrames(t, m.scene).draw()
	wrong := 0
	for i := range want {
		if a, b := float64(got[i][0]), float64(want[i][0]); !(math.Abs(a-b) <= 0.2*max(a, b)) {
			wrong++
		}
	}
	t.Logf("%s: %d pixels differ", name, wrong)
	if float64(wrong) > share*float64(len(want)) {
		t.Errorf("%s: that is over %g of them", name, share)
	}
}

func TestKeptShadowPagesMatchNewOnes(t *testing.T) {
	scene := sceneOf(noisyTerrain(), terrain.Layer{Material: matte()})
	// At so low a resolution the clipmap is within its budget in every view, so its sharpness does not depend on earlier frames.
	scene.Sun.Elevation, scene.Shadows.Resolution, scene.Tessellation.ErrorPx = 12, 176, 0.5
	for _, orthographic := range []bool{false, true} {
		place := func(x, bearing float64) {
			scene.Camera = cameraAbove(scene.Terrain, x, 0, 60, bearing, 20)
			scene.Camera.Orthographic, scene.Camera.Span = orthographic, 300
		}
		place(0, 100)
		m := newMovingFrames(t, scene)
		for i := range 12 {
			place(8*float64(i), 100+0.8*float64(i))
			m.draw()
		}
		m.check(t, "a flight", 0.003)
		for i := range 8 {
			place(92, 110+6*float64(i))
			m.draw()
		}
		m.check(t, "a fast turn", 0.003)
		place(92, 20)
		m.check(t, "a turn that was not foreseen", 0.003)
	}
}

// shadowField returns a field of a renderer's shadow pass.
func shadowField(r *scarp.Renderer, name string) reflect.Value {
	return reflect.ValueOf(rendererField[render.Renderer](r, "passes")).Elem().FieldByName("shadows").FieldByName(name)
}

// A transparent background has live frames drawn whole, so they differ from stills only in their shadows.
func TestKeptShadowsMatchAStill(t *testing.T) {
	scene, moving, fresh := sceneOf(noisyTerrain()), newLiveView(t), newLiveView(t)
	glass := matte()
	glass.Alpha.Mode = material.AlphaBlend
	scene.Objects, scene.Sun.Elevation = []*scarp.Object{objectOf(mesh.Plane(1), glass)}, 12
	scene.Render.Transparent = true
	for i := range 9 {
		scene.Camera = cameraAbove(scene.Terrain, 0.3*float64(i), 0, 60, 100+0.4*float64(i), 10)
		if i == 8 {
			scene.Sun.Azimuth += 40
		}
		got, _ := moving.draw(t, scene, scarp.Shaded)
		if drawn := shadowField(moving.Renderer, "cache").FieldByName("drawn").Len(); i%8 != 0 {
			if needed := int(shadowField(moving.Renderer, "plan").FieldByName("neededPages").Int()); drawn > needed/3 {
				t.Errorf("frame %d draws %d pages, and needs %d", i, drawn, needed)
			}
		}
		if i%4 == 0 {
			want := must(fresh.Image(scene, scarp.Shaded, 203, 117))
			if count := countDifferingBytes(got, want.Pix, 12); count > len(got)/200 {
				t.Errorf("frame %d: %d bytes differ from a still", i, count)
			}
		}
	}
}

func TestShadowPagesAreRedrawnAfterAnOverflow(t *testing.T) {
	scene := sceneOf(noisyTerrain(), terrain.Layer{Material: matte()})
	scene.Sun.Elevation, scene.Shadows.Resolution = 12, 176
	scene.Camera = cameraAbove(scene.Terrain, 0, 0, 60, 100, 20)
	m := newMovingFrames(t, scene)
	m.frame.Still, m.frame.Tessellation.ErrorPx = false, 0.04 // far more casters than the buffers hold
	casters := (*patchtree.Tessellator)(unsafe.Pointer(shadowField(m.renderer, "casters").UnsafeAddr()))
	m.draw()
	if scale := must(casters.Stats()).Scale; scale == 1 {
		t.Fatal("the casters fit their buffers")
	}
	for range 8 {
		m.draw()
	}
	if scale, runs := must(casters.Stats()).Scale, shadowField(m.renderer, "runs").Len(); scale != 1 || runs > 0 {
		t.Errorf("the last casters have %g times the error, and a frame at rest has %d runs", scale, runs)
	}
}

func TestShadowsFollowMovingObjects(t *testing.T) {
	scene := canopyScene(matte())
	scene.Lights = []scarp.Light{scarp.NewLight(scarp.SpotLight, v3(-2, 4, 0.4)), scarp.NewLight(scarp.PointLight, v3(2, 3, -1))}
	scene.Shadows.Resolution = 384
	m := newMovingFrames(t, scene)
	m.draw()
	for _, x := range []float64{0.3, 2, -30, -1} { // out of view, and back
		scene.Objects[1].Transform = mesh.Translate(x, 1, 0)
		m.check(t, "a move", 0.0005)
	}
}

func TestShadowsFollowStreamedTerrain(t *testing.T) {
	// The ripples are in the finest pages only.
	ground := pagedOf(rastertest.New(2100, 2100, func(x, y float64) float64 { return 900 + 20*math.Sin(1.2*x)*math.Sin(y) }, 2, 4))
	scene := sceneOf(ground, terrain.Layer{Material: matte()})
	scene.Sun.Elevation, scene.Shadows.Resolution = 20, 192
	place := func(x float64) {
		scene.Camera = scarp.Camera{Eye: v3(x, 2000, 0), Target: v3(x, 0, 0), FOV: 40, Orthographic: true, Span: 150}
	}
	place(-8000)
	m := newMovingFrames(t, scene)
	place(8000)
	m.frame.Still = false
	coarse := m.draw()
	for deadline := time.Now().Add(time.Minute); must(m.renderer.Loading()) > 0 && time.Now().Before(deadline); {
		m.draw()
	}
	if slices.Equal(coarse, m.draw()) {
		t.Fatal("no page arrived")
	}
	m.frame.Still = true // as in the frame that it is compared with, so that neither uses the layer cache
	m.check(t, "finer pages", 0.001)
}
