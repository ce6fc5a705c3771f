package viewer

import (
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/scenefile"
)

const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

func TestDrops(t *testing.T) {
	d := drive(t)
	loose := d.writeWall()
	drop := func(paths ...string) {
		t.Helper()
		d.update(app.Input{Dropped: paths})
		d.succeed()
	}
	drop("wall")
	d.expect("a set alone", "objects.0.source", sphere, "material.source", "wall")
	drop(d.write("fin.obj", triangle))
	d.expect("then a model", "objects.0.source", "fin.obj", "material.source", "wall")
	drop(loose...)
	d.expect("loose maps", "objects.0.source", "fin.obj", "material.maps.albedo", loose[0], "material.source", "")
	drop(d.writeHill(), "wall")
	d.expect("heights with a set", "terrain.source", "hill.png", "material.source", "wall", "material.maps.albedo", "")
	drop("hill.png", d.writeScene(""))
	d.expect("a scene with its files", "objects.0.source", "shape:box")
}

func TestLoadingSaysWhatItReads(t *testing.T) {
	d := drive(t)
	d.open("shape:box")
	d.Drop([]string{d.write("fin.obj", triangle)})
	if s := d.State(); s.Busy != "Reading fin.obj" || s.Name != "box" {
		t.Errorf("%+v", s)
	}
}

func TestAnEditDuringADropIsKept(t *testing.T) {
	d := drive(t)
	d.open("shape:box")
	d.writeWall()
	d.Drop([]string{"wall"})
	d.Set("sun.elevation", "12")
	d.expect("both", "sun.elevation", "12", "material.source", "wall")
}

func TestReloadingAScene(t *testing.T) {
	d := drive(t)
	d.open(d.writeScene("sun.elevation = 30\nsun.azimuth = 100"))
	d.Set("sun.elevation", "45")
	d.Set("sun.azimuth", "110")
	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	camera := d.Camera()

	d.Reload([]string{d.writeScene("sun.elevation = ")})
	if d.expect("broken", "sun.azimuth", "110"); !strings.Contains(d.failure, "scene.toml:2") {
		t.Errorf("the error is %q", d.failure)
	}
	d.Reload([]string{d.writeScene("sun.elevation = 30\nsun.azimuth = 200")})
	d.settle()
	d.Answer(false)
	if d.expect("mended", "sun.azimuth", "200", "sun.elevation", "45"); d.failure != "" || d.Camera() != camera {
		t.Errorf("the error is %q, and the camera %+v", d.failure, d.Camera())
	}
}

func TestReloadingATexture(t *testing.T) {
	d := drive(t)
	albedo := d.writeWall()[0]
	d.open("wall")
	shows := func(when string, want any) {
		t.Helper()
		if d.settle(); d.Inspector()[0].Maps[0].Image.At(9, 9) != want {
			t.Errorf("%s: the albedo is not %v", when, want)
		}
	}
	if !slices.Contains(d.Files(), "wall") {
		t.Errorf("only %q would be watched", d.Files())
	}
	d.Reload([]string{d.write(albedo, "\x89PNG")})
	if shows("broken", red); !strings.Contains(d.failure, "wall_albedo.png") {
		t.Errorf("the error is %q", d.failure)
	}
	d.Reload([]string{d.writeImage(albedo, blue)})
	if shows("mended", blue); d.State().CanUndo {
		t.Error("there is a step that undo could not take back")
	}
}

func TestAReloadDoesNotCancelAnOpen(t *testing.T) {
	d := drive(t)
	d.open(d.writeScene(""))
	d.Drop([]string{d.write("fin.obj", triangle)})
	d.Reload([]string{"scene.toml"})
	d.expect("after both", "objects.0.source", "fin.obj")
}

func TestSavingOverTheSceneFile(t *testing.T) {
	d := drive(t)
	d.writeWall()
	d.open(d.writeScene("sun.elevation = 30\nmaterial.source = 'wall'"))
	d.Set("sun.elevation", "45")
	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	d.succeed()
	saved := d.Camera()
	if !d.Save("scene.toml") {
		t.Fatal(d.failure)
	}
	scene, _, err := scenefile.Load("scene.toml", nil)
	if must(t, err); scene.Camera != saved || scene.Sun.Elevation != 45 {
		t.Errorf("the file has %+v and a sun at %g", scene.Camera, scene.Sun.Elevation)
	}

	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	moved := d.Camera()
	d.Reload([]string{"scene.toml"}) // as the watcher will
	if d.succeed(); d.Camera() != moved || len(d.past) != 1 || d.news != "Saved scene.toml" {
		t.Errorf("its own save moved the camera to %+v, or left %d steps and %q", d.Camera(), len(d.past), d.news)
	}
	d.Reload([]string{d.writeScene("sun.elevation = 30")})
	d.expect("changed back outside", "sun.elevation", "30")

	if d.Save("missing/scene.toml") || d.Save("scene.txt") || d.failure == "" {
		t.Error("a save that cannot work was not refused")
	}
}
