package scenefile

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// project makes a folder with art/bricks, art/two/a.OBJ, art/hills.png and art/tint.wgsl, and returns the path of scenes/a.toml in it.
func project(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := errors.Join(
		os.CopyFS(filepath.Join(dir, "art", "bricks"), os.DirFS(textureSet(t, "color", "height", "nor_dx"))),
		os.CopyFS(filepath.Join(dir, "art", "two"), os.DirFS(filepath.Dir(twoMaterialOBJ(t, "map_Kd a.png")))),
		os.Mkdir(filepath.Join(dir, "scenes"), 0o755),
	); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "art", "hills.png"), greyPNG(t, 9))
	writeFile(t, filepath.Join(dir, "art", "tint.wgsl"), []byte(
		"fn surface(at: SurfacePoint) -> Surface { var s = at.mapped; s.albedo = parameters.tint; return s; }"))
	return writeFile(t, filepath.Join(dir, "scenes", "a.toml"), []byte(text))
}

const everything = `version = 1
sun.azimuth = 100

[material]
roughness = 0.125
metallic = 0.5

[terrain]
source = "../art/hills.png"
cell_size = 2
height_scale = 0.5
height_offset = 7

[[terrain.layers]]
material = "bricks"

[[terrain.layers]]
slope = [30, 90]
material = { name = "bricks", tile_size = 9 }

[materials.bricks]
source = "../art/bricks"
roughness = 0.25
parallax.steps = 20

[materials."my paint"]
color = [1, 0.5, 0]
surface = "../art/tint.wgsl"
parameters = { tint = [0.1, 0.2, 0.3], gain = 2 }
textures.decal = "../art/hills.png"
linear_textures.mask = "../art/hills.png"

[[objects]]
name = "wall"
source = "shape:box"
material = "bricks"
position = [1, 2, 3]
rotation = [90, 90, 0]
scale = [1, 2, 3]
on_ground = true

[[objects]]
source = "../art/two/a.OBJ"
unit = 0.5
material.cull = "none"
materials = { red = "my paint" }

[[objects]]
source = "../art/two/a.OBJ"
unit = 0.5

[cameras.far]
eye = [0, 50, 50]
target = [0, 0, 0]
fov = 20

[cameras.near]
eye = [0, 12, 5]

[[lights]]
kind = "spot"
position = [5, 12, 5]
target = [5, 10, 5]

[[lights]]
`

func TestSceneFile(t *testing.T) {
	scene, _ := load(t, project(t, everything))
	layers, wall, painted, plain := scene.Terrain.Layers, scene.Objects[0], scene.Objects[1], scene.Objects[2]
	bricks, paint, blue := wall.Materials[0], painted.Materials[0], painted.Materials[1]
	for what, ok := range map[string]bool{
		"plain settings":                   scene.Sun.Azimuth == 100 && scene.Terrain.CellSize == [2]float64{2, 2},
		"the first camera":                 scene.Camera.Eye == scarp.Vec3{Y: 50, Z: 50} && scene.Camera.FOV == 20,
		"layers":                           len(layers) == 2 && layers[1].Slope == [2]float64{30, 90} && layers[1].Material.TileSize == 9 && layers[0].Material.TileSize != 9,
		"a shared set":                     bricks.Textures.Height != nil && bricks.Textures == layers[0].Material.Textures && bricks.Textures == layers[1].Material.Textures,
		"a named material over [material]": bricks.Roughness == 0.25 && bricks.Metallic == 0.5 && bricks.Parallax.Steps == 20 && blue.Roughness == 0.125,
		"a stretched box is projected":     bricks.Mapping == material.MappingTriplanar,
		// Scaled to 1,2,3; about X to 1,-3,2; about Y to 2,-3,-1; and moved, over ground at 7.
		"the transform":         wall.Transform.Apply([3]float64{1, 1, 1}) == [3]float64{3, 6, 2},
		"the unit":              longestSide(painted) == 2,
		"one replaced material": paint.Color == [3]float64{1, 0.5, 0} && blue.Color == [3]float64{0, 0, 1} && blue.Surface == nil,
		"an object's own keys":  blue.Cull == material.CullNone && plain.Materials[1].Cull != material.CullNone && plain.Materials[0].Color == [3]float64{1, 0, 0},
		"a shared model":        painted.Mesh == plain.Mesh && blue.Textures != nil && blue.Textures == plain.Materials[1].Textures,
		"parameters":            reflect.DeepEqual(paint.Surface.Parameters, map[string][]float64{"tint": {0.1, 0.2, 0.3}, "gain": {2}}),
		"textures":              paint.Surface.Textures["mask"].Linear && !paint.Surface.Textures["decal"].Linear && paint.Surface.Textures["decal"].Image != nil,
		"lights": len(scene.Lights) == 2 && scene.Lights[0].Kind == scarp.SpotLight && scene.Lights[0].Position.Y == 12 &&
			scene.Lights[0].Intensity == scarp.NewLight(scarp.SpotLight, scarp.Vec3{Y: 2}).Intensity,
	} {
		if !ok {
			t.Errorf("wrong: %s", what)
		}
	}
}

