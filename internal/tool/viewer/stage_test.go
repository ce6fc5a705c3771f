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
	"github.com/scarp3d/scarp/scenefile"
)

// frame settles and draws, and returns the red and the blue in the middle of the picture.
func (d driven) frame() (r, b uint32) {
	d.t.Helper()
	d.settle()
	must(d.t, d.draw(d.stage.scope.Texture(gpu.TextureSpec{Width: 64, Height: 48, Format: gpu.RGBA8, Usage: gpu.Attachment})))
	var file bytes.Buffer
	must(d.t, d.Screenshot(&file))
	picture, err := png.Decode(&file)
	must(d.t, err)
	r, _, b, _ = picture.At(32, 24).RGBA()
	return r >> 8, b >> 8
}

// The steps share a scene and a device, since most of their time is compiling.
func TestOnTheGPU(t *testing.T) {
	d := drive(t)
	paint := func(albedo string) []string {
		const function = "fn surface(at: SurfacePoint) -> Surface {\n var s = at.mapped;\n s.albedo = %s;\n return s;\n}\n"
		return []string{d.write("paint.wgsl", fmt.Sprintf(function, albedo))}
	}
	d.SetView(scarp.Albedo)
	d.open("shape:box", "material.surface="+paint("vec3f(1.0, 0.0, 0.0)")[0], "camera.eye=0,0,5", "camera.target=0,0,0")
	devices := 0
	must(t, d.outlast(func(*gpu.Device) error {
		if r, b := d.frame(); r != 255 || b != 0 {
			t.Errorf("device %d shows %d red and %d blue", devices, r, b)
		}
		if devices++; devices == 1 {
			return errors.New("lost")
		}
		d.Reload(paint("vec3f(0.0, 0.0,"))
		if r, _ := d.frame(); r != 255 || !strings.Contains(d.failure, "paint.wgsl:3") {
			t.Errorf("a broken shader leaves %d red and %q", r, d.failure)
		}
		d.Reload(paint("vec3f(0.0, 0.0, 1.0)"))
		if _, b := d.frame(); b != 255 || d.failure != "" {
			t.Errorf("a mended shader leaves %d blue and %q", b, d.failure)
		}
		checkFrozenCulling(d)
		checkZoom(d)
		checkExport(d)
		checkRecentredExport(d)
		return nil
	}))
	if devices != 2 {
		t.Errorf("%d devices were used", devices)
	}
}

func checkFrozenCulling(d driven) {
	for _, c := range []struct {
		target scarp.Vec3
		drawn  bool
	}{{scarp.Vec3{}, true}, {scarp.Vec3{X: 5, Z: 5}, false}, {scarp.Vec3{X: -5, Z: 5}, false}, {scarp.Vec3{Y: 5, Z: 4}, false}, {scarp.Vec3{Z: 9}, false}} {
		d.SetCamera(scarp.Vec3{Z: 5}, c.target)
		d.Freeze(true)
		d.Home()
		d.ShowFigures(true)
		d.frame()
		must(d.t, d.stage.readFigures())
		if d.Freeze(false); d.Figures().Drawn > 0 != c.drawn {
			d.t.Errorf("frozen while looking at %v: %+v", c.target, d.Figures())
		}
	}
	d.ShowFigures(false)
}

// checkZoom closes in on a point of the box's face, which is a metre nearer than the camera's target.
func checkZoom(d driven) {
	pointer := [2]float64{0.1, -0.05}
	span := 2 * 4 * math.Tan(d.camera.FOV*math.Pi/360)
	want := scarp.Vec3{X: pointer[0] * span, Y: -pointer[1] * span, Z: 1}
	for range 30 {
		d.update(app.Input{Wheel: 1, Seconds: 10, Pointer: pointer})
	}
	if eye := d.camera.Eye; eye.Z <= 1 || eye.Sub(want).Len() > 0.01 {
		d.t.Errorf("zooming ends at %v, want just outside %v", eye, want)
	}
}

// The window saves by path, and the page by ExportMesh.
func checkRecentredExport(d driven) {
	const offset = "offset 500000, 0, -5000000"
	d.Set("objects.0.position", "500000,0,-5000000")
	if d.succeed(); !d.Save("far.stl") || !strings.Contains(d.news, offset) {
		d.t.Errorf("saving says %q and %q", d.news, d.failure)
	}
	d.DismissError()
	if must(d.t, d.ExportMesh(new(bytes.Buffer), "mesh.stl")); !strings.Contains(d.news, offset) {
		d.t.Errorf("exporting says %q", d.news)
	}
}

func checkExport(d driven) {
	if !d.Save("box.stl") || !d.Save("box.png") {
		d.t.Fatal(d.failure)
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
	err := New().outlast(func(*gpu.Device) error { tries++; return cause })
	if !errors.Is(err, cause) || tries != 4 {
		t.Errorf("%v after %d tries", err, tries)
	}
}
