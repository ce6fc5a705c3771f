package viewer

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/scenefile"
)

func TestOnlyWhatAppliesIsShown(t *testing.T) {
	d := newTestViewer(t)
	d.writeWall()
	d.open("shape:box")
	for _, c := range []struct{ key, value, appears string }{
		{"tessellation.mode", "uniform", "tessellation.factor"},
		{"material.source", "wall", "material.relief"},
		{"material.mapping", "triplanar", "material.tile_size"},
		{"material.parallax.mode", "relief", "material.parallax.search_steps"},
		{"fog.density", "0.1", "fog.height"},
	} {
		before := d.field(c.appears).Key
		d.Editor.Set(c.key, c.value)
		d.succeed()
		if before != "" || d.field(c.appears).Key == "" {
			t.Errorf("%s should appear with %s=%s", c.appears, c.key, c.value)
		}
	}
	for _, key := range []string{"tessellation.error_px", "material.uv.scale", "terrain.exaggeration", "wireframe.color"} {
		if d.field(key).Key != "" {
			t.Errorf("%s is shown", key)
		}
	}
}

// checkFields checks that each field offers only values that its setting takes.
func checkFields(t *testing.T, d testViewer) {
	t.Helper()
	for _, g := range d.Inspector.Groups() {
		for _, f := range g.Fields {
			if f.Label == "" || f.Help == "" {
				t.Errorf("%s lacks a label or help", f.Key)
			}
			values := slices.Clone(f.Choices)
			for i, number := range f.Numbers {
				values = append(values, f.With(i, f.At(0)), f.With(i, f.At(1)))
				if back := f.At(f.Position(number)); math.Abs(number) < 1e15 && math.Abs(back-number) > (f.Slider.Max-f.Slider.Min)/100 {
					t.Errorf("%s: %g is not on its slider %+v", f.Key, number, f.Slider)
				}
			}
			doc := d.History.Current().Doc.Clone()
			for _, value := range values {
				if err := doc.Set(f.Key, value); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestFieldsOfAFullScene(t *testing.T) {
	d := newTestViewer(t)
	d.writeWall()
	d.open(d.writeScene(`terrain.source = %q
[materials.wall]
source = "wall"
[[terrain.layers]]
material = "wall"
[[lights]]
kind = "spot"`, d.writeHill()))
	checkFields(t, d)
	if f := d.field("lights.0.angle"); f.Unit != "degrees" || f.Max != 80 {
		t.Errorf("%+v", f)
	}
}

func TestGallery(t *testing.T) {
	d := newTestViewer(t)
	for _, e := range gallery.Examples() {
		d.Loader.OpenExample(e.Name)
		d.succeed()
		checkFields(t, d)
		if s, lesson := d.State(), d.Inspector.Groups()[0]; len(s.Notes) > 0 || len(lesson.Fields) != len(e.Try) || s.Frozen != (e.Observer != nil) {
			t.Errorf("%s: %d of %d things to try, and %+v", e.Name, len(lesson.Fields), len(e.Try), s)
		}
		d.Saver.Save("example.toml")
		doc, err := scenefile.Open("example.toml", nil)
		must(t, err)
		saved, err := doc.Build(scenefile.BuildOptions{Earlier: d.Loader.Shown().Build})
		must(t, err)
		if saved.Scene.Camera != d.Camera.Current() || !reflect.DeepEqual(saved.Scene.Objects, d.Loader.Shown().Scene.Objects) {
			t.Errorf("%s is saved as another scene", e.Name)
		}
		d.Camera.Resize(300, 600)
		d.Camera.Home()
		if marks := d.Display.Marks(300, 600); len(marks) < len(e.Labels) || e.Observer != nil && len(marks) != 9 {
			t.Errorf("%s: a narrow picture has only the marks %v", e.Name, marks)
		}
	}
}
