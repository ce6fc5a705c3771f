package viewer

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/viewer/inspector"
)

// testViewer is a viewer with no window, in a working folder of its own.
type testViewer struct {
	*Viewer
	t    *testing.T
	woke chan struct{}
}

func newTestViewer(t *testing.T) testViewer {
	t.Chdir(t.TempDir())
	d := testViewer{New(), t, make(chan struct{}, 1)}
	d.Queue.SetWaker(d.wake)
	return d
}

func (d testViewer) wake() {
	select {
	case d.woke <- struct{}{}:
	default:
	}
}

// settle updates until all that was asked for has been loaded or has failed.
func (d testViewer) settle() {
	d.t.Helper()
	for d.update(app.Input{Width: 64, Height: 48}); d.Loader.Working(); d.update(app.Input{}) {
		select {
		case <-d.woke:
		case <-time.After(2 * time.Minute):
			d.t.Fatal("the viewer never finished")
		}
	}
}

// succeed settles, and fails the test if the viewer then shows an error.
func (d testViewer) succeed() {
	d.t.Helper()
	d.settle()
	if d.Notices.Failure() != "" {
		d.t.Fatal(d.Notices.Failure())
	}
}

func (d testViewer) open(input string, sets ...string) {
	d.t.Helper()
	d.Loader.Open(input, sets)
	d.succeed()
}

// field returns a field of the inspector, or the zero one if it is not shown.
func (d testViewer) field(key string) inspector.Field {
	for _, g := range d.Inspector.Groups() {
		for _, f := range g.Fields {
			if f.Key == key {
				return f
			}
		}
	}
	return inspector.Field{}
}

// expect settles, and checks pairs of keys and values in the inspector.
func (d testViewer) expect(when string, pairs ...string) {
	d.t.Helper()
	d.settle()
	for i := 0; i < len(pairs); i += 2 {
		if got := d.field(pairs[i]).Value; got != pairs[i+1] {
			d.t.Errorf("%s: %s is %q, want %q (%s)", when, pairs[i], got, pairs[i+1], d.Notices.Failure())
		}
	}
}

func (d testViewer) write(path, text string) string {
	d.t.Helper()
	must(d.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(d.t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func (d testViewer) writeImage(path string, c color.Color) string {
	d.t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var file bytes.Buffer
	must(d.t, png.Encode(&file, picture))
	return d.write(path, file.String())
}

// writeWall makes a red texture set in the folder wall.
func (d testViewer) writeWall() []string {
	d.t.Helper()
	return []string{d.writeImage("wall/wall_albedo.png", red), d.writeImage("wall/wall_height.png", color.Gray{128})}
}

// writeHill makes hill.png, which does not say how high its values are.
func (d testViewer) writeHill() string {
	d.t.Helper()
	hill := image.NewGray16(image.Rect(0, 0, 17, 17))
	for i := range 17 * 17 {
		x, y := i%17, i/17
		hill.SetGray16(x, y, color.Gray16{uint16(15 * x * (16 - x) * y * (16 - y))})
	}
	var file bytes.Buffer
	must(d.t, png.Encode(&file, hill))
	return d.write("hill.png", file.String())
}

// writeScene makes scene.toml: a box, and the lines that are given.
func (d testViewer) writeScene(format string, args ...any) string {
	d.t.Helper()
	return d.write("scene.toml", sceneText(fmt.Sprintf(format, args...)))
}

func sceneText(lines string) string {
	return "version = 1\n" + lines + "\n[[objects]]\nsource = 'shape:box'\n"
}

// plainGround gives a terrain a style that needs no generated textures, which are slow to make.
const plainGround = "terrain.style=atlas"

var red, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
