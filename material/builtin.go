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
	rock   = generated(generate.Rock, 1, 0.72)
	stones = generated(generate.Stones, 0.55, 0.85)
	grass  = generated(generate.Grass, 0.42, 1)
	snow   = generated(generate.Snow, 0.3, 1)
)

// generated returns a function that builds a procedural material on its first call. Each material's variation and brightness were
// tuned by eye.
func generated(maps func(size int) generate.Maps, variation, brightness float64) func() Material {
	const size = 1024 // texels a side
	return sync.OnceValue(func() Material {
		g := maps(size)
		m := New(&Set{Albedo: g.Albedo, Normal: g.Normal, Height: g.Height, Occlusion: g.Occlusion, Roughness: g.Roughness})
		m.TileSize, m.Relief, m.Variation = g.TileSize, g.Relief, variation
		m.Color = [3]float64{brightness, brightness, brightness}
		return m
	})
}
