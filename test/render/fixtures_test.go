package render_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/elevation"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func v3(x, y, z float64) scarp.Vec3 { return scarp.Vec3{X: x, Y: y, Z: z} }

func vecOf(p [3]float32) scarp.Vec3 { return v3(float64(p[0]), float64(p[1]), float64(p[2])) }

func isSky(p [3]float32) bool { return math.IsNaN(float64(p[0])) }

func newRenderer(t testing.TB) *scarp.Renderer {
	r := must(scarp.NewRenderer(gputest.Device(t)))
	t.Cleanup(r.Release)
	t.Cleanup(releaseSpareTessellator)
	return r
}

// sceneOf makes a scene of a terrain that wears some layers, or is bare.
func sceneOf(ground *terrain.Terrain, layers ...terrain.Layer) *scarp.Scene {
	if ground.Layers = layers; len(layers) == 0 {
		ground.Layers = []terrain.Layer{{Material: material.New(nil)}}
	}
	return must(scarp.NewScene(ground))
}

// terrainOf samples a function of x and z, in metres.
func terrainOf(width, height int, cell float64, heightAt func(x, z float64) float64) *terrain.Terrain {
	values := make([]float32, width*height)
	for i := range values {
		values[i] = float32(heightAt((float64(i%width)-float64(width-1)/2)*cell, (float64(i/width)-float64(height-1)/2)*cell))
	}
	return terrain.New(must(terrain.NewGrid(width, height, values)), cell, 1)
}

func flat(size int, cell float64) *terrain.Terrain {
	return terrainOf(size, size, cell, func(_, _ float64) float64 { return 0 })
}

// cliff steps up by 1,000 m within one cell, along a winding line.
func cliff() *terrain.Terrain {
	return terrainOf(150, 131, 30, func(x, z float64) float64 {
		if x > 400*math.Sin(z/500) {
			return 1000
		}
		return 0
	})
}

// noise is hills with random jitter on every sample, at a size that is no power of two.
func noise() *terrain.Terrain {
	random := rand.New(rand.NewPCG(1, 2))
	return terrainOf(203, 174, 10, func(x, z float64) float64 {
		return 90*math.Sin(x/170)*math.Cos(z/230+1) + 20*math.Sin(x/41+z/57) + 4*random.NormFloat64()
	})
}

func pyrenees(t testing.TB) *terrain.Terrain {
	return must(elevation.Open(t.Context(), realdata.Path(t, "heightmaps/pyrenees.png"), elevation.Options{CellSize: [2]float64{30, 30}, HeightScale: 0.3048})).Terrain
}

var grayRocksSet *material.Set

func grayRocks(t testing.TB) material.Material {
	if path := realdata.Path(t, "materials/gray_rocks"); grayRocksSet == nil {
		grayRocksSet = must(material.Open(path))
	}
	return material.New(grayRocksSet)
}

// heightImage samples a function of u and v, which run from 0 to 1.
func heightImage(size int, heightAt func(u, v float64) float64) *image.Gray16 {
	img := image.NewGray16(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			img.SetGray16(x, y, color.Gray16{Y: uint16(65535*heightAt((float64(x)+0.5)/float64(size), (float64(y)+0.5)/float64(size)) + 0.5)})
		}
	}
	return img
}

func solid(r, g, b uint8) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, color.NRGBA{r, g, b, 255})
	return img
}

// cobbles is a material of rounded bumps with sharp creases between them, and no symmetry.
func cobbles(tile, relief float64) material.Material {
	m := material.New(&material.Set{Height: heightImage(128, func(u, v float64) float64 {
		return math.Abs(math.Sin(math.Pi*(3*u+v))*math.Sin(math.Pi*(4*v+0.3*math.Sin(2*math.Pi*u)))) * (0.75 + 0.25*math.Sin(2*math.Pi*(u+2*v)))
	})})
	m.TileSize, m.Relief = tile, relief
	return m
}

// twoMaterials meet halfway up a terrain, and differ in tiling, relief and midlevel.
func twoMaterials(ground *terrain.Terrain) []terrain.Layer {
	low, high := ground.Altitudes()
	upper := cobbles(7, 0.6)
	upper.Midlevel, upper.Color = 0.2, [3]float64{1, 0.2, 0.2}
	return []terrain.Layer{{Material: cobbles(3, 0.15)}, {Material: upper, Altitude: [2]float64{(low + high) / 2, 1e9}}}
}

// standing returns a camera some height above the ground, with a bearing and a dip in degrees.
func standing(ground *terrain.Terrain, x, z, height, bearing, dip float64) scarp.Camera {
	eye := v3(x, ground.HeightAt(x, z)+height, z)
	bearing, dip = bearing*math.Pi/180, dip*math.Pi/180
	ahead := v3(math.Sin(bearing)*math.Cos(dip), -math.Sin(dip), -math.Cos(bearing)*math.Cos(dip))
	return scarp.Camera{Eye: eye, Target: eye.Add(ahead.Scale(100)), FOV: 50}
}

// randomCamera stands anywhere over the terrain, from 2 m up to a third of its width.
func randomCamera(random *rand.Rand, ground *terrain.Terrain) scarp.Camera {
	width, depth := ground.Extent()
	height := 2 * math.Pow(width/6, random.Float64())
	x, z := (random.Float64()-0.5)*0.8*width, (random.Float64()-0.5)*0.8*depth
	// Clear of the ground beside it too, or on a cliff it would be inside the relief.
	beside := max(ground.HeightAt(x-1, z), ground.HeightAt(x+1, z), ground.HeightAt(x, z-1), ground.HeightAt(x, z+1))
	return standing(ground, x, z, height+max(beside-ground.HeightAt(x, z)-1, 0), 360*random.Float64(), 70*random.Float64())
}

func percentile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}

// rayThrough returns the unit ray through a pixel's centre.
func rayThrough(c scarp.Camera, width, height int, x, y float64) scarp.Vec3 {
	ahead := c.Target.Sub(c.Eye).Unit()
	right := ahead.Cross(v3(0, 1, 0)).Unit()
	pixel := pixelAngle(c, height)
	return ahead.Add(right.Scale((x + 0.5 - float64(width)/2) * pixel)).Sub(right.Cross(ahead).Scale((y + 0.5 - float64(height)/2) * pixel)).Unit()
}

func pixelAngle(c scarp.Camera, height int) float64 {
	return 2 * math.Tan(c.FOV*math.Pi/360) / float64(height)
}
