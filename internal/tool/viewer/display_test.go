package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/scenefile"
)

// frame settles and draws, and returns the red and the blue in the middle of the picture.
func (d testViewer) frame(device *gpu.Device) (r, b uint32) {
	d.t.Helper()
	d.settle()
	scope := device.NewScope()
	defer scope.Release()
	must(d.t, d.Display.Draw(scope.Texture(gpu.TextureSpec{Width: 64, Height: 48, Format: gpu.RGBA8, Usage: gpu.Attachment})))
	var file bytes.Buffer
	must(d.t, d.Saver.WriteScreenshot(&file))
	picture, err := png.Decode(&file)
	must(d.t, err)
	r, _, b, _ = picture.At(32, 24).RGBA()
	return r >> 8, b >> 8
}

// The steps share a scene and a device, since most of their time is compiling.
func TestOnTheGPU(t *testing.T) {
	slow.SkipIfShort(t)
	d := newTestViewer(t)
	paint := func(albedo string) []string {
		const function = "fn surface(at: SurfacePoint) -> Surface {\n var s = at.mapped;\n s.albedo = %s;\n return s;\n}\n"
		return []string{d.write("paint.wgsl", fmt.Sprintf(function, albedo))}
	}
	d.View.Set(scarp.Albedo)
	d.open("shape:box", "material.surface="+paint("vec3f(1.0, 0.0, 0.0)")[0], "camera.eye=0,0,5", "camera.target=0,0,0")
	devices := 0
	must(t, d.Devices.Run(func(device *gpu.Device) error {
		if r, b := d.frame(device); r != 255 || b != 0 {
			t.Errorf("device %d shows %d red and %d blue", devices, r, b)
		}
		devices++
		if devices == 1 {
			return errors.New("lost")
		}
		d.Files.Reload(paint("vec3f(0.0, 0.0,"))
		if r, _ := d.frame(device); r != 255 || !strings.Contains(d.Notices.Failure(), "paint.wgsl:3") {
			t.Errorf("a broken shader leaves %d red and %q", r, d.Notices.Failure())
		}
		d.Files.Reload(paint("vec3f(0.0, 0.0, 1.0)"))
		if _, b := d.frame(device); b != 255 || d.Notices.Failure() != "" {
			t.Errorf("a repaired shader leaves %d blue and %q", b, d.Notices.Failure())
		}
		checkFrozenCulling(d, device)
		checkZoom(d)
		checkExport(d)
		checkRecentredExport(d)
		return nil
	}))
	if devices != 2 {
		t.Errorf("%d devices were used", devices)
	}
}

func checkFrozenCulling(d testViewer, device *gpu.Device) {
	for _, c := range []struct {
		target scarp.Vec3
		drawn  bool
	}{{scarp.Vec3{}, true}, {scarp.Vec3{X: 5, Z: 5}, false}, {scarp.Vec3{X: -5, Z: 5}, false}, {scarp.Vec3{Y: 5, Z: 4}, false}, {scarp.Vec3{Z: 9}, false}} {
		d.Camera.LookAt(scarp.Vec3{Z: 5}, c.target)
		d.Camera.Freeze(true)
		d.Camera.Home()
		d.Meter.Enable(true)
		d.frame(device)
		must(d.t, d.Meter.Read())
		d.Camera.Freeze(false)
		if d.Meter.Figures().Drawn > 0 != c.drawn {
			d.t.Errorf("frozen while looking at %v: %+v", c.target, d.Meter.Figures())
		}
	}
	d.Meter.Enable(false)
}

// checkZoom closes in on a point of the box's face, which is a metre nearer than the camera's target.
func checkZoom(d testViewer) {
	pointer := [2]float64{0.1, -0.05}
	span := 2 * 4 * math.Tan(d.Camera.Current().FOV*math.Pi/360)
	want := scarp.Vec3{X: pointer[0] * span, Y: -pointer[1] * span, Z: 1}
	for range 30 {
		d.update(app.Input{Wheel: 1, Seconds: 10, Pointer: pointer})
	}
	if eye := d.Camera.Current().Eye; eye.Z <= 1 || eye.Sub(want).Len() > 0.01 {
		d.t.Errorf("zooming ends at %v, want just outside %v", eye, want)
	}
}

// The window saves by path, and the page by WriteMesh.
func checkRecentredExport(d testViewer) {
	const offset = "offset 500000, 0, -5000000"
	d.Editor.Set("objects.0.position", "500000,0,-5000000")
	d.succeed()
	if !d.Saver.Save("far.stl") || !strings.Contains(d.Notices.Message(), offset) {
		d.t.Errorf("saving says %q and %q", d.Notices.Message(), d.Notices.Failure())
	}
	d.Notices.Dismiss()
	must(d.t, d.Saver.WriteMesh(new(bytes.Buffer), "mesh.stl"))
	if !strings.Contains(d.Notices.Message(), offset) {
		d.t.Errorf("exporting says %q", d.Notices.Message())
	}
}

func checkExport(d testViewer) {
	if !d.Saver.Save("box.stl") || !d.Saver.Save("box.png") {
		d.t.Fatal(d.Notices.Failure())
	}
	model, _, err := scenefile.LoadModel("box.stl", nil)
	must(d.t, err)
	if low, high := model.Bounds(); math.Abs(high[0]-low[0]-2) > 1e-4 || model.Triangles() < 12 {
		d.t.Errorf("the mesh has %d triangles, from %v to %v", model.Triangles(), low, high)
	}
	file, err := os.ReadFile("box.png")
	must(d.t, err)
	if size, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || size.Width != 64 || size.Height != 48 {
		d.t.Errorf("the screenshot is %+v: %v", size, err)
	}
}

func TestADeviceThatKeepsFailingIsGivenUp(t *testing.T) {
	cause, tries := errors.New("lost"), 0
	err := New().Devices.Run(func(*gpu.Device) error { tries++; return cause })
	if !errors.Is(err, cause) || tries != 4 {
		t.Errorf("%v after %d tries", err, tries)
	}
}
