package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// newSiteWorkspace returns a workspace with no Go and no adapter, and a stand-in for the viewer beside the program.
// test/e2e builds the real viewer, and checks the page and its still.
func newSiteWorkspace(t *testing.T) *workspace {
	w := newWorkspace(t)
	w.env = []string{"PATH=", "VK_ICD_FILENAMES=none", "VK_DRIVER_FILES=none"}
	for name, text := range map[string]string{"demo.wasm": "\x00asm", "wasm_exec.js": "// Go's"} {
		path := filepath.Join(filepath.Dir(binaryPath), name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = os.Remove(path) }) // a test may have removed it already
	}
	return w
}

func (w *workspace) filesIn(dir string) (names []string) {
	err := fs.WalkDir(os.DirFS(filepath.Join(w.dir, dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return must(names, err)
}

func TestSiteCopiesOnlyWhatTheSceneUses(t *testing.T) {
	w := newSiteWorkspace(t)
	image := w.read("hills.png")
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range []string{"moss_color.png", "moss_height.png", "moss_preview.png", "moss.blend"} {
		must(must(archive.Create(name)).Write(image))
	}
	must(0, archive.Close())
	const survey = "ncols 2\nnrows 2\nxllcorner X\nyllcorner 0\ncellsize 10\n1 2\n3 4\n"
	for name, data := range map[string]string{
		"hills.pgw": "30\n0\n0\n-30\n500000\n5000000\n", "hills.txt": "", "rock/diary.txt": "", "moss.zip": packed.String(),
		"a/thing.obj": "mtllib thing.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
		"a/thing.mtl": "newmtl m\nmap_Kd maps/skin.png\n", "a/maps/skin.png": string(image), "a/maps/spare.png": string(image),
		"b/thing.obj":    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\n",
		"tiles/west.asc": strings.Replace(survey, "X", "0", 1), "tiles/east.asc": strings.Replace(survey, "X", "20", 1), "tiles/invoice.pdf": "",
		"all.toml": `version = 1
[terrain]
source = "hills.png"
[[terrain.layers]]
material.source = "rock"
[[objects]]
source = "a/thing.obj"
[[objects]]
source = "` + filepath.ToSlash(w.dir) + `/b/thing.obj"
material.source = "moss.zip"
`,
	} {
		w.write(name, []byte(data))
	}
	w.write("site/CNAME", []byte("the user's own"))
	for _, test := range []struct{ input, scene, want string }{
		{"all.toml", "all.toml", `all.toml files/hills.pgw files/hills.png files/moss.zip.maps/moss_color.png files/moss.zip.maps/moss_height.png
			files/rock/color.png files/rock/height.png files-2/maps/skin.png files-2/thing.mtl files-2/thing.obj files-3/thing.obj`},
		{"a/thing.obj --set material.source=rock --set material.maps.albedo=hills.png", "thing.toml",
			"files/hills.png files/rock/height.png files-2/thing.mtl files-2/thing.obj thing.toml"},
		{"tiles --set material.source=rock", "tiles.toml", "files/rock/color.png files/rock/height.png files/tiles/east.asc files/tiles/west.asc tiles.toml"},
		{"site/scene/tiles.toml", "tiles.toml", "files/rock/color.png files/rock/height.png files/tiles/east.asc files/tiles/west.asc tiles.toml"},
		{"shape:torus", "torus.toml", "torus.toml"},
	} {
		var listed []string
		for line := range strings.Lines(w.run("site -o site " + test.input)) { // each run replaces the previous site
			listed = append(listed, strings.TrimPrefix(filepath.ToSlash(strings.Fields(line)[1]), "site/"))
		}
		if got := w.filesIn("site"); !slices.Equal(slices.Sorted(slices.Values(got)), append([]string{"CNAME"}, listed...)) {
			t.Errorf("%s: it lists %q, and the site has %q", test.input, listed, got)
		}
		if got := w.filesIn("site/scene"); !slices.Equal(got, strings.Fields(test.want)) {
			t.Fatalf("%s: the site has %q", test.input, got)
		}
		if text := string(w.read("site/scene/" + test.scene)); strings.Contains(text, filepath.Base(w.dir)) || strings.Contains(text, "..") {
			t.Errorf("%s: the scene names files outside the site:\n%s", test.input, text)
		}
	}
	if string(w.read("site/CNAME")) != "the user's own" || string(w.read("site/demo.wasm")) != "\x00asm" {
		t.Errorf("the site has %q", w.filesIn("site"))
	}
}

func TestSiteFailsInOneLine(t *testing.T) {
	w := newSiteWorkspace(t)
	w.fails("site shape:box", "name the folder", 2)
	w.fails("site gone.tif -o site", "gone.tif", 1)
	w.fails("site shape:box -o hills.png", "hills.png", 1)
	w.fails("site shape:box --allow gone -o site", "--allow gone: there is no such folder", 1)
	w.fails("site https://me:secret@127.0.0.1/dem.tif?token=secret -o site", "terrain.source is a URL", 1)
	w.write("index.html", []byte("mine"))
	w.fails("site shape:box -o .", "index.html is in the way", 1)
	if string(w.read("index.html")) != "mine" {
		t.Error("the user's page was replaced")
	}
	wasm := filepath.Join(filepath.Dir(binaryPath), "demo.wasm")
	must(0, os.WriteFile(wasm, []byte("text"), 0o644))
	w.fails("site shape:box -o site", "not a WebAssembly file", 1)
	must(0, os.Remove(wasm))
	w.fails("site shape:box -o site", "there is no demo.wasm", 1)
	if _, err := os.Stat(filepath.Join(w.dir, "site")); !errors.Is(err, fs.ErrNotExist) {
		t.Error("a failure left its folder")
	}
}
