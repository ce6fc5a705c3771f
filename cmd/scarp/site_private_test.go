//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	triangleOBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
	westGrid    = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n"
	eastGrid    = "ncols 2\nnrows 2\nxllcorner 20\nyllcorner 0\ncellsize 10\n1 2\n3 4\n"
)

func zipOf(files map[string]string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range files {
		must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: name, Comment: "SECRET"})), text))
	}
	must(0, archive.SetComment("SECRET"))
	must(0, archive.Close())
	return packed.String()
}

// unpacked returns a file's bytes, followed by the content of all that is packed in it.
func unpacked(data []byte) string {
	text := string(data)
	if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		for _, member := range archive.File {
			text += unpacked(must(io.ReadAll(must(member.Open()))))
		}
	} else if r, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		text += unpacked(must(io.ReadAll(r)))
	}
	return text
}

// published returns the names and the content of the scene in the folder site.
func (w *workspace) published() (all string) {
	for _, name := range w.filesIn("site/scene") {
		all += name + "\n" + unpacked(w.read("site/scene/"+name))
	}
	return all
}

func TestSitePublishesNothingPrivate(t *testing.T) {
	w := newSiteWorkspace(t)
	picture := string(w.read("hills.png")) + "SECRET"
	var gzipped bytes.Buffer
	packer := gzip.NewWriter(&gzipped)
	packer.Name = "SECRET"
	must(io.WriteString(packer, eastGrid))
	must(0, packer.Close())
	w.writeAll(map[string]string{
		"tiles.zip": zipOf(map[string]string{
			"t/west.asc.zip": zipOf(map[string]string{"west.asc": westGrid, "SECRET.txt": "SECRET"}), "t/east.asc.gz": gzipped.String(), "t/SECRET.pdf": "SECRET",
		}),
		"drape.png": picture, "drape.pgw": "1\n0\n0\n-1\n0\n20\n", "drape.png.aux.xml": "<PAMDataset><Metadata>SECRET</Metadata></PAMDataset>",
		"m/a.obj":    "# Copyright Al\n# SECRET\nmtllib a.mtl diary.txt\nusemtl a\n" + triangleOBJ,
		"m/b.obj":    "mtllib a.mtl\nusemtl b\n" + triangleOBJ + "usemtl swapped\nf 1 2 3\n",
		"m/a.mtl":    "newmtl a\nmap_Kd skin.png\nmap_Ke diary.txt\nnorm ../SECRET-2.png\ndisp link.png\nnewmtl b\nKd 1 0 0\nnewmtl swapped\nmap_Kd SECRET.png\n",
		"m/skin.png": picture, "m/diary.txt": "SECRET", "m/SECRET.png": picture, "SECRET-2.png": picture,
		"set/metal_rough.png": picture, "set/metal_SECRET.png": picture, "set/SECRET.png": picture, "set/metal_color.png": picture,
		"paint.wgsl": "// SECRET\n// Licence: CC0\nfn surface() {} /* SECRET */\n",
		"all.toml": `# Copyright Jo
# SECRET
version = 1
[terrain]
source = "tiles.zip" # SECRET
drape.source = "drape.png"
[[terrain.layers]]
material.source = "set"
[materials.SECRET]
source = "../SECRET"
[materials.plain]
[materials."SECRET too"]
color = 0.5
[materials.painted]
surface = "paint.wgsl"
textures.source = "m/skin.png"
[[objects]]
source = "` + w.dir + `/m/a.obj"
[[objects]]
source = "m/b.obj"
materials.swapped = "painted"
[[objects]]
source = "shape:box"
material.name = "plain"
`,
	})
	must(0, os.Symlink("../SECRET-2.png", filepath.Join(w.dir, "m", "link.png")))
	w.run("site all.toml -o site")
	all := w.published()
	for _, private := range []string{"SECRET", w.dir, "diary"} {
		if at := strings.Index(all, private); at >= 0 {
			t.Errorf("the site has %q", all[max(at-100, 0):min(at+100, len(all))])
		}
	}
	for _, kept := range []string{"# Copyright Jo\n", "# Copyright Al\n", "// Licence: CC0\n", westGrid, eastGrid, "drape.pgw", "a-2.mtl", "Kd 1 0 0"} {
		if !strings.Contains(all, kept) {
			t.Errorf("the site lacks %q", kept)
		}
	}
}

