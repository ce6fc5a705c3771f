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
)

// driven is a viewer with no window, in a working folder of its own.
type driven struct {
	*Viewer
	t    *testing.T
	woke chan struct{}
}

func drive(t *testing.T) driven {
	t.Chdir(t.TempDir())
	d := driven{New(), t, make(chan struct{}, 1)}
	d.wakeWith(func() {
		select {
		case d.woke <- struct{}{}:
		default:
		}
	})
	return d
}

// settle updates until all that was asked for has been loaded or has failed.
func (d driven) settle() {
	d.t.Helper()
	for d.update(app.Input{Width: 64, Height: 48}); d.Working(); d.update(app.Input{}) {
		select {
		case <-d.woke:
		case <-time.After(2 * time.Minute):
			d.t.Fatal("the viewer never finished")
		}
	}
}

// succeed settles, and fails the test if the viewer then shows an error.
func (d driven) succeed() {
	d.t.Helper()
	if d.settle(); d.failure != "" {
		d.t.Fatal(d.failure)
	}
}

func (d driven) open(input string, sets ...string) {
	d.t.Helper()
	d.Open(input, sets)
	d.succeed()
}

// field returns a field of the inspector, or the zero one if it is not shown.
func (d driven) field(key string) Field {
	for _, g := range d.Inspector() {
		for _, f := range g.Fields {
			if f.Key == key {
				return f
			}
		}
	}
	return Field{}
}

// expect settles, and checks pairs of keys and values in the inspector.
func (d driven) expect(when string, pairs ...string) {
	d.t.Helper()
	d.settle()
	for i := 0; i < len(pairs); i += 2 {
		if got := d.field(pairs[i]).Value; got != pairs[i+1] {
			d.t.Errorf("%s: %s is %q, want %q (%s)", when, pairs[i], got, pairs[i+1], d.failure)
		}
	}
}

func (d driven) write(path, text string) string {
	d.t.Helper()
	must(d.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(d.t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func (d driven) writeImage(path string, c color.Color) string {
	d.t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var file bytes.Buffer
	must(d.t, png.Encode(&file, picture))
	return d.write(path, file.String())
}

// writeWall makes a red texture set in the folder wall.
func (d driven) writeWall() []string {
	d.t.Helper()
	return []string{d.writeImage("wall/wall_albedo.png", red), d.writeImage("wall/wall_height.png", color.Gray{128})}
}

// writeHill makes hill.png, which does not say how high its values are.
func (d driven) writeHill() string {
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
func (d driven) writeScene(format string, args ...any) string {
	d.t.Helper()
	return d.write("scene.toml", sceneText(fmt.Sprintf(format, args...)))
}

func sceneText(lines string) string {
	return "version = 1\n" + lines + "\n[[objects]]\nsource = 'shape:box'\n"
}

// plainGround spares a terrain its generated textures.
const plainGround = "terrain.style=atlas"

var red, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
