//go:build unix

package main

import (
	"bytes"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/cogtest"
)

// refuses checks that a command fails with some words and changes no file. It hides the adapter, so the refusal must come before any GPU work.
func (w *workspace) refuses(line string, words ...string) {
	w.Helper()
	before, env := w.contents(), w.env
	w.env = []string{"VK_ICD_FILENAMES=none", "VK_DRIVER_FILES=none"}
	_, stderr, status := w.try(line)
	w.env = env
	if status == 0 || strings.Count(stderr, "\n") != 1 || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(stderr, word) }) {
		w.Errorf("%s: status %d and %q, want one line with %q", line, status, stderr, words)
	}
	if !maps.Equal(before, w.contents()) {
		w.Errorf("%s: the files changed, and are %q", line, w.filesIn("."))
	}
}

// stderrOf returns the standard error of a command that must succeed.
func (w *workspace) stderrOf(line string) string {
	w.Helper()
	_, stderr, status := w.try(line)
	if status != 0 {
		w.Fatalf("%s: status %d: %s", line, status, stderr)
	}
	return stderr
}

const signOBJ = "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3\n"

func (w *workspace) writeSign() {
	w.write("sign.obj", []byte(signOBJ))
	w.write("paint.mtl", []byte("newmtl a\nmap_Kd paint.png\n"))
	w.write("paint.png", w.read("hills.png"))
}

func TestNoCommandWritesAFileThatItReads(t *testing.T) {
	w := newWorkspace(t)
	w.writeSign()
	for _, name := range []string{"photo.png", "f_0002.png", "dem.jpeg", "tiles/a_x0_y0.png", "cube/px.png", "cube/nx.png", "cube/py.png", "cube/ny.png", "cube/pz.png", "cube/nz.png"} {
		w.write(name, w.read("hills.png"))
	}
	w.write("dem.jgw", []byte("10\n0\n0\n-10\n500005\n4000005\n"))
	w.write("scenes/a.toml", []byte("version = 1\n[[objects]]\nsource = '../sign.obj'\n"))
	must(0, os.Symlink("hills.png", filepath.Join(w.dir, "link.png")))
	for line, words := range map[string][]string{
		"render hills.png -o hills.png":                                             {"hills.png", "the picture (-o)", "the input"},
		"render hills.png -o link.png":                                              {"link.png", "as hills.png"},
		"render link.png -o rock/../hills.png":                                      {"as link.png"},
		"render hills.png -o a.png --stats hills.png":                               {"--stats", "the input"},
		"render hills.png -o a.png --stats ./a.png":                                 {"--stats", "-o"},
		"render scenes/a.toml -o a.png --stats scenes/a.toml":                       {"--stats", "scene file"},
		"render hills.png --set terrain.drape.source=photo.png -o photo.png":        {"-o", "terrain.drape.source"},
		"render shape:box --set material.maps.height=photo.png -o photo.png":        {"-o", "material.maps.height"},
		"render shape:box --set material.cube_map=cube -o cube/nz.png":              {"-o", "an input"},
		"render rock -o rock/color.png":                                             {"-o", "texture set"},
		"render tiles -o tiles/a_x0_y0.png":                                         {"-o", "terrain.source"},
		"render dem.jpeg -o a.png --stats dem.jgw":                                  {"--stats", "terrain.source"},
		"render dem.jpeg -o dem.jpg":                                                {"dem.jgw", "georeference of dem.jpg", "terrain.source"},
		"render scenes/a.toml -o paint.png":                                         {"-o", "a model"},
		"render f_0002.png --turntable --frames 3 -o f_%04d.png":                    {"f_0002.png", "a frame", "the input"},
		"render absent.tif --set terrain.drape.source=photo.png -o photo.png":       {"would be replaced"}, // before loading
		"export sign.obj -o sign.obj":                                               {"-o", "the input"},
		"export scenes/a.toml -o sign.obj":                                          {"-o", "objects.0.source"},
		"bench --workloads start --frames 1 --json report.json --chart report.json": {"--chart", "--json"},
	} {
		w.refuses(line, words...)
	}
	for range 2 { // a picture among a set's maps is not one of them
		w.run("render rock --view depth --size 8x8 -o rock/preview.png")
	}
}

