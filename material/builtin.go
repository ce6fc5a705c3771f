package material

import (
	"sync"

	"github.com/scarp3d/scarp/internal/generate"
)

// Rock returns a generated material of weathered cliff rock.
func Rock() Material { return rock() }

// Stones returns a generated material of loose scree.
func Stones() Material { return stones() }

// Grass returns a generated material of alpine turf.
func Grass() Material { return grass() }

// Snow returns a generated material of wind-packed snow.
func Snow() Material { return snow() }

var (
	rock   = generated(generate.RockRecipe)
	stones = generated(generate.StonesRecipe)
	grass  = generated(generate.GrassRecipe)
	snow   = generated(generate.SnowRecipe)
)

// generated returns a function that builds a procedural material on its first call.
func generated(recipe generate.Recipe) func() Material {
	const size = 1024 // texels a side
	return sync.OnceValue(func() Material {
		g := recipe.Maps(size)
		m := New(&Set{Albedo: g.Albedo, Normal: g.Normal, Height: g.Height, Occlusion: g.Occlusion, Roughness: g.Roughness})
		m.TileSize, m.Relief, m.Variation = g.TileSize, g.Relief, recipe.Variation
		m.Color = [3]float64{recipe.Brightness, recipe.Brightness, recipe.Brightness}
		return m
	})
}