func TestSiteKeepsTheRolesOfMapsWhoseNeighboursAreLeftOut(t *testing.T) {
	w := newSiteWorkspace(t)
	picture := string(w.read("hills.png"))
	// With detail_spec.png, which is not drawn, detail_color.png is the albedo of a set called detail. Alone it would be a detail map.
	w.writeAll(map[string]string{"set/detail_color.png": picture, "set/detail_spec.png": picture})
	w.run("site set -o site")
	got := decodeJSON[struct{ Maps map[string]string }]([]byte(w.run("inspect --json site/scene/files/set"))).Maps
	if got["albedo"] == "" || len(got) != 1 || len(w.filesIn("site/scene/files/set")) != 1 {
		t.Errorf("%q have the roles %q", w.filesIn("site/scene"), got)
	}
}

func TestSiteTakesFoldersAsAShellCompletesThem(t *testing.T) {
	w := newSiteWorkspace(t)
	w.writeAll(map[string]string{"tiles/west.asc": westGrid, "tiles/east.asc": eastGrid, "set/a_color.png": string(w.read("hills.png"))})
	w.run("site tiles/ --set material.source=set/ -o site")
	if got := w.published(); !strings.Contains(got, "tiles/west.asc") || !strings.Contains(got, "set/a_color.png") {
		t.Errorf("it has %q", w.filesIn("site/scene"))
	}
}

func TestSiteLeavesOutTheFoldersAroundAZipsFiles(t *testing.T) {
	w := newSiteWorkspace(t)
	w.writeAll(map[string]string{
		"tiles.zip": zipOf(map[string]string{"SECRET/west.asc": westGrid, "SECRET/more/east.asc": eastGrid}),
		"set.zip":   zipOf(map[string]string{"SECRET/rock/a_color.png": string(w.read("hills.png"))}),
	})
	w.run("site tiles.zip --set material.source=set.zip -o site")
	if got := w.published(); strings.Contains(got, "SECRET") || !strings.Contains(got, "more/east.asc") || !strings.Contains(got, "a_color.png") {
		t.Errorf("it has %.2000q", got)
	}
}

func TestAStrangersSceneCannotPublishTheUsersFiles(t *testing.T) {
	w := newSiteWorkspace(t)
	const home = "jo's home"
	picture := string(w.read("hills.png"))
	w.writeAll(map[string]string{
		home + "/photo.png": picture, home + "/place.pgw": "1\n0\n0\n-1\n0\n20\n", home + "/east.asc": eastGrid, home + "/diary.txt": "dear diary",
		home + "/a.obj": "mtllib a.mtl\nusemtl m\n" + triangleOBJ, home + "/a.mtl": "newmtl m\nmap_Kd photo.png\n", home + "/set/color.png": picture,
		"gift/dem.png": picture, "gift/tiles/west.asc": westGrid, "gift/set/color.png": picture, "gift-2/photo.png": picture,
	})
	for link, target := range map[string]string{
		"link.png": "photo.png", "dir": "", "dem.pgw": "place.pgw", "tiles/east.asc": "east.asc", "set/height.png": "photo.png", "a.obj": "a.obj",
	} {
		must(0, os.Symlink(filepath.Join(w.dir, home, target), filepath.Join(w.dir, "gift", link)))
	}
	for _, test := range []struct{ input, setting, listed string }{
		{"", `terrain.source = "../` + home + `/photo.png"`, home + "/photo.png"},
		{"", `terrain.source = "` + w.dir + "/" + home + `/photo.png"`, home + "/photo.png"},
		{"", `terrain.source = "../gift-2/photo.png"`, "gift-2/photo.png"},
		{"", `terrain.source = "link.png"`, home + "/photo.png"},
		{"", `terrain.source = "dem.png"`, home + "/place.pgw"},
		{"", `terrain.source = "tiles"`, home + "/east.asc"},
		{"", `objects = [{source = "a.obj"}]`, home + "/a.mtl, " + home + "/a.obj, " + home + "/photo.png"},
		{"", `objects = [{source = "shape:box", material.source = "dir/set"}]`, home + "/set/color.png"},
		{"", `objects = [{source = "shape:box", material.source = "set"}]`, home + "/photo.png"},
		{"", `objects = [{source = "shape:box", material.surface = "dir/diary.txt"}]`, home + "/diary.txt"},
		{"gift/dem.png", "", home + "/place.pgw"},
		{"gift/set", "", home + "/photo.png"},
	} {
		w.write("gift/scene.toml", []byte("version = 1\n"+test.setting))
		if test.input == "" {
			test.input = "gift/scene.toml"
		}
		before := w.filesIn(home)
		_, stderr, status := w.try("site --set terrain.style=atlas -o site " + test.input)
		_, flags, _ := strings.Cut(strings.TrimSpace(stderr), ", add ")
		if _, err := os.Stat(filepath.Join(w.dir, "site")); status != 1 || !strings.Contains(stderr, ": "+test.listed+";") || err == nil {
			t.Fatalf("%s %s: status %d: %s", test.input, test.setting, status, stderr)
		}
		// The flag must work as it is pasted.
		command := exec.CommandContext(t.Context(), "/bin/sh", "-c", `"$0" site --set material.source=rock -o site `+test.input+" "+flags, binaryPath)
		if test.input == "gift/set" {
			command.Args[2] = strings.Replace(command.Args[2], "--set material.source=rock", "", 1)
		}
		command.Dir, command.Env = w.dir, append(os.Environ(), w.env...)
		if said, err := command.CombinedOutput(); err != nil || !slices.Equal(before, w.filesIn(home)) {
			t.Errorf("%s with %s: %s", test.setting, flags, said)
		}
		must(0, os.RemoveAll(filepath.Join(w.dir, "site")))
	}

	w.write("gift/scene.toml", []byte("version = 1\nterrain.source = '../hills.png'\nmaterial.source = '../rock'\n"))
	w.fails("site gift/scene.toml -o site", "hills.png, rock/color.png, rock/height.png; if they may go out, add --allow .\n", 1)
	w.fails("site gift/scene.toml --set material.source=rock --set terrain.nodata=hills.png -o site", ": hills.png;", 1)
	w.run("site gift/scene.toml --set terrain.source=hills.png --allow gift-2 --allow rock -o site")
	w.run("site gift/scene.toml --set terrain.source=hills.png --set material.source=rock -o site --set", "objects.0.source="+home+"/a.obj")
}