func TestAnOBJExportKeepsOtherPeoplesFiles(t *testing.T) {
	w := newWorkspace(t)
	w.writeSign()
	const export = "export sign.obj --tolerance 1 -o "
	exports := func(name, library string, files ...string) string {
		t.Helper()
		before := w.filesIn(".")
		stderr := w.stderrOf(export + name)
		added := slices.DeleteFunc(w.filesIn("."), func(name string) bool { return slices.Contains(before, name) })
		if !slices.Equal(added, files) || !bytes.Contains(w.read(name), []byte("mtllib "+library+"\n")) {
			t.Fatalf("%s adds %q, want %q with the library %s", name, added, files, library)
		}
		return stderr
	}
	exports("out.obj", "out.mtl", "out.mtl", "out.obj", "out_1.png")
	w.stderrOf(export + "out.obj --set material.color=1,0,0")
	exports("out.obj", "out.mtl")
	must(png.Decode(bytes.NewReader(w.read("out_1.png"))))

	edited := append(w.read("out.mtl"), "Ns 3\n"...)
	w.write("out.mtl", edited)
	w.write("out.scarp_1.png", []byte("theirs"))
	if stderr := exports("out.obj", "out.scarp-2.mtl", "out.scarp-2.mtl", "out.scarp-2_1.png"); !strings.Contains(stderr, "out.mtl is kept") {
		t.Errorf("it says %q", stderr)
	}
	exports("out.obj", "out.scarp-2.mtl")
	exports("paint.obj", "paint.scarp.mtl", "paint.obj", "paint.scarp.mtl", "paint.scarp_1.png") // paint.mtl is the input's
	if !bytes.Equal(w.read("out.mtl"), edited) || string(w.read("out.scarp_1.png")) != "theirs" || !bytes.HasSuffix(w.read("paint.mtl"), []byte("paint.png\n")) {
		t.Error("somebody's file has changed")
	}
	if got := decodeJSON[jsonObject]([]byte(w.run("inspect --json out.obj")))["materials"]; got != 1.0 {
		t.Errorf("the export reads back with %v materials", got)
	}
}

func TestABakeKeepsOtherPeoplesFiles(t *testing.T) {
	w := newWorkspace(t)
	w.write("corner.toml", []byte(redCorner))
	w.write("scene.toml", []byte("version = 1 # mine\n"))
	const bake = "bake -q --resolution 8 --samples 4 "
	w.refuses(bake+"corner.toml -o .", "scene.toml", "is kept")

	w.write("out/lightmap.bin", []byte("another program's"))
	for _, set := range []string{"", " --set sun.azimuth=10"} {
		if stderr := w.stderrOf(bake + "corner.toml -o out" + set); !strings.Contains(stderr, "out/lightmap.bin is kept") {
			t.Errorf("it says %q", stderr)
		}
	}
	if got := w.filesIn("out"); !slices.Equal(got, []string{"lightmap-2.bin", "lightmap.bin", "scene.toml"}) || string(w.read("out/lightmap.bin")) != "another program's" {
		t.Errorf("the files are %q", got)
	}
	edited := append([]byte("# For the lobby.\n"), w.read("out/scene.toml")...)
	w.write("out/scene.toml", edited)
	w.refuses(bake+"corner.toml -o out", "out/scene.toml", "is kept")
	w.refuses(bake+"out/scene.toml -o out --set sun.azimuth=20", "both the input and the baked scene")
	w.stderrOf(bake + "out/scene.toml -o out")
	if stderr := w.stderrOf("inspect out/scene.toml"); !bytes.Equal(w.read("out/scene.toml"), edited) || strings.Contains(stderr, "stale") {
		t.Errorf("baking an edited scene in place gives %q and %q", w.read("out/scene.toml"), stderr)
	}
}

