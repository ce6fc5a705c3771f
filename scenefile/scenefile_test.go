package scenefile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

func writeFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// greyPNG is a small image whose first pixel has a given value.
func greyPNG(t *testing.T, first uint8) []byte {
	img := image.NewGray(image.Rect(0, 0, 8, 8))
	img.Pix[0] = first
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// textureSet makes a folder of images, each with its place in the list as its first pixel.
func textureSet(t *testing.T, names ...string) string {
	dir := t.TempDir()
	for i, name := range names {
		writeFile(t, filepath.Join(dir, name+".png"), greyPNG(t, uint8(i)))
	}
	return dir
}

// twoMaterialOBJ is an OBJ file of 4 by 2 by 1 units with no UVs, in two materials, beside an MTL file with more lines.
func twoMaterialOBJ(t *testing.T, mtl string) string {
	dir := textureSet(t, "a")
	writeFile(t, filepath.Join(dir, "a.mtl"), []byte("newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n"+mtl))
	return writeFile(t, filepath.Join(dir, "a.OBJ"), []byte("mtllib a.mtl\nv 0 0 0\nv 4 0 0\nv 0 2 0\nv 0 0 1\nusemtl red\nf 1 2 3\nusemtl blue\nf 1 3 4\n"))
}

func load(t *testing.T, input string, sets ...string) (*scarp.Scene, string) {
	t.Helper()
	scene, notes, err := Load(input, sets)
	if err != nil {
		t.Fatal(err)
	}
	return scene, strings.Join(notes, "\n")
}

func TestUnitAndUpAxis(t *testing.T) {
	model, notes, err := LoadModel(twoMaterialOBJ(t, ""), []string{"mesh.unit=0.5", "mesh.up=z"})
	if err != nil {
		t.Fatal(err)
	}
	if lo, hi := model.Bounds(); lo != [3]float64{0, 0, -1} || hi != [3]float64{2, 0.5, 0} || strings.Contains(fmt.Sprint(notes), "mesh.unit") {
		t.Errorf("bounds %v to %v, notes %q", lo, hi, notes)
	}
}

func TestMaterialSettingsReachEveryMaterial(t *testing.T) {
	scene, _ := load(t, twoMaterialOBJ(t, ""), "material.cull=none", "material.roughness=0.25")
	materials := scene.Objects[0].Materials
	if len(materials) != 2 || materials[0].Color == materials[1].Color {
		t.Fatalf("the file's materials became %+v", materials)
	}
	for _, m := range materials {
		if m.Cull != material.CullNone || m.Roughness != 0.25 {
			t.Errorf("got %+v", m)
		}
	}
}

func TestSourceReplacesMaterialsAtTheModelsScale(t *testing.T) {
	input, source := twoMaterialOBJ(t, ""), "material.source="+textureSet(t, "color", "height")
	scaled := func(unit string) []float64 {
		scene, _ := load(t, input, source, "mesh.unit="+unit)
		m := scene.Objects[0].Materials
		if len(m) != 1 || m[0].Textures.Height == nil || m[0].Color != [3]float64{1, 1, 1} {
			t.Fatalf("got %+v", m)
		}
		return []float64{m[0].TileSize, m[0].Relief, scene.Tessellation.Distance.Near, scene.Tessellation.Distance.Far}
	}
	small, large := scaled("0.1"), scaled("100")
	for i := range small {
		if ratio := large[i] / small[i]; !(ratio > 990 && ratio < 1010) {
			t.Errorf("a model a thousand times the size has %v for %v", large, small)
		}
	}
}

func TestTextureSetsAreShownOnASphere(t *testing.T) {
	folder := textureSet(t, "color", "height")
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	if err := errors.Join(zipper.AddFS(os.DirFS(folder)), zipper.Close()); err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{folder, writeFile(t, filepath.Join(t.TempDir(), "set.ZIP"), archive.Bytes())} {
		scene, notes := load(t, input)
		if o := scene.Objects[0]; o.Mesh.Triangles() != mesh.Sphere(1).Triangles() || o.Materials[0].Textures.Albedo == nil || o.Materials[0].Relief == 0 || notes != "" {
			t.Errorf("%s: got %s with the materials %+v, and the notes %q", input, o.Mesh.Name, o.Materials, notes)
		}
	}
}

func TestShapes(t *testing.T) {
	for _, name := range []string{"plane", "sphere", "box", "torus"} {
		if scene, notes := load(t, "shape:"+name); scene.Terrain != nil || scene.Objects[0].Mesh.Name != name || notes != "" {
			t.Errorf("shape:%s gave %s, and the notes %q", name, scene.Objects[0].Mesh.Name, notes)
		}
	}
}

func TestSourcesOfHeights(t *testing.T) {
	first := func(input string, sets ...string) material.Material {
		scene, _ := load(t, input, sets...)
		return scene.Objects[0].Materials[0]
	}
	cube := first(twoMaterialOBJ(t, ""), "material.cube_map="+textureSet(t, "px", "nx", "py", "ny", "pz", "nz"), "material.height_channel=blue")
	for i, face := range cube.Textures.HeightCube {
		if got := face.(*image.Gray).Pix[0]; int(got) != i || cube.Relief == 0 || cube.Textures.HeightChannel != material.ChannelBlue {
			t.Errorf("face %d is image %d, with relief %g in channel %d", i, got, cube.Relief, cube.Textures.HeightChannel)
		}
	}
	path := writeFile(t, filepath.Join(t.TempDir(), "waves.wgsl"), []byte("// waves"))
	if m := first("shape:torus", "material.function="+path, "material.tile_size=0.3"); m.Function.Text != "// waves" || m.Function.Path != path || m.TileSize != 0.3 || m.Relief == 0 {
		t.Errorf("got %+v", m)
	}
}

func TestHeightChannelLeavesBuiltInSetsAlone(t *testing.T) {
	scene, _ := load(t, "", "material.height_channel=red")
	layers := scene.Terrain.Layers
	if layers[0].Material.Textures.HeightChannel != material.ChannelRed || material.Grass().Textures.HeightChannel == material.ChannelRed {
		t.Error("the channel went to the wrong set")
	}
	if layers[1].Material.Textures != layers[2].Material.Textures {
		t.Error("the two layers of scree no longer share their set")
	}
}

func TestNotes(t *testing.T) {
	hills, set := filepath.Join(textureSet(t, "flat", "hills"), "hills.png"), textureSet(t, "height")
	for _, c := range []struct{ input, set, want string }{
		{twoMaterialOBJ(t, ""), "mesh.up=z", "using mesh.unit=1 and mesh.up=z"},
		{twoMaterialOBJ(t, "map_Kd gone.png"), "", "gone.png"},
		{twoMaterialOBJ(t, "map_Kd a.png\ndisp -s 2 2 a.png"), "", `"blue": all maps lie as the first does`},
		{twoMaterialOBJ(t, "disp a.png"), "", "material.relief is a guess"},
		{twoMaterialOBJ(t, "disp -mm 1 1 a.png"), "", "displacement is changed"},
		{twoMaterialOBJ(t, ""), "material.uv.scale=2", "material.uv.scale has no effect"},
		{"shape:box", "terrain.cell_size=3", "terrain.cell_size has no effect on a mesh"},
		{"shape:box", "material.relief=3", "material.relief has no effect without a height map"},
		{set, "material.tile_size=3", "material.tile_size has no effect where textures lie by UVs"},
		{hills, "mesh.up=z", "mesh.up has no effect on terrain"},
		{hills, "terrain.drape.fade=0.5", "terrain.drape.fade has no effect without terrain.drape.source"},
		{"", "terrain.raw.type=uint8", "terrain.raw.type has no effect on the built-in landscape"},
		{"shape:box", "sky.blur=0.5", "sky.blur has no effect without sky.source"},
	} {
		if _, notes := load(t, c.input, strings.Fields(c.set)...); !strings.Contains(notes, c.want) {
			t.Errorf("%s %s: the notes are %q, want %q", c.input, c.set, notes, c.want)
		}
	}
	if _, notes := load(t, set, "material.mapping=triplanar", "material.tile_size=3", "material.relief=0.1"); notes != "" {
		t.Errorf("settings that apply got the notes %q", notes)
	}
}

func TestErrors(t *testing.T) {
	set := textureSet(t, "height", "px", "nx")
	for _, c := range []struct {
		input   string
		sets    []string
		want    string
		setting bool
	}{
		{"", []string{"material.mapping=uv"}, "terrain has no UVs", true},
		{twoMaterialOBJ(t, ""), []string{"material.mapping=uv"}, "a.OBJ has no UVs", true},
		{"", []string{"material.function=a.wgsl"}, "not terrain", true},
		{"shape:cone", nil, "plane, sphere, box and torus", true},
		{"shape:box", []string{"mesh.unit=0"}, "mesh.unit", true},
		{"shape:box", []string{"material.function=a.wgsl", "material.cube_map=b"}, "choose one", true},
		{set, []string{"material.source=" + set}, "itself", true},
		{"shape:box", []string{"material.cube_map=" + set}, "py.png", false},
		{"shape:box", []string{"material.cube_map=gone"}, "gone: ", false},
		{"shape:box", []string{"material.function=gone.wgsl"}, "gone.wgsl", false},
		{filepath.Join("gone", "a.glb"), nil, filepath.Join("gone", "a.glb"), false},
	} {
		_, _, err := Load(c.input, c.sets)
		if !strings.Contains(fmt.Sprint(err), c.want) || errors.As(err, new(SettingError)) != c.setting {
			t.Errorf("%s %s: got %#v, want %q", c.input, c.sets, err, c.want)
		}
	}
}

func TestAModelReadsNothingOutsideItsFolder(t *testing.T) {
	input := twoMaterialOBJ(t, "map_Kd link.png")
	if err := os.Symlink(filepath.Join(textureSet(t, "outside"), "outside.png"), filepath.Join(filepath.Dir(input), "link.png")); err != nil {
		t.Fatal(err)
	}
	linked := filepath.Join(t.TempDir(), "linked.obj") // the input itself may be a link
	if err := os.Symlink(input, linked); err != nil {
		t.Fatal(err)
	}
	scene, notes := load(t, linked)
	if slices.ContainsFunc(scene.Objects[0].Materials, func(m material.Material) bool { return m.Textures != nil }) || !strings.Contains(notes, "link.png") {
		t.Errorf("the image was read, or not noted: %q", notes)
	}
}
