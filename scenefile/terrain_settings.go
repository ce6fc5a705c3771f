package scenefile

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// terrainOptions holds the settings that control how elevation files are read, and the terrain's settings that are not fields of it.
type terrainOptions struct {
	Encoding elevation.Encoding  `key:"terrain.encoding" oneof:"auto,gray,terrain-rgb,terrarium" when:"$elevation_file && $image_heights" level:"advanced" help:"How an image holds heights"`
	Raw      elevation.RawLayout `key:"terrain.raw" when:"$elevation_file && $raw_heights" level:"advanced"`
	Nodata   string              `key:"terrain.nodata" when:"$elevation_file" level:"advanced" help:"Stored values that mean no data, as a,b,c, besides those that the file names"`

	Style       string `key:"terrain.style" oneof:"auto,natural,lowland,desert,atlas" when:"$terrain" help:"The layers and the tint of a terrain that is given none"`
	Tint        string `key:"terrain.tint.colors" when:"$terrain" help:"Colours by height: atlas, none, or stops in sRGB, as in 0:#4a7a3c,800:#d8c890,2000:#ffffff; without heights they are spread evenly"`
	Drape       string `key:"terrain.drape.source" file:"true" when:"$terrain" help:"A PNG, JPEG, WebP or GeoTIFF image to lay on the terrain, by its georeference if both have one"`
	Splat       string `key:"terrain.splat.source" file:"true" when:"$terrain" level:"advanced" help:"An image whose red, green, blue and alpha are the weights of the first four layers"`
	SecondSplat string `key:"terrain.splat.second" file:"true" when:"$terrain && terrain.splat.source!=" level:"advanced" help:"A second such image, for layers five to eight"`

	View string `key:"camera.view" oneof:"auto,map" when:"$terrain" help:"A map is the whole terrain from straight above, orthographic, in clear air and lit from the north-west"`
}

var terrainSettings = declare(terrainOptions{
	Encoding: elevation.Auto, Raw: elevation.RawLayout{Type: "auto", ByteOrder: "auto"}, Style: "auto", View: "auto",
}, func(l *loader, values terrainOptions, scene *scarp.Scene) error {
	if scene.Terrain == nil && values.View == "map" {
		l.notef("camera.view has no effect without a terrain")
	}
	return nil
})

// containsElevation reports whether a folder or a zip file is elevation data, and so not a texture set.
func containsElevation(path string) bool { return elevation.IsTiles(path) }
