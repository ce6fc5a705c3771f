package scenefile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func parsed(t *testing.T, text string) *Document {
	t.Helper()
	d := newDocument()
	if err := d.parse("a.toml", []byte(text)); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return d
}

func rewritten(t *testing.T, d *Document, dir string) string {
	t.Helper()
	var text strings.Builder
	if err := d.Rewrite(&text, dir); err != nil {
		t.Fatalf("%v in\n%s", err, d.text)
	}
	return text.String()
}

func TestRewriteChangesOnlyTheEditedValues(t *testing.T) {
	const box = "[[objects]]\nsource = 'shape:box'\n"
	for _, c := range []struct{ name, before, edits, after string }{
		{"a value", "[sun] # low\n  elevation  =  3_0.0 # why\nazimuth = 1e2\n", "sun.elevation=12 sun.azimuth=100",
			"[sun] # low\n  elevation  =  12 # why\nazimuth = 1e2\n"},
		{"one of a vector", "camera.eye = [ # from\n  1.0, # x\n  2.0,\n  3.0, # z\n]\n", "camera.eye=1,5,3",
			"camera.eye = [ # from\n  1.0, # x\n  5,\n  3.0, # z\n]\n"},
		{"a shorter vector", "material.parameters.a = [\n  1, # x\n  2,\n]\n", "material.parameters.a=7", "# x\nmaterial.parameters.a = 7\n"},
		{"quotes", "\"sky\" . 'background' = \"\"\"\ncolor\"\"\" # flat\n", "sky.background=sky", "\"sky\" . 'background' = \"sky\" # flat\n"},
		{"a key under its header", "[sun]\n\televation = 3\n\n# air\n[haze]\n", "sun.azimuth=9", "[sun]\n\televation = 3\n\tazimuth = 9\n\n# air\n[haze]\n"},
		{"a dotted key", "sun.elevation = 3\nhaze.visibility = 900\n", "sun.azimuth=9", "sun.elevation = 3\nsun.azimuth = 9\nhaze.visibility = 900\n"},
		{"inline", "sun = { elevation = 3 } # low\n", "sun.azimuth=9", "sun = { elevation = 3, azimuth = 9 } # low\n"},
		{"a table", box + "# scale = 2\n", "sun.azimuth=9", box + "# scale = 2\n\n[sun]\nazimuth = 9\n"},
		{"removed", "[sun]\n# above\nelevation = 3 # beside\nazimuth = 9\n", "sun.elevation", "[sun]\n# above\n# beside\nazimuth = 9\n"},
		{"removed inline", "sun = {elevation = 3, azimuth = 9}\n", "sun.elevation", "sun = {azimuth = 9}\n"},
		{"emptied", box + "\n[sun]\nazimuth = 9\n", "sun.azimuth", box},
		{"a member", "\n" + box + "# scale = 2\n\n[sun]\n", "objects.1.source=shape:torus", "\n" + box + "# scale = 2\n\n[[objects]]\nsource = 'shape:torus'\n\n[sun]\n"},
		{"an inline member", "lights = [\n  { kind = \"spot\" }, # key\n]\n", "lights.1.kind=point", "lights = [\n  { kind = \"spot\" }, # key\n  { kind = \"point\" },\n]\n"},
		{"a short form", "[materials.a]\n" + box + "material = 'a' # by name\n", "objects.0.material.relief=2",
			"[materials.a]\n" + box + "material.name = 'a' # by name\nmaterial.relief = 2\n"},
		{"a saved camera", "[cameras.a]\nfov = 20\n\n" + box, "cameras.b.fov=30", "[cameras.a]\nfov = 20\n\n[cameras.b]\nfov = 30\n\n" + box},
		{"the first camera stays chosen", "[cameras.a]\nfov = 20\n", "camera.eye=1,2,3", "[cameras.a]\nfov = 20\n\n[camera]\neye = [1, 2, 3]\nname = 'a'\n"},
	} {
		for form, convert := range map[string]func(string) string{
			"plain":      func(text string) string { return text },
			"Windows":    func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
			"unfinished": func(text string) string { return strings.TrimSuffix(text, "\n") },
		} {
			d := parsed(t, convert("version = 1\n"+c.before))
			for _, edit := range strings.Fields(c.edits) {
				if key, value, isSet := strings.Cut(edit, "="); !isSet {
					d.Unset(key)
				} else if err := d.Set(key, value); err != nil {
					t.Fatal(err)
				}
			}
			if got, want := rewritten(t, d, "."), convert("version = 1\n"+c.after); got != want {
				t.Errorf("%s, %s:\n%q, want\n%q", c.name, form, got, want)
			}
		}
	}
}

func TestRewriteIntoAnotherFolder(t *testing.T) {
	path := project(t, "# mine\nversion = 1\nmaterial.source = './..\\art\\bricks' # red\nterrain.source = \"../art/hills.png\"\n")
	d, root := openDocument(t, path), filepath.Dir(filepath.Dir(path))
	if got := rewritten(t, d, filepath.Join(root, "other")); got != d.text {
		t.Errorf("paths that lead to the same files were changed:\n%s", got)
	}
	if got, want := rewritten(t, d, root), "# mine\nversion = 1\nmaterial.source = 'art/bricks' # red\nterrain.source = \"art/hills.png\"\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if _, text := saved(t, d, root); strings.Contains(text, "#") {
		t.Errorf("Write, whose files are published, has kept comments:\n%s", text)
	}
}

