package main

import (
	"fmt"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

type jsonObject = map[string]any

// agree compares numbers, or lists of them, to the six decimals that expected.json has.
func agree(got, want any) bool {
	if list, ok := want.([]any); ok {
		other, _ := got.([]any)
		return slices.EqualFunc(other, list, agree)
	}
	a, ok := got.(float64)
	return ok && math.Abs(a-want.(float64)) <= 2e-6
}

func TestInspectMatchesOtherReaders(t *testing.T) {
	w, checked := newWorkspace(t), map[any]int{}
	inspect := func(name string) jsonObject {
		return decodeJSON[jsonObject]([]byte(w.run("inspect --json", realdata.Path(t, name))))
	}
	sets := map[string]jsonObject{}
	for name, want := range decodeJSON[map[string]jsonObject](must(os.ReadFile(realdata.Path(t, "expected.json")))) {
		var keys []string
		switch folder, file := path.Split(name); {
		case want["kind"] == "mesh":
			keys = []string{"triangles", "bounds_min", "bounds_max"}
		case want["kind"] == "heightmap" && want["format"] == "PNG" && want["encoding"] == nil:
			keys = []string{"width", "height", "min", "max", "mean", "nodata_count"}
		case want["kind"] == "texture" && !strings.Contains(file, "NormalDX"): // a set that has both uses its OpenGL normal map
			if sets[folder] == nil {
				sets[folder] = inspect(folder)
			}
			maps := sets[folder]["maps"].(jsonObject)
			convention, isNormal := want["normal_convention"].(string)
			if isNormal != (maps["normal"] == file) || (isNormal && sets[folder]["normal_convention"] != strings.ToLower(convention)) ||
				strings.Contains(strings.ToLower(file), "disp") != (maps["height"] == file) {
				t.Errorf("%s is %v, and its set reads as %v", name, want, sets[folder])
			}
		default:
			continue
		}
		checked[want["kind"]]++
		if keys != nil {
			got := inspect(name)
			for _, key := range keys {
				if !agree(got[key], want[key]) {
					t.Errorf("%s: %s is %v, want %v", name, key, got[key], want[key])
				}
			}
		}
	}
	t.Log(checked)
	if len(checked) != 3 {
		t.Error("expected.json lacks meshes, heightmaps or textures")
	}
}

func TestInspectText(t *testing.T) {
	w := newWorkspace(t)
	w.write("a.obj", []byte("v 0 0 0\nv 0.1 0 0\nv 0.1 2 0\nv 0 2 0\nf 1 2 3 4\n"))
	for line, wants := range map[string][]string{
		"a.obj":                    {"triangles 2 bounds min 0, 0, 0 bounds max 0.1, 2, 0 ", "has uv no", "a.obj has no unit"},
		"a.obj --set mesh.unit=10": {"bounds max 1, 20, 0 "},
		"hills.png":                {"width 33 height 33", "cell size 30, 30"},
		"rock":                     {"maps albedo color.png height height.png normal convention opengl"},
	} {
		text := strings.Join(strings.Fields(w.run("inspect "+line)), " ")
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s: %q lacks %q", line, text, want)
			}
		}
	}
	adapters := decodeJSON[struct{ Adapters []struct{ Name string } }]([]byte(w.run("inspect --json"))).Adapters
	if text := w.run("inspect"); len(adapters) == 0 || !strings.Contains(text, adapters[0].Name) {
		t.Errorf("the adapters are %v as JSON and %q as text", adapters, text)
	}
}

func TestSceneFilesOnTheCommandLine(t *testing.T) {
	w := newWorkspace(t)
	w.write("scenes/a.toml", []byte(`version = 1
cameras = { front = { eye = [0, 0, 5] }, side = { eye = [9, 0, 0] } }
objects = [{ source = "shape:box", material.source = "../rock" }, { source = "shape:box", position = [0, 3, 0] }]`))
	w.write("bad.toml", []byte("version = 1\n[sun]\nelevation = 100"))
	got := decodeJSON[jsonObject]([]byte(w.run("inspect --json scenes/a.toml --set camera.name=side")))
	if got["objects"] != 2.0 || got["triangles"] != 24.0 || fmt.Sprint(got["cameras"], got["eye"]) != "[front side] [9 0 0]" {
		t.Errorf("got %v", got)
	}
	for line, want := range map[string]string{
		"scenes/a.toml --camera sid":                 `2 scarp: camera.name: there is no camera "sid"; the nearest is side`,
		"scenes/a.toml --camera side --target 9,0,0": "2 scarp: camera.target: it is the same point",
		"bad.toml": "1 scarp: bad.toml:3: sun.elevation",
	} {
		if _, stderr, status := w.try("render -o a.png " + line); !strings.HasPrefix(fmt.Sprint(status, " ", stderr), want) {
			t.Errorf("%s gives %d %s, want %s", line, status, stderr, want)
		}
	}
}
