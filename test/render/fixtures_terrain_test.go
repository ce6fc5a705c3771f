package render_test

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/scarp3d/scarp/internal/generate"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// terrainOf returns a terrain of width by height samples, centred on the origin. The cell size, and heightAt's
// arguments and result, are in metres.
func terrainOf(width, height int, cell float64, heightAt func(x, z float64) float64) *terrain.Terrain {
	values := make([]float32, width*height)
	for i := range values {
		values[i] = float32(heightAt((float64(i%width)-float64(width-1)/2)*cell, (float64(i/width)-float64(height-1)/2)*cell))
	}
	return terrain.New(must(terrain.NewGrid(width, height, values)), cell, 1)
}

func flatTerrain(size int, cell float64) *terrain.Terrain {
	return terrainOf(size, size, cell, func(_, _ float64) float64 { return 0 })
}

// cliffTerrain steps up by 1,000 m within one cell, along a winding line.
func cliffTerrain() *terrain.Terrain {
	return terrainOf(150, 131, 30, func(x, z float64) float64 {
		if x > 400*math.Sin(z/500) {
			return 1000
		}
		return 0
	})
}

// noisyTerrain is hills with random jitter on every sample. Its size is not a power of two.
func noisyTerrain() *terrain.Terrain {
	random := rand.New(rand.NewPCG(1, 2))
	return terrainOf(203, 174, 10, func(x, z float64) float64 {
		return 90*math.Sin(x/170)*math.Cos(z/230+1) + 20*math.Sin(x/41+z/57) + 4*random.NormFloat64()
	})
}

// pyrenees opens a real elevation model, whose heights are in feet. It skips the test if the file is missing.
func pyrenees(t testing.TB) *terrain.Terrain {
	return must(elevation.Open(t.Context(), realdata.Path(t, "heightmaps/pyrenees.png"), elevation.Options{CellSize: [2]float64{30, 30}, HeightScale: 0.3048})).Terrain
}

const mountainPeriod = 2048 // samples

var mountains = sync.OnceValue(func() []float32 { return generate.Mountains(mountainPeriod/2 + 1) })

// mountainHeight is a height function in metres, for cells of 10 m: mirrored copies of the built-in mountains.
func mountainHeight(column, row float64) float64 {
	mirrored := func(at float64) int {
		return int(mountainPeriod/2 - math.Abs(math.Mod(at, mountainPeriod)-mountainPeriod/2))
	}
	return float64(mountains()[mirrored(row)*(mountainPeriod/2+1)+mirrored(column)])
}

// mountainTerrain returns a square of those mountains, with some samples along a side.
func mountainTerrain(side int) *terrain.Terrain {
	centre := float64(side-1) / 2
	return terrainOf(side, side, 10, func(x, z float64) float64 { return mountainHeight(math.Round(x/10+centre), math.Round(z/10+centre)) })
}

// roughTerrains are the terrains that are most likely to show cracks and culling errors.
var roughTerrains = map[string]func(testing.TB) *terrain.Terrain{
	"cliff":    func(testing.TB) *terrain.Terrain { return cliffTerrain() },
	"noise":    func(testing.TB) *terrain.Terrain { return noisyTerrain() },
	"pyrenees": pyrenees,
}

func bilinear(ground *terrain.Terrain) *terrain.Terrain {
	ground.Interpolation = terrain.Bilinear
	return ground
}

// ridgeHeight is a height function in metres, for cells of 10 m. It has ridges at every scale down to a single sample.
func ridgeHeight(column, row float64) float64 {
	height := 0.0
	for size := 512.0; size > 2; size /= 2.6 {
		wave := func(t float64) float64 { t /= size; return math.Abs(t - math.Floor(t) - 0.5) }
		height += 4 * size * wave(column) * (0.3 + 2*wave(row))
		column, row = 0.8*column+0.6*row+37, 0.8*row-0.6*column
	}
	return height
}

// ridgeRaster is large enough that four of its levels are paged in on demand.
func ridgeRaster() *rastertest.Raster { return rastertest.New(8300, 2500, ridgeHeight, 2, 4, 8, 16) }

// pagedOf returns a terrain with cells of 10 m that reads its heights from a raster, page by page.
func pagedOf(raster terrain.Raster) *terrain.Terrain {
	return terrain.New(must(terrain.OpenGrid(context.Background(), raster)), 10, 1)
}
