package viewer

import (
	"bytes"
	"fmt"
	"image/color"
	"maps"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/tool/viewer/dropstore"
	"github.com/scarp3d/scarp/scenefile"
)

// pageViewer is a viewer that gets its files as the page does.
type pageViewer struct {
	testViewer
	store *dropstore.Store
	count int
}

type files = map[string]string

func newPageViewer(t *testing.T) *pageViewer {
	d := newTestViewer(t)
	return &pageViewer{testViewer: d, store: dropstore.New(d.Document, d.Notices)}
}

func (d *pageViewer) put(dir string, contents files) string {
	for name, text := range contents {
		d.write(path.Join(dir, name), text)
	}
	return dir
}

func (d *pageViewer) folder(contents files) string {
	d.count++
	return d.put(fmt.Sprint(".drop", d.count), contents)
}

// drop returns what the page would then say.
func (d *pageViewer) drop(contents files) string {
	d.t.Helper()
	d.Notices.Dismiss()
	if _, err := d.store.Take(d.folder(contents), false); err != nil {
		return dropstore.AsDropped(err.Error())
	}
	d.settle()
	if d.Notices.Failure() == "" {
		d.store.ReportMissing()
	}
	return dropstore.AsDropped(d.Notices.Failure() + d.Notices.Message())
}

func (d *pageViewer) says(want string, contents files) {
	d.t.Helper()
	if got := d.drop(contents); !strings.HasPrefix(got, want) || want == "" && got != "" {
		d.t.Fatalf("the page says %q, want %q", got, want)
	}
}

func (d *pageViewer) read(name string) string {
	d.t.Helper()
	text, err := os.ReadFile(name)
	must(d.t, err)
	return string(text)
}

func (d *pageViewer) image(c color.Color) string { return d.read(d.writeImage("scratch.png", c)) }

func (d *pageViewer) saved() string {
	d.t.Helper()
	var text bytes.Buffer
	must(d.t, d.store.WriteScene(&text))
	return text.String()
}

// reopens checks that a saved scene opens among some files, from a disk and from a drop.
func (d *pageViewer) reopens(name, scene string, contents files) {
	d.t.Helper()
	contents = maps.Clone(contents)
	contents[name] = scene
	if _, _, err := scenefile.Load(path.Join(d.put(d.t.TempDir(), contents), name), []string{plainGround}); err != nil {
		d.t.Fatalf("%v in\n%s", err, scene)
	}
	d.says("", contents)
}

// albedo returns the colour of the first object's texture.
func (d *pageViewer) albedo() color.Color {
	if set := d.Loader.Shown().Scene.Objects[0].Materials[0].Textures; set != nil && set.Albedo != nil {
		return color.RGBAModel.Convert(set.Albedo.At(0, 0))
	}
	return nil
}