func TestSetGoesOnTopOfASceneFile(t *testing.T) {
	path := project(t, everything)
	scene, _ := load(t, path, "material.roughness=0.75", "materials.bricks.metallic=0", "material.tile_size=4", "objects.wall.scale=1",
		"objects.2.material=bricks", "lights.2.kind=directional", "camera.eye=1,1,1", "camera.name=near", "camera.fov=33")
	wall, paint, last := scene.Objects[0], scene.Objects[1].Materials[0], scene.Objects[2].Materials
	if m := wall.Materials[0]; m.Roughness != 0.75 || paint.Roughness != 0.75 || m.Metallic != 0 || paint.Metallic != 0.5 || scene.Terrain.Layers[1].Material.TileSize != 4 {
		t.Errorf("the materials are %+v and %+v", m, paint)
	}
	if wall.Transform.Determinant() != 1 || len(last) != 1 || last[0].Textures != wall.Materials[0].Textures || scene.Lights[2].Kind != scarp.DirectionalLight {
		t.Errorf("got %v, %+v and %+v", wall.Transform, last, scene.Lights)
	}
	if c := scene.Camera; c.Eye != (scarp.Vec3{Y: 12, Z: 5}) || c.FOV != 33 {
		t.Errorf("the camera is %+v", c)
	}
	for set, want := range map[string]string{
		"materials.brick.relief=1": `no material "brick"; the nearest is bricks`, "camera.name=neer": "the nearest is near",
		"objects.wal.scale=2": "the nearest is wall", "lights.3.kind=spot": "the scene has 2", "lights.kind=spot": "the form lights.0.kind",
		"objects.0.positon=1,2,3": "the nearest is objects.0.position", "objects.3.scale=2": "no source", "error_px=2": "the nearest is tessellation.error_px",
		"materials.bricks.source=builtin:rok": "builtin:rock", "material.parameters.a=1,2,3,4,5": "5 comma-separated",
	} {
		if _, _, err := Load(path, []string{set}); !errors.As(err, new(SettingError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", set, err, want)
		}
	}
}

func TestMistakesInASceneFile(t *testing.T) {
	const head, box = "version = 1\n", "[[objects]]\nsource = 'shape:box'\n"
	path := project(t, "")
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{"", 1, "no version"},
		{"[sun]\nversion = 1", 1, "no version"},
		{"# new\nversion = 2\nfuture = true", 2, "version 2 needs a newer"},
		{"version = '1'", 1, `"1" is not a version`},
		{head + "[sun]\n\nazimut = 3", 4, "the nearest is sun.azimuth"},
		{head + "[tesselation]\nerror_px = 3", 2, "the nearest is tessellation"},
		{head + "error_px = 3", 2, "the nearest is tessellation.error_px"},
		{head + "[sun]\nelevation = 91", 3, "91 is outside -90 to 90"},
		{head + "[sun]\nelevation = nan", 3, "outside"},
		{head + "[sun]\nelevation = '30'", 3, `takes a number, not the text "30"`},
		{head + "[sun]\nelevation = 2020-01-01", 3, "takes a number"},
		{head + "[sun]\nshadows = 1", 3, "true or false"},
		{head + "[sun.azimuth]", 2, "not a table"},
		{head + "sun = 3", 2, `no setting "sun"`},
		{head + "[camera]\neye = [1, 2]", 3, "3 numbers in square brackets"},
		{head + "[camera]\neye = [1, 2, 'z']", 3, "3 numbers"},
		{head + "[material.parallax]\nsteps = 2.5", 3, "whole"},
		{head + "[material]\nmapping = 'triplaner'", 3, "the nearest is triplanar"},
		{head + "[sun]\nazimuth = 1\nazimuth = 2", 4, "azimuth"},
		{head + "[sun]\nazimuth = 1,5", 3, "not valid TOML"},
		{head + box + box + "\npostion = [0, 0, 0]", 7, "the nearest is objects.1.position"},
		{head + "objects = [\n{source = 'shape:box'},\n{source = 'shape:box', scal = 2},\n]", 4, "objects.1.scale"},
		{head + box + box + "[objects.material.parallax]\nsteps = 0", 7, "objects.1.material.parallax.steps"},
		{head + box + "material = 'stone'\n[materials.stones]", 4, `no material "stone"; the nearest is stones`},
		{head + "camera = 'top'\n" + box, 2, `no camera "top"`},
		{head + box + "[[objects]]\nscale = 2", 4, "no source"},
		{head + box + "scale = [1, 0, 1]", 4, "nothing to see"},
		{head + box + "name = 'a'\n" + box + "name = 'a'", 7, "another object"},
		{head + "[[object]]\nsource = 'shape:box'", 2, "the nearest is [[objects]]"},
		{head + "[objects]\nsource = 'shape:box'", 2, "with [[objects]]"},
		{head + "[[materials]]\nname = 'a'", 2, "with [materials.NAME]"},
		{head + "[materials]\nrelief = 1", 3, "with [materials.NAME]"},
		{head + "[materials.'a.b']", 2, "a dot"},
		{head + "'lights.5.kind' = 'spot'", 2, "[[lights]]"},
		{head + "[[objects]]\nsource = \"..\\art\\two\\a.OBJ\"", 3, "single quotes"},
		{head + "[[objects]]\nsource = \"two\\new.obj\"", 3, "single quotes"},
		{head + box + "[[objects]]\n\nsource = 'gone.glb'", 6, "gone.glb"},
		{head + "[[objects]]\nsource = 'shape:cone'", 3, "plane, sphere"},
		{head + box + "material = 'a'\n[materials.a]\nsource = 'gone'", 6, "gone"},
		{head + "[terrain]\nsource = 'gone.png'", 3, "gone.png"},
		{head + "[[objects]]\nsource = '../art/two/a.OBJ'\nmaterials.bleu = 'a'\n[materials.a]", 4, "the nearest is blue"},
		{head + "[[objects]]\nsource = '../art/two/a.OBJ'\nmaterial.mapping = 'uv'", 4, "no UVs"},
		{head + box + "[camera]\neye = [1, 1, 1]\ntarget = [1, 1, 1]", 6, "same point"},
	} {
		_, _, err := Load(writeFile(t, path, []byte(c.text)), nil)
		if text := fmt.Sprint(err); !strings.HasPrefix(text, fmt.Sprintf("%s:%d: ", path, c.line)) || !strings.Contains(text, c.want) ||
			strings.Contains(text, "\n") || errors.As(err, new(SettingError)) {
			t.Errorf("%q gives %v, want line %d and %q", c.text, err, c.line, c.want)
		}
	}
}

