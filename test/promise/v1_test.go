package promise

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain"
)

// v1Scene is a scene file as the first release wrote it. Users keep such files, so if a test here fails,
// fix the code and leave the file alone.
var v1Scene = inRepo("testdata", "v1", "scene.toml")

func loadV1Scene(t *testing.T, sets ...string) *scarp.Scene {
	scene, _, err := scenefile.Load(v1Scene, sets)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// flatten adds the leaves of a TOML value to a map, with keys and values written as --set takes them.
func flatten(key string, value any, into map[string]string) {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			flatten(strings.TrimPrefix(key+"."+name, "."), member, into)
		}
	case []any:
		var numbers []string
		for i, member := range value {
			if _, isTable := member.(map[string]any); isTable {
				flatten(fmt.Sprintf("%s.%d", key, i), member, into)
			} else {
				numbers = append(numbers, fmt.Sprint(member))
			}
		}
		if numbers != nil {
			into[key] = strings.Join(numbers, ",")
		}
	default:
		into[key] = fmt.Sprint(value)
	}
}

func TestEveryKeyOfTheV1SceneIsLoaded(t *testing.T) {
	var tree map[string]any
	check(toml.Unmarshal([]byte(readText(v1Scene)), &tree))
	given := map[string]string{}
	flatten("", tree, given)

	scene, above := loadV1Scene(t), loadV1Scene(t, "camera.name=above")
	ground, objects := scene.Terrain, scene.Objects
	if len(objects) != 4 || len(ground.Layers) != 2 || len(scene.Lights) != 1 {
		t.Fatalf("it has %d objects, %d layers and %d lights", len(objects), len(ground.Layers), len(scene.Lights))
	}
	tiles, stained := &objects[0].Materials[0], &objects[2].Materials[0]
	fields := slices.Concat(
		settings.Of("", scene), settings.Of("cameras.front", &scene.Camera), settings.Of("cameras.above", &above.Camera),
		settings.Of("lights.0", &scene.Lights[0]), settings.Of("terrain", ground), settings.Of("terrain.layers.1", &ground.Layers[1]),
		settings.Of("terrain.layers.1.material", &ground.Layers[1].Material), settings.Of("materials.chalk", &ground.Layers[0].Material),
		settings.Of("material", tiles), settings.Of("materials.tiles", tiles),
		settings.Of("objects.2.material", stained), settings.Of("objects.3.material", &objects[3].Materials[0]),
	)
	loaded := indirectKeysLoaded(scene)
	for key, value := range given {
		if field, found := settings.Lookup(fields, key); found {
			if field.String() != value {
				t.Errorf("%s is %s, and the file says %s", key, field, value)
			}
		} else if isLoaded, known := loaded[key]; !known {
			t.Errorf("nothing shows whether %s is loaded", key)
		} else if !isLoaded {
			t.Errorf("%s = %s is not loaded", key, value)
		}
	}
	if len(given) != 182 {
		t.Errorf("%d of its 182 keys were found", len(given))
	}
	if named := loadV1Scene(t, "objects.crate.position=7,0,0"); named.Objects[0].Transform[12] != 7 {
		t.Error("the crate cannot be set by its name")
	}
}

