package viewer

import (
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/viewer/drop"
	"github.com/scarp3d/scarp/scenefile"
)

const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

func TestDrops(t *testing.T) {
	d := newTestViewer(t)
	loose := d.writeWall()
	dropFiles := func(paths ...string) {
		t.Helper()
		d.update(app.Input{Dropped: paths})
		d.succeed()
	}
	dropFiles("wall")
	d.expect("a set alone", "objects.0.source", "shape:sphere", "material.source", "wall")
	dropFiles(d.write("fin.obj", triangle))
	d.expect("then a model", "objects.0.source", "fin.obj", "material.source", "wall")
	dropFiles(loose...)
	d.expect("loose maps", "objects.0.source", "fin.obj", "material.maps.albedo", loose[0], "material.source", "")
	dropFiles(d.writeHill(), "wall")
	d.expect("heights with a set", "terrain.source", "hill.png", "material.source", "wall", "material.maps.albedo", "")
	dropFiles("hill.png", d.writeScene(""))
	d.expect("a scene with its files", "objects.0.source", "shape:box")
}

func TestLoadingSaysWhatItReads(t *testing.T) {
	d := newTestViewer(t)
	d.open("shape:box")
	d.Loader.Start(drop.Job([]string{d.write("fin.obj", triangle)}))
	if s := d.State(); s.Busy != "Reading fin.obj" || s.Name != "box" {
		t.Errorf("%+v", s)
	}
}

func TestAnEditDuringADropIsKept(t *testing.T) {
	d := newTestViewer(t)
	d.open("shape:box")
	d.writeWall()
	d.Loader.Start(drop.Job([]string{"wall"}))
	d.Editor.Set("sun.elevation", "12")
	d.expect("both", "sun.elevation", "12", "material.source", "wall")
}

func TestReloadingAScene(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.elevation = 30\nsun.azimuth = 100"))
	d.Editor.Set("sun.elevation", "45")
	d.Editor.Set("sun.azimuth", "110")
	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	camera := d.Camera.Current()

	d.Files.Reload([]string{d.writeScene("sun.elevation = ")})
	d.expect("broken", "sun.azimuth", "110")
	if !strings.Contains(d.Notices.Failure(), "scene.toml:2") {
		t.Errorf("the error is %q", d.Notices.Failure())
	}
	d.Files.Reload([]string{d.writeScene("sun.elevation = 30\nsun.azimuth = 200")})
	d.settle()
	d.Files.Answer(false)
	d.expect("repaired", "sun.azimuth", "200", "sun.elevation", "45")
	if d.Notices.Failure() != "" || d.Camera.Current() != camera {
		t.Errorf("the error is %q, and the camera %+v", d.Notices.Failure(), d.Camera.Current())
	}
}

func TestReloadingATexture(t *testing.T) {
	d := newTestViewer(t)
	albedo := d.writeWall()[0]
	d.open("wall")
	shows := func(when string, want any) {
		t.Helper()
		d.settle()
		if d.Inspector.Groups()[0].Maps[0].Image.At(9, 9) != want {
			t.Errorf("%s: the albedo is not %v", when, want)
		}
	}
	if !slices.Contains(d.Files.Watched(), "wall") {
		t.Errorf("only %q would be watched", d.Files.Watched())
	}
	d.Files.Reload([]string{d.write(albedo, "\x89PNG")})
	shows("broken", red)
	if !strings.Contains(d.Notices.Failure(), "wall_albedo.png") {
		t.Errorf("the error is %q", d.Notices.Failure())
	}
	d.Files.Reload([]string{d.writeImage(albedo, blue)})
	shows("repaired", blue)
	if d.State().CanUndo {
		t.Error("there is a step that undo could not take back")
	}
}

func TestAReloadDoesNotCancelAnOpen(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene(""))
	d.Loader.Start(drop.Job([]string{d.write("fin.obj", triangle)}))
	d.Files.Reload([]string{"scene.toml"})
	d.expect("after both", "objects.0.source", "fin.obj")
}

func TestSavingOverTheSceneFile(t *testing.T) {
	d := newTestViewer(t)
	d.writeWall()
	d.open(d.writeScene("sun.elevation = 30\nmaterial.source = 'wall'"))
	d.Editor.Set("sun.elevation", "45")
	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	d.succeed()
	saved := d.Camera.Current()
	if !d.Saver.Save("scene.toml") {
		t.Fatal(d.Notices.Failure())
	}
	scene, _, err := scenefile.Load("scene.toml", nil)
	must(t, err)
	if scene.Camera != saved || scene.Sun.Elevation != 45 {
		t.Errorf("the file has %+v and a sun at %g", scene.Camera, scene.Sun.Elevation)
	}

	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	moved := d.Camera.Current()
	d.Files.Reload([]string{"scene.toml"}) // as the watcher will
	d.succeed()
	if steps, _ := d.History.Depth(); d.Camera.Current() != moved || steps != 1 || d.Notices.Message() != "Saved scene.toml" {
		t.Errorf("its own save moved the camera to %+v, or left %d steps and %q", d.Camera.Current(), steps, d.Notices.Message())
	}
	d.Files.Reload([]string{d.writeScene("sun.elevation = 30")})
	d.expect("changed back outside", "sun.elevation", "30")

	if d.Saver.Save("missing/scene.toml") || d.Saver.Save("scene.txt") || d.Notices.Failure() == "" {
		t.Error("a save that cannot work was not refused")
	}
}
