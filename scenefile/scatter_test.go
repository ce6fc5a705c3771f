package scenefile

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
)

const wood = `version = 1
time = 2.5

[terrain]
source = "hill.png"
cell_size = 10

[materials.soil]
color = [0.2, 0.1, 0]

[[terrain.layers]]

[[terrain.layers]]
material = "soil"

[[scatter]]
name = "wood"
source = "builtin:bush"
mask = "hill.png"
layer = "soil"
size = [0.5, 2]
tint = { from = [1, 0.5, 1], to = 0.75 }
`

func woodFile(t *testing.T, more string) string {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "hill.png"), greyPNG(t, 200))
	return writeFile(t, filepath.Join(dir, "wood.toml"), []byte(wood+more))
}

func TestScatterIsReadAndSaved(t *testing.T) {
	d := openDocument(t, woodFile(t, ""), "scatter.wood.seed=7", "scatter.wood.materials.bark=soil", "material.roughness=0.1", "wind.speed=9",
		"scatter.1.source="+twoMaterialOBJ(t, ""), "scatter.1.unit=0.5", "scatter.1.up=z", "scatter.1.layer=0", "scatter.1.material.metallic=1")
	build, err := d.Build(BuildOptions{})
	if err != nil {
		t.Fatal(err)
	}
	bush, model := build.Scene.Scatter[0], build.Scene.Scatter[1]
	if bush.Density != 0.02 || !slices.Equal(bush.Layers, []int{1}) || bush.Seed != 7 || bush.Size != [2]float64{0.5, 2} || bush.TintTo[2] != 0.75 || bush.Mask.Bounds().Dx() != 8 {
		t.Errorf("the bush is %+v", bush)
	}
	if bark, leaves := bush.Materials[0], bush.Materials[1]; bark.Color[0] != 0.2 || leaves.Sway == 0 || leaves.Roughness == 0.1 {
		t.Errorf("its bark is %+v, and its leaves are %+v", bark, leaves)
	}
	lo, hi := mesh.NewModel(model.Mesh).Bounds()
	if blue := model.Materials[model.Mesh.Faces[1].Material]; lo[2] != -1 || hi != [3]float64{2, 0.5, 0} || !slices.Equal(model.Layers, []int{0}) || blue.Color[2] != 1 || blue.Metallic != 1 {
		t.Errorf("the model spans %v to %v, with %+v", lo, hi, blue)
	}
	if notes := strings.Join(build.Notes, "\n"); !strings.Contains(notes, "using scatter.1.density=0.013") {
		t.Errorf("the notes are %q", notes)
	}
	path, text := saved(t, d, t.TempDir())
	if again, _ := load(t, path); again.Time != 2.5 || again.Wind.Speed != 9 || !reflect.DeepEqual(again.Scatter, build.Scene.Scatter) {
		t.Errorf("it reads back differently from\n%s", text)
	}
	if again, err := d.Build(BuildOptions{Earlier: build}); err != nil || again.Scene.Scatter[1].Mesh != model.Mesh {
		t.Errorf("a second build has another mesh, or the error %v", err)
	}
}

func TestTimeIsRewrittenBeforeTheTables(t *testing.T) {
	d := parsed(t, "version = 1\n\n[[scatter]] # trees\nsource = 'builtin:bush'\n")
	if err := d.setAll([]string{"time=3", "scatter.0.density=0.5"}); err != nil {
		t.Fatal(err)
	}
	text := rewritten(t, d, ".")
	if again := parsed(t, text); again.value("time") != "3" || again.value("scatter.0.density") != "0.5" || !strings.Contains(text, "# trees") {
		t.Errorf("got\n%s", text)
	}
}

func TestScatterMistakesNameTheirLine(t *testing.T) {
	for more, want := range map[string]string{
		"slope = [40, 10]":                              ":23: scatter.0.slope: it runs from 40 down to 10",
		"[[scatter]]":                                   ":23: scatter.1: it has no source",
		"[[scatter]]\nsource = 'builtin:oak'":           `:24: builtin:oak: there is no built-in model "oak"`,
		"[[scatter]]\nsource = 'shape:box'\nlayer = 2":  ":25: scatter.1.layer: there is no layer 2",
		"[[scatter]]\nsource='shape:box'\nlayer='ice'":  `:25: scatter.1.layer: no layer is named "ice"; give soil, or an index`,
		"[[scatter]]\nsource='shape:box'\nmask='a.png'": ":25: ",
		"[[scatter]]\nsource='shape:box'\nname='wood'":  `:25: scatter.1.name: another scatter is named "wood"`,
		strings.Repeat("[[scatter]]\n", 32):             ":54: scatter.32: the scene has 33 scatters",
	} {
		if _, _, err := Load(woodFile(t, more), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, _, err := Load("shape:box", []string{"scatter.0.source=shape:box"}); err == nil || !strings.Contains(err.Error(), "give terrain.source") {
		t.Errorf("without a terrain: %v", err)
	}
}

func TestNaturalLayersAreNamedByTheirMaterials(t *testing.T) {
	build, err := openDocument(t, "", "scatter.0.source=builtin:grass", "scatter.0.layer=rock").Build(BuildOptions{Draft: true})
	if err != nil {
		t.Fatal(err)
	}
	if s := build.Scene; s.Terrain.Layers[s.Scatter[0].Layers[0]].Material.Textures.Albedo != builtins["builtin:rock"].draft().Textures.Albedo {
		t.Errorf("the layer is %d", s.Scatter[0].Layers)
	}
}

func TestBuiltInModelsAsInputsAndObjects(t *testing.T) {
	if KindOf("builtin:grass") != TextureSet || KindOf("builtin:tuft") != Model {
		t.Error("builtin:grass must stay a material, and builtin:tuft be the model")
	}
	scene, notes := load(t, "builtin:tuft", "objects.0.color=1,0.5,0", "objects.0.material.translucency=0.9", "objects.1.source=builtin:grass")
	tinted, plain := scene.Objects[0], scene.Objects[1]
	if tinted.Mesh != plain.Mesh || *tinted.Color != [3]float64{1, 0.5, 0} || plain.Color != nil || notes != "" {
		t.Errorf("the objects are %+v and %+v, with the notes %q", tinted, plain, notes)
	}
	if tinted.Materials[0].Translucency != 0.9 || plain.Materials[0].Translucency == 0.9 || plain.Materials[0].Sway == 0 {
		t.Errorf("the materials are %+v and %+v", tinted.Materials, plain.Materials)
	}
}

func TestALayersNameMeansAllThatHaveIt(t *testing.T) {
	build, err := openDocument(t, "", "scatter.0.source=shape:box", "scatter.0.layer=grass", "terrain.layers.0.material.source=builtin:grass",
		"terrain.layers.1.material.source=builtin:rock", "terrain.layers.2.material.source=builtin:grass").Build(BuildOptions{Draft: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := build.Scene.Scatter[0].Layers; !slices.Equal(got, []int{0, 2}) {
		t.Errorf("the layers are %d", got)
	}
}
