package scenefile

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

var sharedSchema = sync.OnceValue(newSchema)

// blank returns a new document without making its schema, which would take most of a run.
func blank() *Document { return &Document{schema: sharedSchema(), isMember: map[string]bool{}} }

// checkWritten checks that a valid document is written as a file that holds the same keys.
// It builds no scene, so the files that a document names are never opened.
func checkWritten(t *testing.T, d *Document) {
	var text bytes.Buffer
	if d.check() != nil {
		return
	}
	if err := d.Write(&text, "."); errors.Is(err, errUnwritablePath) {
		return
	} else if err != nil {
		t.Fatalf("it cannot be written: %v", err)
	}
	again := blank()
	if err := again.parse("b.toml", text.Bytes()); err != nil {
		if !strings.Contains(err.Error(), "over the limit") {
			t.Fatalf("%v, in:\n%s", err, &text)
		}
		return
	}
	keys := maps.Collect(again.Given())
	for key := range d.Given() {
		if _, ok := keys[key]; !ok {
			t.Errorf("%q is lost from:\n%s", key, &text)
		}
	}
}

func FuzzSceneFile(f *testing.F) {
	f.Add(everything)
	f.Add("version = 1\r\nobjects = [{source = 'a\\b é.obj', scale = 2, materials = {\"Glass.001\" = \"a b\"}}]\r\n[materials.\"a b\"]\r\nparameters.x = [1, 2e3]")
	examples, _ := filepath.Glob("../examples/scenes/*.toml")
	for _, name := range examples {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		d := blank()
		if err := d.parse("a.toml", []byte(text)); err == nil {
			checkWritten(t, d)
		} else if !strings.HasPrefix(err.Error(), "a.toml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func FuzzSet(f *testing.F) {
	f.Add("objects.0.source=shape:box\nobjects.0.name=a\nobjects.a.scale=1,2,3\nmaterials.b.color=#ff8000\nobjects.0.material=b\nmesh.up=z")
	f.Add("lights.0.kind=spot\ncameras.c.eye=1,2,3\ncamera=c\nterrain.layers.0.slope=0,30\nmaterial.parameters.x=1,2\nmaterial.textures.y=a b.png")
	var each []string
	for _, s := range allSettings() {
		each = append(each, s.Key+"="+s.String())
		if len(each) == 8 {
			f.Add(strings.Join(each, "\n"))
			each = nil
		}
	}
	f.Fuzz(func(t *testing.T, sets string) {
		d := blank()
		for set := range strings.SplitSeq(sets, "\n") {
			before := maps.Collect(d.Given())
			if err := d.setAll([]string{set}); err != nil && (!isA[SettingError](err) || !maps.Equal(before, maps.Collect(d.Given()))) {
				t.Fatalf("%q is refused with %#v, and leaves %v", set, err, d.entries)
			}
		}
		if utf8.ValidString(sets) { // as TOML must be
			checkWritten(t, d)
		}
	})
}