// sameScene compares all but the paths that scenes were read by.
func sameScene(a, b *scarp.Scene) bool {
	for _, o := range slices.Concat(a.Objects, b.Objects) {
		for _, m := range o.Materials {
			if m.Surface != nil {
				m.Surface.File.Path = ""
			}
		}
	}
	return reflect.DeepEqual(a, b)
}

func TestASceneFileFromWindows(t *testing.T) {
	path := project(t, everything)
	want, _ := load(t, path)
	for _, backslashes := range []*strings.Replacer{strings.NewReplacer("/", `\\`), strings.NewReplacer("/", `\`, `"`, "'")} {
		text := "\ufeff" + strings.ReplaceAll(backslashes.Replace(everything), "\n", "\r\n")
		if got, _ := load(t, writeFile(t, filepath.Join(filepath.Dir(path), "B.TOML"), []byte(text))); !sameScene(got, want) {
			t.Errorf("another scene comes from %q", text)
		}
	}
}

func TestListsWhereTheCommandLineHasCommas(t *testing.T) {
	d := openDocument(t, project(t, "version = 1\n[terrain]\nnodata = [-9999, 0.5]\ntint.colors = ['0:#000000', '9:#ffffff']"))
	if nodata, tint := d.value("terrain.nodata"), d.value("terrain.tint.colors"); nodata != "-9999,0.5" || tint != "0:#000000,9:#ffffff" {
		t.Errorf("got %q and %q", nodata, tint)
	}
}

func TestSingleMapsAndDetail(t *testing.T) {
	t.Chdir(filepath.Dir(filepath.Dir(project(t, ""))))
	first := func(sets ...string) material.Material {
		scene, _ := load(t, "shape:box", sets...)
		return scene.Objects[0].Materials[0]
	}
	m := first("material.source=art/bricks", "material.maps.emission=art/hills.png", "material.maps.opacity=art/hills.png", "material.normal_convention=opengl")
	if s := m.Textures; s.Albedo == nil || s.Emission == nil || s.DirectX || m.Emission[0] == 0 || m.Alpha.Mode != material.AlphaCutout {
		t.Errorf("got %+v with %+v", m, s)
	}
	// The detail set's black is the mean of its albedo, and a DirectX green of 0 is an OpenGL green of 255.
	s := first("material.maps.albedo=art/hills.png", "material.detail.source=art/bricks").Textures
	if albedo, normal := s.DetailAlbedo.(*image.RGBA).RGBAAt(3, 3), s.DetailNormal.(*image.RGBA).RGBAAt(3, 3); albedo.R != 128 || normal.G != 255 || normal.R != 0 {
		t.Errorf("the detail is %v and %v", albedo, normal)
	}
}

func TestGlassBlendsAndLeavesAreCutOut(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 2, 2))
	for values, want := range map[[4]uint8]bool{{80, 80, 90, 255}: true, {0, 255, 255, 128}: false} {
		copy(img.Pix, values[:])
		if isTranslucent(img, material.ChannelAuto) != want {
			t.Errorf("%v: want %t", values, want)
		}
	}
}

func longestSide(o *scarp.Object) float64 {
	model := mesh.Model{Meshes: []*mesh.Mesh{o.Mesh}, Instances: []mesh.Instance{{Transform: o.Transform}}}
	lo, hi := model.Bounds()
	return max(hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2])
}
