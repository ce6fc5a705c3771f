package viewer

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/slow"
)

// openDraft opens an input, and stops at the update that shows its draft.
func (d testViewer) openDraft(input string, sets ...string) {
	d.t.Helper()
	d.Loader.Drafts = true
	d.Loader.Open(input, sets)
	for d.update(app.Input{Width: 64, Height: 48}); d.Loader.Opening(); d.update(app.Input{}) {
		<-d.woke
	}
	if !d.Loader.Drafting() {
		d.t.Fatalf("there is no draft: %s", d.Notices.Failure())
	}
}

func TestADraftKeepsItsCameraAndItsEdits(t *testing.T) {
	slow.SkipIfShort(t)
	for _, moves := range []bool{false, true} {
		d := newTestViewer(t)
		d.openDraft("")
		ground := d.Loader.Shown().Scene.Terrain
		if side, _ := ground.Grid.Size(); side > 257 || ground.Layers[0].Material.Textures.Albedo.Bounds().Dx() != 1 {
			t.Errorf("the draft has %d samples a side, or real textures", side)
		}
		d.Editor.Set("sun.elevation", "12")
		if moves {
			d.update(app.Input{Drag: [2]float64{0.2, 0}})
		}
		camera := d.Camera.Current()
		d.succeed()
		scene := d.Loader.Shown().Scene
		if side, _ := scene.Terrain.Grid.Size(); d.Loader.Drafting() || side != 1025 || scene.Terrain.Layers[0].Material.Textures.Albedo.Bounds().Dx() != 1024 {
			t.Errorf("the draft stays, with %d samples a side", side)
		}
		if undo, _ := d.History.Depth(); scene.Sun.Elevation != 12 || undo != 1 || d.Camera.Current() != camera || d.Camera.Moved() != moves {
			t.Errorf("the sun is at %g after %d steps, and the camera has gone from %+v to %+v", scene.Sun.Elevation, undo, camera, d.Camera.Current())
		}
	}
}

func TestOpeningAnotherInputOverADraft(t *testing.T) {
	d := newTestViewer(t)
	d.openDraft("shape:box")
	d.open("shape:torus")
	if s := d.State(); d.Loader.Drafting() || s.Name != "torus" || s.Busy != "" {
		t.Errorf("%+v", s)
	}
	d.Editor.Undo()
	d.succeed()
	if s := d.State(); d.Loader.Drafting() || s.Name != "box" {
		t.Errorf("%+v", s)
	}
}

// picture draws the shown scene as it is.
func (d testViewer) picture(device *gpu.Device) *image.RGBA {
	d.t.Helper()
	scope := device.NewScope()
	defer scope.Release()
	target := scope.Texture(gpu.TextureSpec{Width: 64, Height: 48, Format: gpu.RGBA8, Usage: gpu.Attachment})
	must(d.t, d.Display.Draw(target))
	pixels, err := target.Read()
	must(d.t, err)
	return &image.RGBA{Pix: pixels, Stride: 4 * 64, Rect: image.Rect(0, 0, 64, 48)}
}

// meanDifference is in steps of a byte.
func meanDifference(a, b *image.RGBA) (mean float64) {
	for i := range a.Pix {
		mean += math.Abs(float64(a.Pix[i])-float64(b.Pix[i])) / float64(len(a.Pix)*3/4)
	}
	return mean
}

func TestAPreviewIsLikeTheScene(t *testing.T) {
	slow.SkipIfShort(t)
	d := newTestViewer(t)
	d.openDraft(d.writeHill(), plainGround, "terrain.water.level=2", "objects.0.source=shape:torus", "objects.0.scale=-3,3,3", "objects.0.position=0,6,0",
		"objects.0.material.color=0.8,0.1,0.1", "terrain.cell_size=1", "terrain.height_scale=0.0001", "tessellation.budget=20000")
	must(t, d.Devices.Run(func(device *gpu.Device) error {
		rough := d.picture(device)
		if s := d.State(); !s.Ready || !s.Preview {
			t.Errorf("with a preview: %+v", s)
		}
		d.succeed()
		full := d.picture(device)
		if s := d.State(); !s.Ready || s.Preview {
			t.Errorf("with the scene: %+v", s)
		}
		d.update(app.Input{Drag: [2]float64{0.3, 0.1}})
		near, turned := meanDifference(rough, full), meanDifference(rough, d.picture(device))
		if near > 8 || turned < 3*near {
			t.Errorf("the preview differs from the scene by %.1f, and from another view of it by %.1f", near, turned)
		}
		return nil
	}))
}

func TestAnErrorInWGSLIsReportedAfterThePreview(t *testing.T) {
	slow.SkipIfShort(t)
	d := newTestViewer(t)
	d.Devices.WarmUps, d.Devices.Precompiles = true, true
	d.Devices.WindowReady()
	d.openDraft("shape:box", "material.function="+d.write("bumps.wgsl", "fn displacement(position: vec3f, normal: vec3f, uv: vec2f) -> f32 {\n return nowhere;\n}\n"))
	must(t, d.Devices.Run(func(device *gpu.Device) error {
		d.picture(device)
		d.succeed()
		d.picture(device)
		if !strings.Contains(d.Notices.Failure(), "bumps.wgsl:2") {
			t.Errorf("the error is %q", d.Notices.Failure())
		}
		return nil
	}))
}
