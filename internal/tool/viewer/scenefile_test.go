package viewer

import (
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/viewer/drop"
	"github.com/scarp3d/scarp/scenefile"
)

func (d testViewer) read(path string) string {
	d.t.Helper()
	text, err := os.ReadFile(path)
	must(d.t, err)
	return string(text)
}

func (d testViewer) saveAndExpect(path, want string) {
	d.t.Helper()
	if !d.Saver.Save(path) {
		d.t.Fatalf("%s was not saved: %q, %+v", path, d.Notices.Failure(), d.Files.Question())
	}
	d.succeed()
	if d.read(path) != want || d.Files.Unsaved() {
		d.t.Errorf("%s is\n%swant\n%sand unsaved is %v", path, d.read(path), want, d.Files.Unsaved())
	}
}

func (d testViewer) lookAround() { d.update(app.Input{Drag: [2]float64{0.2, 0}}) }

func TestWhatCountsAsUnsaved(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.azimuth = 1"), "sun.elevation=20")
	for _, c := range []struct {
		name    string
		act     func()
		unsaved bool
	}{
		{"opened with a setting", func() {}, false},
		{"looked around", d.lookAround, false},
		{"changed on disk", func() { d.Files.Reload([]string{d.writeScene("sun.azimuth = 2")}) }, false},
		{"that undone", d.Editor.Undo, true},
		{"that redone", d.Editor.Redo, false},
		{"edited", func() { d.Editor.Set("haze.visibility", "900") }, true},
		{"changed on disk again", func() { d.Files.Reload([]string{d.writeScene("sun.azimuth = 3")}) }, true},
		{"saved", func() { d.Saver.Save("scene.toml") }, false},
		{"reloaded after the save", func() { d.Files.Reload([]string{"scene.toml"}) }, false},
		{"undone past the save", d.Editor.Undo, true},
		{"downloaded", d.Files.MarkSaved, false},
		{"textures dropped", func() { d.Loader.Start(drop.Job(d.writeWall())) }, true},
		{"another opened", func() { d.Loader.Open("shape:torus", nil) }, false},
		{"the opening undone", d.Editor.Undo, true},
	} {
		c.act()
		d.succeed()
		if d.State().Unsaved != c.unsaved {
			t.Errorf("%s: unsaved is %v", c.name, !c.unsaved)
		}
	}
	if !drop.Replaces(d.History.Current(), []string{d.writeHill()}) || drop.Replaces(d.History.Current(), []string{"wall"}) || drop.Replaces(d.History.Current(), []string{"notes.txt"}) {
		t.Error("only a drop with an input of its own replaces the scene")
	}
}

func TestSavingKeepsTheFilesLayout(t *testing.T) {
	d := newTestViewer(t)
	d.writeWall()
	const lines = "# Evening\nsun.elevation = 3.0 # low\nmaterial.source = \"./wall\"\n[cameras.side]\neye = [5, 0, 0]"
	d.open(d.writeScene(lines))
	d.saveAndExpect("scene.toml", sceneText(lines))
	d.Editor.Set("sun.elevation", "4")
	edited := strings.Replace(lines, "3.0", "4", 1)
	var download strings.Builder
	must(t, d.History.Current().WithFileLayout().Rewrite(&download, "."))
	if download.String() != sceneText(edited) {
		t.Errorf("before a save, the edited scene is\n%s", &download)
	}

	must(t, os.Mkdir("copies", 0o755))
	edited = strings.Replace(edited, "./wall", "../wall", 1)
	d.saveAndExpect("copies/b.toml", sceneText(edited))
	if path, _ := d.Files.ScenePath(); path != "copies/b.toml" || d.State().Name != "b" || slices.Contains(d.Files.Watched(), "scene.toml") || d.read("scene.toml") != sceneText(lines) {
		t.Errorf("after Save As the scene is %s, and %q are watched", path, d.Files.Watched())
	}

	d.lookAround()
	d.Saver.Save("copies/b.toml")
	scene, _, err := scenefile.Load("copies/b.toml", nil)
	must(t, err)
	if scene.Camera != d.Camera.Current() || !strings.HasPrefix(d.read("copies/b.toml"), sceneText(edited)) {
		t.Errorf("with the camera moved it is\n%s", d.read("copies/b.toml"))
	}
}

func TestSavingMergesWithTheFileOnDisk(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.elevation = 30\nsun.azimuth = 100"))
	d.Editor.Set("sun.elevation", "45")
	d.writeScene("# theirs\nsun.azimuth = 200\nsun.elevation = 30")
	d.saveAndExpect("scene.toml", sceneText("# theirs\nsun.azimuth = 200\nsun.elevation = 45"))
	d.expect("merged", "sun.azimuth", "200", "sun.elevation", "45")

	// What they wrote cannot be shown yet, and still a second save must not take it back.
	const unfinished = "material.source = 'later'\nsun.elevation = 45"
	d.writeScene(unfinished)
	for range 2 {
		saved := d.Saver.Save("scene.toml")
		d.settle()
		if !saved || d.read("scene.toml") != sceneText(unfinished) || !strings.Contains(d.Notices.Failure(), "later") {
			t.Errorf("%q, and\n%s", d.Notices.Failure(), d.read("scene.toml"))
		}
	}
}

