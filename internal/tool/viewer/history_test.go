package viewer

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/scenefile"
)

func TestADragIsOneStep(t *testing.T) {
	d := drive(t)
	d.open(d.writeScene("sun.elevation = 30"))
	for _, value := range []string{"31", "35", "40"} {
		d.Slide("sun.elevation", value)
		d.settle()
	}
	d.EndSlide()
	d.Set("sun.elevation", "50")
	d.Undo()
	d.expect("one undo", "sun.elevation", "40")
	d.Undo()
	if d.expect("two", "sun.elevation", "30"); d.State().CanUndo || d.field("sun.elevation").Given {
		t.Error("the drag left more than one step")
	}
	d.Redo()
	d.expect("redo", "sun.elevation", "40")
	d.Reset("sun.elevation")
	if d.expect("reset", "sun.elevation", "30"); d.State().CanRedo {
		t.Error("a change kept what had been undone")
	}
}

func TestAFailureLeavesTheScene(t *testing.T) {
	d := drive(t)
	d.open("shape:box")
	before := d.shown
	for mention, act := range map[string]func(){
		"sun.elevation": func() { d.Set("sun.elevation", "100") },
		"missing":       func() { d.Set("material.source", "missing") },
		"torn.glb":      func() { d.Drop([]string{d.write("torn.glb", "glTF")}) },
		"torn.tif":      func() { d.Drop([]string{d.write("torn.tif", "II*\x00")}) },
		"notes.txt":     func() { d.Drop([]string{d.write("notes.txt", "")}) },
		"scene.toml:2":  func() { d.Drop([]string{d.writeScene("sun.elevator = 3")}) },
	} {
		d.DismissError()
		act()
		d.settle()
		if s := d.State(); !strings.Contains(s.Error, mention) || d.shown != before || d.want != before.step || s.CanUndo || s.Busy != "" {
			t.Errorf("%s: %+v", mention, s)
		}
	}
}

func TestUndoingAnOpenBringsBackTheView(t *testing.T) {
	d := drive(t)
	d.open("shape:box")
	d.update(app.Input{Drag: [2]float64{0.2, 0}})
	left := d.Camera()
	d.OpenExample("partitions")
	d.succeed()
	d.Undo()
	if d.succeed(); d.Camera() != left || d.State().Name != "box" || d.view != scarp.Shaded {
		t.Errorf("%+v in %+v, want %+v", d.Camera(), d.State(), left)
	}
}

// The files are gone, and still the scene must be what a fresh load would have made.
func TestEditsReadNoFile(t *testing.T) {
	d := drive(t)
	d.writeWall()
	sets := []string{"material.source=wall", "terrain.drape.source=" + d.writeImage("map.png", blue)}
	d.open(d.writeHill(), sets...)
	edits := []string{"terrain.cell_size=7", "terrain.exaggeration=2", "material.relief=0.3", "sun.azimuth=10"}
	want, notes, err := scenefile.Load("hill.png", append(sets, edits...))
	must(t, err)
	first := d.shown.Scene.Terrain
	for _, path := range []string{"hill.png", "map.png", "wall"} {
		must(t, os.RemoveAll(path))
	}
	for _, edit := range edits {
		key, value, _ := strings.Cut(edit, "=")
		d.Slide(key, value)
		d.succeed()
	}
	got := d.shown.Scene.Terrain
	if got.Grid != first.Grid || got.Layers[0].Material.Textures != first.Layers[0].Material.Textures || first.CellSize == got.CellSize {
		t.Error("the scenes do not share their data, or share their settings")
	}
	if got.HeightScale != want.Terrain.HeightScale || d.shown.Scene.Camera != want.Camera || !reflect.DeepEqual(d.shown.Notes, notes) {
		t.Errorf("a height scale of %g and %q, want %g and %q", got.HeightScale, d.shown.Notes, want.Terrain.HeightScale, notes)
	}
}

func TestAModelsUnitReadsNoFile(t *testing.T) {
	d := drive(t)
	d.open(d.write("fin.obj", triangle))
	first := d.shown.Scene.Objects[0]
	must(t, os.Remove("fin.obj"))
	d.Slide("objects.0.unit", "2")
	if d.succeed(); d.shown.Scene.Objects[0].Mesh != first.Mesh || d.shown.Scene.Objects[0].Transform == first.Transform {
		t.Error("the scenes do not share their mesh, or share its size")
	}
}

func TestASessionCarriesOn(t *testing.T) {
	d := drive(t)
	d.open(d.writeScene("sun.azimuth = 5 # mine\n[[lights]]"))
	d.Set("sun.azimuth", "6")
	d.succeed()
	d.open(d.writeHill(), plainGround)
	d.Set("sun.elevation", "12")
	d.Set("sun.elevation", "13")
	d.Set("sun.elevation", "14")
	d.Undo()
	d.Undo()
	d.succeed()
	d.update(app.Input{Pressed: []app.Key{"KeyL", "KeyG", "KeyX"}})
	d.good = d.shown // as after a frame
	var sent, got struct {
		Session   *Session
		Documents map[int]*scenefile.Document
	}
	sent.Documents = map[int]*scenefile.Document{}
	sent.Session = d.Session(func(doc *scenefile.Document) int {
		sent.Documents[len(sent.Documents)+1] = doc
		return len(sent.Documents)
	})
	text, err := json.Marshal(sent)
	must(t, err)
	must(t, json.Unmarshal(text, &got))

	before := d.Viewer
	d.Viewer = New()
	d.wakeWith(before.inbox.wake)
	d.Resume(got.Session, got.Documents)
	d.expect("resumed", "sun.elevation", "12", "terrain.style", "atlas")
	if d.camera != before.camera || *d.frozen != *before.frozen || d.mode != Walk || d.view != scarp.Wireframe || !d.Unsaved() {
		t.Errorf("%+v, want %+v", d.State(), before.State())
	}
	d.Redo()
	d.expect("redone", "sun.elevation", "13")
	d.Undo()
	if d.Undo(); d.Unsaved() {
		t.Error("undoing every edit leaves unsaved work")
	}
	d.Undo()
	d.expect("back in the first scene", "sun.azimuth", "6")
	d.saveAndExpect("scene.toml", sceneText("sun.azimuth = 6 # mine\n[[lights]]"))
}
