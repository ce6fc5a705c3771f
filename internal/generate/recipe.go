package generate

// Recipe is a built-in material: how to make its maps, and what is known of it without making them.
type Recipe struct {
	Maps             func(size int) Maps
	TileSize, Relief float64    // as in its [Maps]
	MeanAlbedo       [3]float32 // linear; a test holds it to the maps

	Variation  float64 // as a material's setting
	Brightness float64 // multiplies the albedo
}

// The built-in materials.
var (
	RockRecipe   = Recipe{Rock, rockTileSize, rockRelief, [3]float32{0.218, 0.206, 0.192}, 1, 0.72}
	StonesRecipe = Recipe{Stones, stonesTileSize, stonesRelief, [3]float32{0.228, 0.211, 0.189}, 0.55, 0.85}
	GrassRecipe  = Recipe{Grass, grassTileSize, grassRelief, [3]float32{0.117, 0.143, 0.043}, 0.42, 1}
	SnowRecipe   = Recipe{Snow, snowTileSize, snowRelief, [3]float32{0.862, 0.874, 0.888}, 0.3, 1}
)
