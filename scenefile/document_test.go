package scenefile

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

func openDocument(t *testing.T, input string, sets ...string) *Document {
	t.Helper()
	d, err := Open(input, sets)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// saved writes a document to scene.toml in a folder that need not exist yet.
func saved(t *testing.T, d *Document, dir string) (path, text string) {
	t.Helper()
	var file bytes.Buffer
	if err := d.Write(&file, dir); err != nil {
		t.Fatal(err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	return writeFile(t, filepath.Join(dir, "scene.toml"), file.Bytes()), file.String()
}

func TestAnyInputIsWrittenAsTheSameScene(t *testing.T) {
	t.Chdir(filepath.Dir(filepath.Dir(project(t, everything))))
	if err := os.Symlink(t.TempDir(), "linked"); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"scenes/a.toml", "scenes/a.toml material.roughness=1e-7 camera.name=near camera.fov=10 objects.1.materials.blue=bricks",
		"art/bricks material.relief=0.3", "art/two/a.OBJ mesh.up=z material.top=art/bricks terrain.cell_size=3",
		"art/hills.png material.source=art/bricks terrain.cell_size=1,2 camera.eye=0,1e9,0.1", "shape:torus lights.0.color=2",
	} {
		words := strings.Fields(line)
		want, _ := load(t, words[0], words[1:]...)
		for _, dir := range []string{".", "out/new", "linked/new"} {
			path, text := saved(t, openDocument(t, words[0], words[1:]...), dir)
			if got, _ := load(t, path); !sameScene(got, want) {
				t.Errorf("%s in %s is another scene:\n%s", line, dir, text)
			}
			if _, again := saved(t, openDocument(t, path), dir); again != text {
				t.Errorf("%s in %s is first written\n%s\nand then\n%s", line, dir, text, again)
			}
		}
	}
}

func TestWrittenPaths(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	outside := filepath.ToSlash(filepath.Join(dir, "top"))
	_, text := saved(t, openDocument(t, "a.obj", "material.top="+outside, "material.source="+filepath.Join(dir, "out", "set"),
		"material.detail.source=builtin:rock", "objects.0.materials.Mat.001=a", "materials.a.relief=0"), "out")
	for _, want := range []string{"source = '../a.obj'", "top = '" + outside + "'", "source = 'set'", "detail.source = 'builtin:rock'", "materials.'Mat.001' = 'a'"} {
		if !slices.Contains(strings.Split(text, "\n"), want) {
			t.Errorf("no line is %s in\n%s", want, text)
		}
	}
}

func TestARefusedSettingChangesNothing(t *testing.T) {
	d := openDocument(t, "shape:box")
	_, before := saved(t, d, t.TempDir())
	for _, pair := range [][2]string{{"lights.0.kind", "neon"}, {"cameras.a.fov", "0"}, {"materials..relief", "1"}, {"objects.0.source.x", "a"}} {
		err := d.Set(pair[0], pair[1])
		if _, after := saved(t, d, t.TempDir()); err == nil || after != before {
			t.Errorf("%s gives %v and\n%s", pair, err, after)
		}
	}
}

// It would fail for a new setting whose type has no TOML form, or whose key is also a table's.
func TestEverySettingHasAPlaceInASceneFile(t *testing.T) {
	d, s := openDocument(t, "shape:box"), newSchema()
	want := map[string]string{}
	for _, member := range []string{"", "materials.NAME.", "cameras.NAME.", "objects.0.", "terrain.layers.0.", "lights.0."} {
		for _, setting := range s.candidates(member + "key") {
			value := setting.String()
			if value == "" && !setting.File {
				value = map[bool]string{true: "NAME", false: "1,2"}[setting.Allowed() == "text"]
			} else if value == "" {
				value = "builtin:a"
			}
			if setting.Key != "camera.name" && setting.Key != "objects.0.name" {
				if err := d.Set(setting.Key, value); err != nil {
					t.Error(err)
				}
				want[setting.Key] = value
			}
		}
	}
	path, _ := saved(t, d, t.TempDir())
	read := openDocument(t, path)
	for _, key := range slices.Sorted(maps.Keys(want)) {
		setting, _ := read.schema.find(key)
		if err := setting.Set(read.value(key)); err != nil || setting.String() != want[key] {
			t.Errorf("%s was %s and is %s (%v)", key, want[key], setting, err)
		}
	}
}

func TestExampleScenesLoadWithoutNotes(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(realdata.Root(), "examples", "scenes", "*.toml"))
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		for _, camera := range openDocument(t, path).Cameras() {
			if _, notes := load(t, path, "camera.name="+camera); notes != "" {
				t.Errorf("%s: %s", path, notes)
			}
		}
		if scene, _ := load(t, path); scene.Terrain == nil && len(scene.Objects) < 2 {
			t.Errorf("%s has %d objects", path, len(scene.Objects))
		}
	}
}