// indirectKeysLoaded reports, for each key of the file that is not a field of the scene, whether it had its effect.
func indirectKeysLoaded(scene *scarp.Scene) map[string]bool {
	loaded := map[string]bool{}
	note := func(keys string, isLoaded bool) {
		for key := range strings.FieldsSeq(keys) {
			loaded[key] = isLoaded
		}
	}
	// Each image file is identified by the red value of its top left texel.
	const tilesColor, tilesHeight, grainColor, grainNormal, ramp = 200, 60, 110, 120, 160
	hasRed := func(picture image.Image, want uint32) bool {
		if picture == nil {
			return false
		}
		red, _, _, _ := picture.At(0, 0).RGBA()
		return red>>8 == want
	}
	hasBounds := func(object *scarp.Object, want [2][3]float64) bool {
		got := [2][3]float64{{99, 99, 99}, {-99, -99, -99}}
		for _, v := range object.Mesh.Vertices {
			for k, x := range object.Transform.Apply([3]float64{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])}) {
				got[0][k], got[1][k] = min(got[0][k], x), max(got[1][k], x)
			}
		}
		return slices.EqualFunc(slices.Concat(got[0][:], got[1][:]), slices.Concat(want[0][:], want[1][:]), func(a, b float64) bool { return math.Abs(a-b) < 1e-5 })
	}
	ground, objects, chalk := scene.Terrain, scene.Objects, [3]float64{0.8, 0.7, 0.6}

	note("version objects.0.name", true) // a loaded scene does not store these
	note("camera.name", !scene.Camera.Orthographic)
	note("lightmap.source", scene.Lightmap != nil)
	note("sky.source", scene.Sky.Image != nil && math.Abs(float64(scene.Sky.Image.At(0, 0)[0])-0.5) < 0.01)

	columns, rows := ground.Grid.Size()
	note("terrain.source terrain.raw.size terrain.raw.type terrain.raw.byte_order", columns == 9 && rows == 7 && ground.Grid.At(0, 0) == 25)
	note("terrain.nodata", ground.Grid.At(7, 1) > 0) // the void was filled
	note("terrain.tint.colors", slices.Equal(ground.Overlay.Tint.Stops, []terrain.Stop{{Color: [3]float64{1, 0, 0}}, {Height: 2, Color: [3]float64{0, 0, 1}}}))
	note("terrain.drape.source", hasRed(ground.Overlay.Drape.Image, ramp))
	note("terrain.splat.source", hasRed(ground.Overlay.Splats[0], tilesHeight))
	note("terrain.layers.0.material", ground.Layers[0].Material.Color == chalk)
	note("terrain.layers.1.material.source", hasRed(ground.Layers[1].Material.Textures.Albedo, grainColor))

	tiles := objects[0].Materials[0]
	set := tiles.Textures
	note("objects.0.material materials.tiles.source", hasRed(set.Albedo, tilesColor) && hasRed(set.Height, tilesHeight))
	note("materials.tiles.top", hasRed(tiles.Top.Albedo, grainColor))
	note("materials.tiles.detail.source", hasRed(set.DetailAlbedo, 128) && hasRed(set.DetailNormal, grainNormal)) // the albedo is moved to a mean of grey
	note("materials.tiles.normal_convention", set.DirectX)
	note("materials.tiles.height_channel", set.HeightChannel == material.ChannelRed)
	for role, picture := range map[string]image.Image{
		"occlusion": set.Occlusion, "roughness": set.Roughness, "metallic": set.Metallic, "emission": set.Emission, "opacity": set.Opacity,
	} {
		note("materials.tiles.maps."+role, hasRed(picture, ramp))
	}

	note("objects.0.source objects.0.scale objects.0.rotation objects.0.position", hasBounds(objects[0], [2][3]float64{{-6, 0.5, -1}, {-2, 1.5, 1}}))
	// The basin's floor is at -0.5 x 1.5.
	note("objects.1.source objects.1.unit objects.1.up objects.1.position objects.1.on_ground", hasBounds(objects[1], [2][3]float64{{0, -0.5, 0}, {2, 1.5, 0}}))
	note("objects.1.materials.Paint", objects[1].Materials[0].Color == chalk)
	note("objects.2.source objects.2.position", hasBounds(objects[2], [2][3]float64{{3, 0, -3}, {5, 2, -1}}))
	note("objects.3.source objects.3.position", hasBounds(objects[3], [2][3]float64{{-1, 0, -6}, {1, 2, -4}}))
	note("objects.3.material.cube_map", hasRed(objects[3].Materials[0].Textures.HeightCube[3], 120))

	stained := objects[2].Materials[0]
	stain, wear := stained.Surface.Textures["stain"], stained.Surface.Textures["wear"]
	note("objects.2.material.name", stained.Color == chalk)
	note("objects.2.material.function", strings.Contains(stained.Function.Text, "sin(4.0 * position.y)"))
	note("objects.2.material.surface", strings.Contains(stained.Surface.File.Text, "textures.wear"))
	note("objects.2.material.parameters.tint", slices.Equal(stained.Surface.Parameters["tint"], []float64{0.8, 1, 0.6}))
	note("objects.2.material.textures.stain", hasRed(stain.Image, ramp) && !stain.Linear)
	note("objects.2.material.linear_textures.wear", hasRed(wear.Image, tilesHeight) && wear.Linear)
	return loaded
}

// This bake's hashes cover textures, functions, a light and a sky image. It is not drawn here: package bake's tests draw
// the simpler bake in lightmap/testdata/v1, whose shaders they have already compiled.
func TestTheV1BakeIsStaleOnlyAfterAChange(t *testing.T) {
	for set, want := range map[string]string{
		"render.exposure=1": "", "objects.3.position=0,2,-5": "geometry", "materials.tiles.maps.emission=": "materials", "lights.0.angle=26": "light",
	} {
		if got := strings.Join(bake.Changes(loadV1Scene(t, set)), " "); got != want {
			t.Errorf("with %s it is stale for [%s], want [%s]", set, got, want)
		}
	}
}
