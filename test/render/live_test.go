package render_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/terrain"
)

// window draws live frames of a scene, and reads them back.
type window struct {
	*scarp.Renderer
	scene  *scarp.Scene
	target *gpu.Texture
	size   image.Point
}

func newWindow(t *testing.T, scene *scarp.Scene, width, height int) *window {
	target := gputest.Scope(t).Texture(gpu.TextureSpec{Label: "window", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	return &window{newRenderer(t), scene, target, image.Pt(width, height)}
}

func (w *window) draw() *image.RGBA {
	must(0, w.Draw(w.target, w.scene, scarp.Shaded))
	return &image.RGBA{Pix: must(w.target.Read()), Stride: 4 * w.size.X, Rect: image.Rectangle{Max: w.size}}
}

// fly draws some frames with a step before each, and returns the last.
func (w *window) fly(frames int, step func()) (last *image.RGBA) {
	for range frames {
		step()
		last = w.draw()
	}
	return last
}

func (w *window) still(samples int) *image.RGBA {
	scene := *w.scene
	scene.Render.Samples = samples
	return must(w.Image(&scene, scarp.Shaded, w.size.X, w.size.Y))
}

func rmsDifference(a, b *image.RGBA) float64 {
	var sum float64
	for _, d := range pixelDifferences(a, b) {
		sum += d * d
	}
	return math.Sqrt(sum / float64(len(a.Pix)/4))
}

// cardScene has a glowing card of fine pattern in front of a wall of another, so that a wrong motion vector or a ghost shows.
// The card has no blue, and the wall no red.
func cardScene() (scene *scarp.Scene, card *scarp.Object) {
	glowing := func(color scarp.Vec3, size, z float64) *scarp.Object {
		m := emissive(color, 1)
		m.Textures = &material.Set{Emission: heightImage(256, func(u, v float64) float64 {
			return 0.55 + 0.45*math.Sin(2*math.Pi*2*size*u)*math.Sin(2*math.Pi*2*size*v)
		})}
		return objectAt(mesh.Plane(size), mesh.Translate(0, 0, z).Mul(mesh.Rotate([3]float64{0, 0, 1}, 20)).Mul(mesh.Rotate([3]float64{1, 0, 0}, 90)), m)
	}
	card = glowing(v3(1, 0.5, 0), 2, 0)
	scene = unlitScene(card)
	scene.Objects = append(scene.Objects, glowing(v3(0, 0.5, 1), 16, -2))
	scene.Camera = scarp.Camera{Eye: v3(0, 0, 5), FOV: 45}
	return scene, card
}

// The yardstick is a still of one sample, which is what a frame would be without the history.
func TestMovingFramesStayNearTheStill(t *testing.T) {
	pan := func(s *scarp.Scene, _ *scarp.Object) {
		s.Camera.Eye.X, s.Camera.Target.X = s.Camera.Eye.X+0.07, s.Camera.Target.X+0.07
	}
	for _, c := range []struct {
		name  string
		setUp func(*scarp.Scene)
		step  func(*scarp.Scene, *scarp.Object)
	}{
		{"pan", nil, pan},
		{"orthographic pan", func(s *scarp.Scene) { s.Camera.Orthographic = true }, pan},
		{"outline", func(s *scarp.Scene) { s.Objects = s.Objects[:1] }, pan},
		{"transparent", func(s *scarp.Scene) { s.Render.Transparent, s.Objects = true, s.Objects[:1] }, pan},
		{"blended card", func(s *scarp.Scene) { s.Objects[0].Materials[0].Alpha.Mode = material.AlphaBlend }, pan},
		{"turn", nil, func(s *scarp.Scene, _ *scarp.Object) { s.Camera.Target.Y += 0.06 }},
		{"approach", nil, func(s *scarp.Scene, _ *scarp.Object) { s.Camera.Eye.Z -= 0.05 }},
		{"sliding object", nil, func(_ *scarp.Scene, card *scarp.Object) { card.Transform[12] += 0.07 }},
		{"spinning object", nil, func(_ *scarp.Scene, card *scarp.Object) {
			card.Transform = mesh.Rotate([3]float64{0, 0.2, 1}, 6).Mul(card.Transform)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			scene, card := cardScene()
			if c.setUp != nil {
				c.setUp(scene)
			}
			w := newWindow(t, scene, 120, 90)
			w.draw()
			moving := w.fly(14, func() { c.step(scene, card) })
			if w.Converged() {
				t.Error("a moving view has converged")
			}
			want := w.still(32)
			got, plain := rmsDifference(moving, want), rmsDifference(w.still(1), want)
			t.Logf("%.2f from the still, and one sample is %.2f", got, plain)
			if got > 1.1*plain {
				t.Fail()
			}
		})
	}
}

func TestMovingObjectLeavesNoGhost(t *testing.T) {
	for _, mode := range []material.AlphaMode{material.AlphaOpaque, material.AlphaBlend} {
		t.Run(string(mode), func(t *testing.T) { checkNoGhost(t, mode) })
	}
}

func checkNoGhost(t *testing.T, mode material.AlphaMode) {
	scene, card := cardScene()
	card.Materials[0].Alpha.Mode = mode
	card.Transform[12], scene.Sky.ToneMap = -1.5, sky.Linear
	w := newWindow(t, scene, 120, 90)
	w.draw()
	moving, want := w.fly(8, func() { card.Transform[12] += 0.3 }), w.still(16)
	const edge = 3 // pixels around the card, which the samples that a pixel averages can reach
	wall := 0
	for y := range w.size.Y {
		for x := range w.size.X {
			var nearby uint8
			for i := range (2*edge + 1) * (2*edge + 1) {
				nearby = max(nearby, want.RGBAAt(x-edge+i%(2*edge+1), y-edge+i/(2*edge+1)).R)
			}
			if got := moving.RGBAAt(x, y).R; nearby < 8 && got > 16 {
				t.Fatalf("the wall at %d,%d has %d of the card's red", x, y, got)
			} else if nearby < 8 {
				wall++
			}
		}
	}
	if wall < w.size.X*w.size.Y/2 {
		t.Errorf("only %d pixels were checked", wall)
	}
}

func TestViewAtRestConvergesToTheStill(t *testing.T) {
	for _, samples := range []int{1, 21} {
		s := newEditedScene(false)
		s.Render.Samples, s.Render.Transparent = samples, samples > 1
		w := newWindow(t, s.Scene, editWidth, editHeight)
		picture, frames := w.fly(5, func() { s.Camera.Eye.X += 0.1 }), 0
		for ; !w.Converged() && frames < 100; frames++ {
			if frames == 8 {
				must(w.Pick(s.Scene, editWidth, editHeight, 40, 40))
			}
			picture = w.draw()
		}
		if want := max(samples, 16); frames < want || frames > want+3 {
			t.Errorf("%d samples took %d frames", want, frames)
		}

		if scope := gputest.Scope(t); scope.Device().HasTimers() {
			timer := scope.Timer()
			timer.Steps = true
			w.TimePasses(timer)
			again, spans := w.draw(), must(timer.Read())
			w.TimePasses(nil)
			if len(spans) != 1 || len(spans[0].Steps) != 1 || !slices.Equal(again.Pix, picture.Pix) || !w.Converged() {
				t.Errorf("a converged view changed, or did more than display: %v", spans)
			}
		}
		if differences := pixelDifferences(picture, w.still(max(samples, 16))); percentile(differences, 0.999) > 1 {
			t.Errorf("the view is up to %g from the still", slices.Max(differences))
		}
	}
}

// Each edit comes once while the camera moves, and once when the view is at rest.
func TestEditsAndCutsShowAtOnce(t *testing.T) {
	s := newEditedScene(false)
	s.Terrain.Overlay.Tint.Stops = []terrain.Stop{{Color: [3]float64{1, 0, 0}}}
	w, stills := newWindow(t, s.Scene, editWidth, editHeight), newWindow(t, s.Scene, editWidth, editHeight)
	edits := map[string]func(*editedScene){
		"tint":     func(s *editedScene) { toggle(&s.Terrain.Overlay.Tint.Stops[0].Color[2], 1, 0) },
		"contours": func(s *editedScene) { toggle(&s.Terrain.Overlay.Contours.Interval, 0.5, 0) },
		"exposure": func(s *editedScene) { toggle(&s.Sky.Exposure, 1, 0) },
	}
	names := []string{"tint", "contours", "exposure"}
	for _, e := range sceneEdits {
		if e.name != "size" && e.name != "error" { // a moving view keeps its history through a change of error
			names, edits[e.name] = append(names, e.name), e.apply
		}
	}
	for _, name := range names {
		for _, step := range []float64{0.01, 0} {
			w.fly(2+3*int(1-100*step), func() { s.Camera.Target.X += step })
			edits[name](s)
			if got, want := w.draw(), stills.still(1); percentile(pixelDifferences(got, want), 0.99) > 2 {
				t.Errorf("after the edit %q, with steps of %g, the frame is %.1f from the still", name, step, rmsDifference(got, want))
			}
		}
	}
}

// The picture is copied to one format, and drawn on the others.
func TestEveryTargetGetsTheSamePicture(t *testing.T) {
	scene, _ := cardScene()
	scene.Render.Antialias = false
	w := newWindow(t, scene, 64, 48)
	want := w.draw()
	for _, format := range []gpu.Format{gpu.RGBA8sRGB, gpu.BGRA8} {
		w.target = gputest.Scope(t).Texture(gpu.TextureSpec{Label: "window", Width: w.size.X, Height: w.size.Y, Format: format, Usage: gpu.Attachment})
		got := w.draw()
		for i := 0; format == gpu.BGRA8 && i < len(got.Pix); i += 4 {
			slices.Reverse(got.Pix[i : i+3])
		}
		if worst := slices.Max(pixelDifferences(got, want)); worst > 1 {
			t.Errorf("format %d differs by %g", format, worst)
		}
	}
}

func TestWithoutAntialiasingLiveFramesAreStills(t *testing.T) {
	scene, _ := cardScene()
	scene.Render.Antialias = false
	w := newWindow(t, scene, 64, 48)
	if moving := w.fly(3, func() { scene.Camera.Eye.X += 0.03 }); !w.Converged() || slices.Max(pixelDifferences(moving, w.still(1))) > 1 {
		t.Error("a moving frame is not the still")
	}
}

func TestChangingTheScaleAllocatesNoTargets(t *testing.T) {
	scene, _ := cardScene()
	w, device := newWindow(t, scene, 120, 90), gputest.Device(t)
	w.fly(4, func() { scene.Camera.Eye.X += 0.01 })
	held, errors := device.Bytes(), []float64{}
	for _, scale := range []float64{0.25, 0.5, 1} {
		scene.Render.Scale = scale
		moving := w.fly(12, func() { scene.Camera.Eye.X += 0.01 })
		if now := device.Bytes(); now != held {
			t.Errorf("at a scale of %g, %d bytes have become %d", scale, held, now)
		}
		fresh := &window{newRenderer(t), scene, nil, w.size}
		errors = append(errors, rmsDifference(moving, fresh.still(16)))
		fresh.Release()
	}
	if !(errors[0] > errors[1] && errors[1] > errors[2]) {
		t.Errorf("the distances from the still, %.2f, do not fall with the scale", errors)
	}
}