func TestExampleScenesAreRewrittenAsTheyAre(t *testing.T) {
	paths, _ := filepath.Glob("../examples/scenes/*.toml")
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if got := rewritten(t, openDocument(t, path), filepath.Dir(path)); err != nil || got != string(text) {
			t.Errorf("%s became\n%s(%v)", path, got, err)
		}
	}
}

func TestMerge(t *testing.T) {
	scene := func(lines ...string) string { return "version = 1\n" + strings.Join(lines, "\n") + "\n" }
	object := func(shape string, lines ...string) string {
		return strings.Join(append([]string{"[[objects]] # " + shape, "source = 'shape:" + shape + "'"}, lines...), "\n")
	}
	box, torus, plane := object("box"), object("torus"), object("plane")
	for _, c := range []struct {
		name, base, mine, theirs  string
		keepingMine, takingTheirs string // the second only if there are conflicts
		conflicts                 []Conflict
	}{
		{name: "apart", base: scene("sun.azimuth = 1", "sun.elevation = 2"), mine: scene("sun.azimuth = 5", "sun.elevation = 2"),
			theirs: scene("sun.elevation = 6 # new", "sun.azimuth = 1.0"), keepingMine: scene("sun.elevation = 6 # new", "sun.azimuth = 5")},
		{name: "alike", base: scene("sun.azimuth = 1"), mine: scene("sun.azimuth = 5"), theirs: scene("sun.azimuth = 5.0"), keepingMine: scene("sun.azimuth = 5.0")},
		{name: "a key that I removed", base: scene("sun.azimuth = 1"), mine: scene(), theirs: scene("sun.azimuth = 1", "sun.elevation = 6"), keepingMine: scene("sun.elevation = 6")},
		{name: "one key", base: scene("sun.azimuth = 1"), mine: scene("sun.azimuth = 5"), theirs: scene("sun.azimuth = 7"),
			keepingMine: scene("sun.azimuth = 5"), takingTheirs: scene("sun.azimuth = 7"), conflicts: []Conflict{{"sun.azimuth", "5", "7"}}},
		{name: "a key that they removed", base: scene("sun.azimuth = 1"), mine: scene("sun.azimuth = 5"), theirs: scene(),
			keepingMine: scene("", "[sun]", "azimuth = 5"), takingTheirs: scene(), conflicts: []Conflict{{"sun.azimuth", "5", ""}}},
		{name: "my edit follows its object", base: scene(box, torus), mine: scene(box, object("torus", "unit = 2")),
			theirs: scene(plane, box, object("torus", "up = 'z'")), keepingMine: scene(plane, box, object("torus", "up = 'z'", "unit = 2"))},
		{name: "both add", base: scene(box), mine: scene(box, torus), theirs: scene(box, plane),
			keepingMine: scene(box, plane, "", "[[objects]]", "source = 'shape:torus'")},
		{name: "they remove another", base: scene(box, torus), mine: scene(box, object("torus", "unit = 2")), theirs: scene(torus), keepingMine: scene(object("torus", "unit = 2"))},
		{name: "they remove what I changed", base: scene(box, torus), mine: scene(object("box", "unit = 2"), torus), theirs: scene(torus),
			keepingMine: scene("", "[[objects]]", "source = 'shape:box'", "unit = 2", torus), takingTheirs: scene(torus), conflicts: []Conflict{{"objects.0", "changed", ""}}},
	} {
		for keepMine, want := range map[bool]string{true: c.keepingMine, false: c.takingTheirs} {
			if c.conflicts == nil {
				want = c.keepingMine
			}
			merged, conflicts := Merge(parsed(t, c.base), parsed(t, c.mine), parsed(t, c.theirs), keepMine)
			if got := rewritten(t, merged, "."); got != want || !slices.Equal(conflicts, c.conflicts) {
				t.Errorf("%s, keeping mine %v: %v and\n%swant\n%s", c.name, keepMine, conflicts, got, want)
			}
		}
	}
}

func TestASceneFileKeepsItsRasteriserOrLeavesItOpen(t *testing.T) {
	for line, want := range map[string]string{"": "auto", "render.rasteriser = 'compute'\n": "compute", "render.rasteriser = 'hardware'\n": "hardware"} {
		text := "version = 1\n" + line + "[[objects]]\nsource = 'shape:box'\n"
		if scene, _ := load(t, writeFile(t, filepath.Join(t.TempDir(), "a.toml"), []byte(text))); string(scene.Render.Rasteriser) != want {
			t.Errorf("%q gives %q", line, scene.Render.Rasteriser)
		}
		if got := rewritten(t, parsed(t, text), "."); got != text {
			t.Errorf("%q is saved as %q", text, got)
		}
	}
}