// The stored scene has a bake, shaders, a model, a cube map, a sky and a drape.
func TestAPublishedSceneDrawsTheSameAndItsBakeStaysFresh(t *testing.T) {
	w := newSiteWorkspace(t)
	must(0, os.CopyFS(filepath.Join(w.dir, "v1"), os.DirFS("../../testdata/v1")))
	w.run("site v1/scene.toml -o site")
	if said := w.run("inspect site/scene/scene.toml"); strings.Contains(said, "stale") {
		t.Error(said)
	}

	w.env = nil
	w.write("lit/paint.wgsl", []byte("fn surface(at: SurfacePoint) -> Surface { return at.mapped; /* a /* b */ c */ } // SECRET\n"))
	w.write("lit/a.toml", []byte("# Copyright Jo\n# SECRET\nversion = 1\n[[objects]]\nsource = '../v1/sign.obj'\nmaterial.surface = 'paint.wgsl'\nunit = 0.02\n[tessellation]\nbudget = 20000\n"))
	w.run("bake lit/a.toml --resolution 8 --samples 1 -q -o baked")
	w.fails("site baked/scene.toml -o site", "lit/paint.wgsl, v1/sign.mtl, v1/sign.obj; if they may go out, add --allow lit --allow v1\n", 1)
	w.run("site baked/scene.toml --allow lit --allow v1 --size 16x12 -o site")
	if said := w.run("inspect site/scene/scene.toml"); strings.Contains(said, "stale") || strings.Contains(w.published(), "SECRET") {
		t.Error(said)
	}
	if !strings.Contains(w.published(), "# Copyright Jo\n") {
		t.Error("the bake has lost the scene's notice")
	}
	w.run("render baked/scene.toml --size 16x12 -o original.pfm")
	w.run("render site/scene/scene.toml --size 16x12 -o copy.pfm")
	if !bytes.Equal(w.read("original.pfm"), w.read("copy.pfm")) {
		t.Error("the copy draws differently")
	}

	w.write("lit/paint.wgsl", append(w.read("lit/paint.wgsl"), "const changed = 1;\n"...))
	w.run("site baked/scene.toml --allow . --size 16x12 -o site")
	if said := w.run("inspect site/scene/scene.toml"); !strings.Contains(said, "stale") {
		t.Errorf("a stale bake has become fresh: %s", said)
	}
}