const (
	worldFile = "30\n0\n0\n-30\n500000\n4000000\n"
	objText   = "\ufeffmtllib my rock.mtl\rv 0 0 0\rv 1 0 0\rv 0 1 0\rvt 0 0\rusemtl a\rf 1/1 2/1 3/1\r"
	mtlText   = "newmtl a\nmap_Kd -s 1 1 1 maps/skin.png\nmap_Ke C:\\art\\glow.png\nnewmtl unused\nmap_Kd other.png\n"
	gltfText  = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "maps/my%20skin.png"}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "leaf.bin", "byteLength": 36}]}`
)

var gltfBuffer = strings.NewReplacer("0", "\x00\x00\x00\x00", "1", "\x00\x00\x80\x3f").Replace("000100010")

func TestDropsOfOneNameStayApart(t *testing.T) {
	d := newPageViewer(t)
	hill := d.read(d.writeHill())
	placed := func(when string, want bool) {
		t.Helper()
		d.succeed()
		if (d.Loader.Shown().Scene.Terrain.Georeference != nil) != want {
			t.Fatalf("%s: the terrain is placed: %v", when, !want)
		}
	}
	d.says("", files{"map.png": hill, "map.pgw": worldFile})
	placed("with its world file", true)
	d.says("", files{"map.png": d.image(color.Gray{9})})
	placed("a new image of that name", false)
	d.Editor.Undo()
	placed("undone", true)
	if width, _ := d.Loader.Shown().Scene.Terrain.Grid.Size(); width != 17 {
		t.Errorf("undo brings back an image that is %d wide", width)
	}
	d.Editor.Redo()
	placed("redone", false)
	d.Editor.Set("sun.elevation", "7")
	d.says("", files{"map.pgw": worldFile})
	placed("given a world file later", true)
	d.expect("given a world file later", "sun.elevation", "7")
}

func TestAnOBJSaysWhatItLacks(t *testing.T) {
	d := newPageViewer(t)
	d.says("rock.obj needs my rock.mtl. ", files{"rock.obj": objText})
	d.Editor.Set("sun.elevation", "7")
	d.says("rock.obj needs maps/skin.png and glow.png. ", files{"my rock.mtl": mtlText})
	d.says("", files{"SKIN.PNG": d.image(red), "art/glow.png": d.image(blue)})
	d.expect("completed", "sun.elevation", "7")
	if d.albedo() != red {
		t.Errorf("the texture is %v", d.albedo())
	}

	d.says("rock.obj needs my rock.mtl. ", files{"rock.obj": objText})
	d.says("", files{"other.obj": objText, "my rock.mtl": mtlText, "skin.png": d.image(blue), "glow.png": d.image(blue)})
	if d.State().Name != "other" || d.albedo() != blue {
		t.Errorf("%s is open, with a texture that is %v", d.State().Name, d.albedo())
	}
	d.Editor.Undo()
	d.succeed()
	d.says("", files{"my rock.mtl": mtlText, "maps/skin.png": d.image(red), "glow.png": d.image(blue)})
	if d.State().Name != "rock" || d.albedo() != red {
		t.Errorf("%s is open, with a texture that is %v", d.State().Name, d.albedo())
	}
}

func TestAGLTFSaysWhatItLacks(t *testing.T) {
	d := newPageViewer(t)
	d.says("leaf.gltf needs leaf.bin and maps/my skin.png. ", files{"leaf.gltf": gltfText})
	d.says("notes.txt is not a scene", files{"notes.txt": "the wrong file"})
	d.says("leaf.gltf needs maps/my skin.png. ", files{"leaf.bin": gltfBuffer})
	d.says("", files{"my skin.png": d.image(red)})
	if d.albedo() != red {
		t.Errorf("the texture is %v", d.albedo())
	}
	d.says("", files{"leaf.gltf": gltfText, "leaf.bin": gltfBuffer, "my skin.png": d.image(blue)}) // as a picker gives them
	if d.albedo() != blue {
		t.Errorf("the texture is %v", d.albedo())
	}
}

const farScene = `version = 1
[terrain]
source = '../data/hill.png' # from the survey
drape.source = '/home/someone/photo.png'
[material]
source = 'wall'
[[objects]]
source = 'models/leaf.gltf'
`

func TestASceneSaysWhatItLacks(t *testing.T) {
	d := newPageViewer(t)
	hill := d.read(d.writeHill())
	rest := func(photo color.Color) files {
		return files{"hill.png": hill, "photo.png": d.image(photo), "wall/wall_albedo.png": d.image(red), "leaf.bin": gltfBuffer, "my skin.png": d.image(red)}
	}
	drape := func() color.Color {
		d.succeed()
		return color.RGBAModel.Convert(d.Loader.Shown().Scene.Terrain.Overlay.Drape.Image.At(0, 0))
	}
	for _, photo := range []color.Color{red, blue} {
		d.says("far.toml needs ../data/hill.png, /home/someone/photo.png, wall, models/leaf.bin and models/maps/my skin.png. ",
			files{"far.toml": farScene, "leaf.gltf": gltfText})
		d.says("", rest(photo))
		if drape() != photo {
			t.Errorf("the drape is %v, want %v", drape(), photo)
		}
	}
	d.Editor.Undo()
	if drape() != red {
		t.Error("undo keeps the later drop's drape")
	}
	text := d.saved()
	for line := range strings.Lines(farScene) {
		if !strings.Contains(text, line) {
			t.Errorf("the saved scene lacks %q:\n%s", line, text)
		}
	}
}

func TestADroppedFileReplacesOnlyOneMissingFile(t *testing.T) {
	d := newPageViewer(t)
	const scene = "version = 1\n[terrain]\nstyle = 'atlas'\nsource = 'a/map.png'\ndrape.source = 'b/map.png'\n"
	hill := d.read(d.writeHill())
	d.says("two.toml needs a/map.png. ", files{"two.toml": scene, "b/map.png": d.image(red)})
	d.says("two.toml needs a/map.png and b/map.png. ", files{"two.toml": scene})
	d.says("two.toml needs a/map.png. ", files{"b/map.png": d.image(red)})
	d.says("", files{"map.png": hill})
	d.drop(files{"idle.toml": "version = 1\n[materials.spare]\nsource = 'gone'\n[[objects]]\nsource = 'shape:box'\n"})
	if d.State().Name != "idle" {
		t.Errorf("a scene that does not use its missing file fails: %s", d.Notices.Failure())
	}
}

func TestAFolderOpensItsSceneOrModel(t *testing.T) {
	d := newPageViewer(t)
	const box = "version = 1\n[[objects]]\nsource = 'shape:box'\n"
	wall := d.image(red)
	for want, contents := range map[string]files{
		"deep": {"work/scenes/deep.toml": box, "work/data/a.png": wall},
		"leaf": {"leaf.gltf": gltfText, "leaf.bin": gltfBuffer, "maps/my skin.png": wall, "maps/preview.toml": box},
		"rock": {"rock.obj": objText, "my rock.mtl": mtlText, "images/skin.png": wall, "images/glow.png": wall},
		"wall": {"wall/wall_albedo.png": wall, "wall/tools/pyproject.toml": "[project]"},
	} {
		d.open("shape:box")
		d.says("", contents)
		if d.State().Name != want && (want != "wall" || d.albedo() != red) {
			t.Errorf("%s is open, want %s", d.State().Name, want)
		}
	}
	two := files{"work/a.toml": box, "work/b.toml": box + "material.source = 'wall'\n", "work/wall/wall_albedo.png": wall}
	d.says("work holds several scenes: work/a.toml and work/b.toml. ", two)
	d.says("b.toml needs wall. ", files{"b.toml": two["work/b.toml"]})
	d.says("", two)
}

func TestASavedDropOpensAgain(t *testing.T) {
	d := newPageViewer(t)
	hill, wall := d.read(d.writeHill()), d.image(red)
	const scene = "version = 1\n[terrain]\nstyle = 'atlas'\nsource = '../data/hill.png'\n"

	project := files{"alps/scenes/hill.toml": scene, "alps/data/hill.png": hill}
	d.says("", project)
	d.says("", files{"wall/wall_albedo.png": wall})
	project["alps/scenes/wall/wall_albedo.png"] = wall
	d.reopens("alps/scenes/hill.toml", d.saved(), project)

	model := files{"leaf/leaf.gltf": gltfText, "leaf/leaf.bin": gltfBuffer, "leaf/maps/my skin.png": wall}
	d.says("", model)
	text := d.saved()
	if want := "Put the scene file in the folder that has leaf.gltf."; d.Notices.Message() != want {
		t.Errorf("the page says %q, want %q", d.Notices.Message(), want)
	}
	d.reopens("leaf/leaf.toml", text, model)

	d.says("", files{"t_x0_y0.png": hill, "t_x1_y0.png": hill})
	d.reopens("tiles.toml", d.saved(), files{"tiles/t_x0_y0.png": hill, "tiles/t_x1_y0.png": hill})

	d.says("", files{"map.png": hill})
	d.store.Choose("terrain.splat.source", d.folder(files{"map.png": hill}))
	d.store.Choose("terrain.drape.source", d.folder(files{"map.pgw": worldFile, "map.png": wall}))
	d.succeed()
	text = d.saved()
	if strings.Count(text, "'map.png'") != 2 || !strings.Contains(d.Notices.Message(), "belongs at files-2/map.png") {
		t.Errorf("the page says %q of\n%s", d.Notices.Message(), text)
	}
	d.reopens("map.toml", text, files{"map.png": hill, "files-2/map.png": wall})
}

func TestATypedNameMeansTheLatestDrop(t *testing.T) {
	d := newPageViewer(t)
	d.says("", files{"wall/wall_albedo.png": d.image(red)})
	d.says("", files{"wall/wall_albedo.png": d.image(blue)})
	d.open("shape:box")
	d.store.Set("material.source", "wall")
	d.store.Set("objects.0.name", "wall")
	d.expect("typed", "objects.0.name", "wall")
	if d.albedo() != blue || len(d.Link().Edits) != 1 {
		t.Errorf("the texture is %v, and a link has %q", d.albedo(), d.Link().Edits)
	}
}

func TestADropAsksBeforeReplacingUnsavedWork(t *testing.T) {
	d := newPageViewer(t)
	take := func(contents files) bool {
		t.Helper()
		held, err := d.store.Take(d.folder(contents), true)
		must(t, err)
		d.settle()
		return held
	}
	d.open("shape:box")
	d.Editor.Set("sun.elevation", "7")
	if take(files{"wall/wall_albedo.png": d.image(red)}) {
		t.Error("a texture set, which only adds to the scene, is held back")
	}
	if !take(files{"leaf.gltf": gltfText}) || d.State().Name != "box" {
		t.Fatal("a model replaces unsaved work")
	}
	d.store.Confirm()
	d.settle()
	if take(files{"leaf.bin": gltfBuffer}) || d.State().Name != "leaf" {
		t.Errorf("the model's missing file is held back, or does not open it: %s", d.Notices.Failure())
	}
}
