package viewer

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/viewer/drop"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
	"github.com/scarp3d/scarp/scenefile"
)

func TestADragIsOneStep(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.elevation = 30"))
	for _, value := range []string{"31", "35", "40"} {
		d.Editor.Slide("sun.elevation", value)
		d.settle()
	}
	d.Editor.EndSlide()
	d.Editor.Set("sun.elevation", "50")
	d.Editor.Undo()
	d.expect("one undo", "sun.elevation", "40")
	d.Editor.Undo()
	d.expect("two", "sun.elevation", "30")
	if d.State().CanUndo || d.field("sun.elevation").Given {
		t.Error("the drag left more than one step")
	}
	d.Editor.Redo()
	d.expect("redo", "sun.elevation", "40")
	d.Editor.Reset("sun.elevation")
	d.expect("reset", "sun.elevation", "30")
	if d.State().CanRedo {
		t.Error("a change kept what had been undone")
	}
}

func TestAFailureLeavesTheScene(t *testing.T) {
	d := newTestViewer(t)
	d.open("shape:box")
	before := d.Loader.Shown()
	for mention, act := range map[string]func(){
		"sun.elevation": func() { d.Editor.Set("sun.elevation", "100") },
		"missing":       func() { d.Editor.Set("material.source", "missing") },
		"torn.glb":      func() { d.Loader.Start(drop.Job([]string{d.write("torn.glb", "glTF")})) },
		"torn.tif":      func() { d.Loader.Start(drop.Job([]string{d.write("torn.tif", "II*\x00")})) },
		"notes.txt":     func() { d.Loader.Start(drop.Job([]string{d.write("notes.txt", "")})) },
		"scene.toml:2":  func() { d.Loader.Start(drop.Job([]string{d.writeScene("sun.elevator = 3")})) },
	} {
		d.Notices.Dismiss()
		act()
		d.settle()
		if s := d.State(); !strings.Contains(s.Error, mention) || d.Loader.Shown() != before || d.History.Current() != before.Step || s.CanUndo || s.Busy != "" {
			t.Errorf("%s: %+v", mention, s)
		}
	}
}

func TestUndoingAnOpenBringsBackTheView(t *testing.T) {
	d := newTestViewer(t)
	d.open("shape:box")
	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	left := d.Camera.Current()
	d.Loader.OpenExample("partitions")
	d.succeed()
	d.Editor.Undo()
	d.succeed()
	if d.Camera.Current() != left || d.State().Name != "box" || d.View.Current() != scarp.Shaded {
		t.Errorf("%+v in %+v, want %+v", d.Camera.Current(), d.State(), left)
	}
}

// The files are gone, and still the scene must be what a fresh load would have made.
func TestEditsReadNoFile(t *testing.T) {
	d := newTestViewer(t)
	d.writeWall()
	sets := []string{"material.source=wall", "terrain.drape.source=" + d.writeImage("map.png", blue)}
	d.open(d.writeHill(), sets...)
	edits := []string{"terrain.cell_size=7", "terrain.exaggeration=2", "material.relief=0.3", "sun.azimuth=10"}
	want, notes, err := scenefile.Load("hill.png", append(sets, edits...))
	must(t, err)
	first := d.Loader.Shown().Scene.Terrain
	for _, path := range []string{"hill.png", "map.png", "wall"} {
		must(t, os.RemoveAll(path))
	}
	for _, edit := range edits {
		key, value, _ := strings.Cut(edit, "=")
		d.Editor.Slide(key, value)
		d.succeed()
	}
	got := d.Loader.Shown().Scene.Terrain
	if got.Grid != first.Grid || got.Layers[0].Material.Textures != first.Layers[0].Material.Textures || first.CellSize == got.CellSize {
		t.Error("the scenes do not share their data, or share their settings")
	}
	if got.HeightScale != want.Terrain.HeightScale || d.Loader.Shown().Scene.Camera != want.Camera || !reflect.DeepEqual(d.Loader.Shown().Notes, notes) {
		t.Errorf("a height scale of %g and %q, want %g and %q", got.HeightScale, d.Loader.Shown().Notes, want.Terrain.HeightScale, notes)
	}
}

func TestAModelsUnitReadsNoFile(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.write("fin.obj", triangle))
	first := d.Loader.Shown().Scene.Objects[0]
	must(t, os.Remove("fin.obj"))
	d.Editor.Slide("objects.0.unit", "2")
	d.succeed()
	if d.Loader.Shown().Scene.Objects[0].Mesh != first.Mesh || d.Loader.Shown().Scene.Objects[0].Transform == first.Transform {
		t.Error("the scenes do not share their mesh, or share its size")
	}
}

func TestASessionResumes(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeScene("sun.azimuth = 5 # mine\n[[lights]]"))
	d.Editor.Set("sun.azimuth", "6")
	d.succeed()
	d.open(d.writeHill(), plainGround)
	d.Editor.Set("sun.elevation", "12")
	d.Editor.Set("sun.elevation", "13")
	d.Editor.Set("sun.elevation", "14")
	d.Editor.Undo()
	d.Editor.Undo()
	d.succeed()
	d.update(app.Input{Pressed: []app.Key{"KeyL", "KeyG", "KeyX"}})
	var sent, got struct {
		Session   *Session
		Documents map[int]*scenefile.Document
	}
	sent.Documents = map[int]*scenefile.Document{}
	sent.Session = d.sessionAt(d.Loader.Shown(), func(doc *scenefile.Document) int {
		sent.Documents[len(sent.Documents)+1] = doc
		return len(sent.Documents)
	})
	text, err := json.Marshal(sent)
	must(t, err)
	must(t, json.Unmarshal(text, &got))

	before := d.Viewer
	d.Viewer = New()
	d.Queue.SetWaker(d.wake)
	d.Resume(got.Session, got.Documents)
	d.expect("resumed", "sun.elevation", "12", "terrain.style", "atlas")
	if d.Camera.Current() != before.Camera.Current() || *d.Camera.Frozen() != *before.Camera.Frozen() || d.Camera.Mode() != input.Walk || d.View.Current() != scarp.Wireframe || !d.Files.Unsaved() {
		t.Errorf("%+v, want %+v", d.State(), before.State())
	}
	d.Editor.Redo()
	d.expect("redone", "sun.elevation", "13")
	d.Editor.Undo()
	d.Editor.Undo()
	if d.Files.Unsaved() {
		t.Error("undoing every edit leaves unsaved work")
	}
	d.Editor.Undo()
	d.expect("back in the first scene", "sun.azimuth", "6")
	d.saveAndExpect("scene.toml", sceneText("sun.azimuth = 6 # mine\n[[lights]]"))
}