func TestBothChangedOneKey(t *testing.T) {
	for _, noticed := range []bool{true, false} {
		for keepMine, want := range map[bool]string{true: "45", false: "60"} {
			d := newTestViewer(t)
			d.open(d.writeScene("sun.elevation = 30"))
			d.Editor.Set("sun.elevation", "45")
			d.Editor.Set("objects.0.position", "2,0,0")
			theirs := d.read(d.writeScene("sun.elevation = 60 # noon\nsun.azimuth = 7"))
			ask := func() {
				t.Helper()
				if noticed {
					d.Files.Reload([]string{"scene.toml"})
				} else if d.Saver.Save("scene.toml") {
					t.Error("it saved without asking")
				}
				d.expect("before the answer", "sun.elevation", "45")
				q := d.Files.Question()
				if q == nil || !slices.Equal(q.Conflicts, []scenefile.Conflict{{Key: "sun.elevation", Mine: "45", Theirs: "60"}}) || d.read("scene.toml") != theirs {
					t.Fatalf("the question is %+v, and the file\n%s", q, d.read("scene.toml"))
				}
			}
			ask()
			d.Files.Postpone()
			ask()
			d.Files.Answer(keepMine)
			d.succeed()
			d.saveAndExpect("scene.toml", sceneText("sun.elevation = "+want+" # noon\nsun.azimuth = 7")+"position = [2, 0, 0]\n")
			d.expect("after it", "sun.elevation", want, "sun.azimuth", "7", "objects.0.position", "2,0,0")
		}
	}
}

func TestAnAnswerCoversOnlyWhatWasAsked(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.elevation = 30"))
	d.Editor.Set("sun.elevation", "45")
	d.writeScene("sun.elevation = 60")
	d.Saver.Save("scene.toml")
	d.Files.Answer(true)
	d.writeScene("sun.elevation = 70")
	if d.Saver.Save("scene.toml") || d.Files.Question() == nil {
		t.Error("a value that the user never saw was replaced")
	}
}

func TestABrokenOrDeletedFile(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.elevation = 30 # mine"))
	d.Editor.Set("sun.elevation", "45")
	broken := d.read(d.writeScene("sun.elevation = "))
	if d.Saver.Save("scene.toml") || d.Files.Question().Unreadable == nil || d.read("scene.toml") != broken {
		t.Fatal("a file that someone is editing was replaced")
	}
	d.Files.Answer(true)
	d.saveAndExpect("scene.toml", sceneText("sun.elevation = 45 # mine"))

	must(t, os.Remove("scene.toml"))
	d.Files.Reload([]string{"scene.toml"})
	d.expect("deleted", "sun.elevation", "45")
	if !d.Files.Unsaved() || !strings.Contains(d.Notices.Failure(), "deleted") {
		t.Errorf("the only copy is the viewer's, which says %+v", d.State())
	}
	d.saveAndExpect("scene.toml", sceneText("sun.elevation = 45 # mine"))
}

func TestEditsAndSavesDuringAReloadAreKept(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.elevation = 30\nsun.azimuth = 1"))
	d.Files.Reload([]string{d.writeScene("sun.elevation = 30\nsun.azimuth = 2")})
	d.Editor.Set("sun.elevation", "45")
	d.expect("an edit", "sun.elevation", "45", "sun.azimuth", "2")
	d.Files.Reload([]string{d.writeScene("sun.elevation = 30\nsun.azimuth = 3")})
	d.saveAndExpect("scene.toml", sceneText("sun.elevation = 45\nsun.azimuth = 3"))
	d.expect("a save", "sun.elevation", "45", "sun.azimuth", "3")
}

func TestNoInputIsSuggestedOrWritten(t *testing.T) {
	d := newTestViewer(t)
	d.open("shape:box")
	if got := d.Saver.SuggestedName(".png"); got != "box.png" {
		t.Errorf("a shape's screenshot is %s", got)
	}
	maps := d.writeWall()
	d.open(d.writeHill(), plainGround, "terrain.drape.source="+d.writeImage("HILL-screenshot.png", color.White))
	if got := d.Saver.SuggestedName(".png") + " " + d.Saver.SuggestedName(".glb"); got != "hill-screenshot-2.png hill-export.glb" {
		t.Errorf("it suggests %s", got)
	}
	must(t, os.Link("hill.png", "alias.png"))
	refuses := func(paths ...string) {
		t.Helper()
		for _, path := range paths {
			if before := d.read(path); d.Saver.Save(path) || !strings.Contains(d.Notices.Failure(), "input") || d.read(path) != before {
				t.Errorf("saving %s gives %q", path, d.Notices.Failure())
			}
		}
	}
	refuses("hill.png", "alias.png", "HILL-screenshot.png")
	d.open(d.write("fin.obj", triangle), "material.source=wall")
	refuses(append(maps, "./fin.obj")...)
}
