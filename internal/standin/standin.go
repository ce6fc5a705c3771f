// Package standin has stand-ins for the built-in materials, which take no time to make. Each has the real material's settings
// and the same kinds of map, so it needs the same shaders, but its maps are one texel of the mean colour.
package standin

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/generate"
	"github.com/scarp3d/scarp/material"
)

// Each stands in for its namesake in package material.
var (
	Rock   = standIn(generate.RockRecipe)
	Stones = standIn(generate.StonesRecipe)
	Grass  = standIn(generate.GrassRecipe)
	Snow   = standIn(generate.SnowRecipe)
)

func standIn(recipe generate.Recipe) func() material.Material {
	return sync.OnceValue(func() material.Material {
		encode := func(channel int) uint8 { return uint8(srgb.Encode(recipe.MeanAlbedo[channel])*math.MaxUint8 + 0.5) }
		white := Texel(255, 255, 255)
		m := material.New(&material.Set{
			Albedo: Texel(encode(0), encode(1), encode(2)), Normal: Texel(128, 128, 255), Height: Texel(128, 128, 128), Occlusion: white, Roughness: white,
		})
		m.TileSize, m.Relief, m.Variation = recipe.TileSize, recipe.Relief, recipe.Variation
		m.Color = [3]float64{recipe.Brightness, recipe.Brightness, recipe.Brightness}
		return m
	})
}

// Texel returns an opaque image of one texel.
func Texel(red, green, blue uint8) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, color.NRGBA{red, green, blue, math.MaxUint8})
	return img
}