func TestFramesReplaceOnlyFrames(t *testing.T) {
	w := newWorkspace(t)
	const turn = "render -q --turntable --frames 2 --view depth --size 8x6 " + smallTerrain
	for _, name := range []string{"a.png", "a.jpg", "a.pfm"} {
		w.run(turn + " -o " + name)
		w.run(turn + " --fov 20 -o " + name)
	}
	w.write("IMG_0002.jpg", []byte("a photograph"))
	w.refuses(turn+" -o IMG.jpg", "IMG_0002.jpg", "is kept")
	w.run(turn + " -o IMG_%04d.jpg")
	if string(w.read("IMG_0002.jpg")) == "a photograph" {
		t.Error("a frame that the user named is not replaced")
	}
}

func TestSideFilesFollowTheirPicture(t *testing.T) {
	w := newWorkspace(t)
	w.write("dem.tif", cogtest.File(64, 64, 10, func(column, _ float64) float32 { return float32(column) }))
	const view = "render dem.tif --set terrain.style=atlas --view depth --size 10x10 -o out/map.png"
	const asMap = view + " --set camera.view=map"
	must(0, os.Mkdir(filepath.Join(w.dir, "out"), 0o755))
	leaves := func(line string, want ...string) {
		t.Helper()
		w.run(line)
		if !slices.Equal(w.filesIn("out"), want) {
			t.Fatalf("%s leaves %q", line, w.filesIn("out"))
		}
	}
	leaves(asMap+" --size 20x20", "map.pgw", "map.png", "map.png.aux.xml")
	leaves(asMap, "map.pgw", "map.png", "map.png.aux.xml")
	if world := string(w.read("out/map.pgw")); !strings.HasPrefix(world, "63.0000") {
		t.Errorf("the second map's world file is %q", world)
	}
	leaves(view, "map.png")

	leaves(asMap, "map.pgw", "map.png", "map.png.aux.xml")
	must(exec.Command("gdalinfo", "-stats", filepath.Join(w.dir, "out/map.png")).Output()) // as QGIS does
	withStatistics := w.read("out/map.png.aux.xml")
	if stderr := w.stderrOf(asMap); !bytes.Contains(withStatistics, []byte("STATISTICS")) || !bytes.Equal(w.read("out/map.png.aux.xml"), withStatistics) || !strings.Contains(stderr, "aux.xml is kept") {
		t.Errorf("over %s it says %q", withStatistics, stderr)
	}
	w.refuses(view, "map.png.aux.xml would misplace")
	must(0, os.Remove(filepath.Join(w.dir, "out/map.png.aux.xml")))

	for _, name := range []string{"out/map.pgw", "out/map.PGW", "out/map.pngw"} {
		w.write(name, []byte("5\n0\n0\n-5\n100\n200\n"))
		w.refuses(view, name+" would misplace")
		w.refuses(asMap, name+" would misplace")
		must(0, os.Remove(filepath.Join(w.dir, name)))
	}
}

// The stored scene has a sky image, which is part of the light that its bake is compared with.
func TestStoredBakesAreFreshThroughTheCommands(t *testing.T) {
	w := newWorkspace(t)
	for name, dir := range map[string]string{"first": "../../testdata/v1", "plain": "../../lightmap/testdata/v1"} {
		must(0, os.CopyFS(filepath.Join(w.dir, name), os.DirFS(dir)))
		for _, line := range []string{"inspect --json", "render --view depth --size 8x8 -o a.pfm", "export --tolerance 1 -o a.stl"} {
			if stdout, stderr, status := w.try(line, name+"/scene.toml"); status != 0 || strings.Contains(stdout+stderr, "stale") {
				t.Errorf("%s %s: status %d: %s%s", line, name, status, stdout, stderr)
			}
		}
	}
	if stdout := w.run("inspect --json first/scene.toml --set sky.rotation=77"); !strings.Contains(stdout, "the scene's light changed") {
		t.Errorf("a turned sky gives %s", stdout)
	}
	w.write("corner.toml", []byte(strings.Replace(redCorner, `sky.model = "uniform"`, `sky.source = "first/dusk.hdr"`, 1)))
	w.run("bake -q --resolution 8 --samples 4 corner.toml -o baked")
	if stderr := w.stderrOf("render baked/scene.toml --view depth --size 8x8 -o a.pfm"); strings.Contains(stderr, "stale") {
		t.Errorf("a fresh bake under a sky image gives %q", stderr)
	}
}
