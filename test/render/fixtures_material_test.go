package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

// heightImage returns a square 16-bit image of a function. The arguments u and v, and the result, run from 0 to 1.
func heightImage(size int, heightAt func(u, v float64) float64) *image.Gray16 {
	img := image.NewGray16(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			img.SetGray16(x, y, color.Gray16{Y: uint16(65535*heightAt((float64(x)+0.5)/float64(size), (float64(y)+0.5)/float64(size)) + 0.5)})
		}
	}
	return img
}

// colorImage returns a square RGBA image of a function. The arguments u and v, and each channel, run from 0 to 1.
func colorImage(size int, paint func(u, v float64) [4]float64) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		c := paint((float64(i%size)+0.5)/float64(size), (float64(i/size)+0.5)/float64(size))
		img.SetNRGBA(i%size, i/size, color.NRGBA{uint8(255*c[0] + 0.5), uint8(255*c[1] + 0.5), uint8(255*c[2] + 0.5), uint8(255*c[3] + 0.5)})
	}
	return img
}

// solid returns an opaque image of one texel.
func solid(r, g, b uint8) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, color.NRGBA{r, g, b, 255})
	return img
}

// tiltedNormalMap returns a uniform normal map that leans toward the right and the top of the image.
func tiltedNormalMap(right, up float64) image.Image {
	return solid(uint8(128.5+127*right), uint8(128.5+127*up), 255)
}

func matte() material.Material {
	m := material.New(nil)
	m.Roughness = 1
	return m
}

// emissive returns a black material that emits a colour. It is alpha-blended if its opacity is under 1.
func emissive(color scarp.Vec3, opacity float64) material.Material {
	m := material.New(nil)
	m.Color, m.Emission = [3]float64{}, [3]float64{color.X, color.Y, color.Z}
	if opacity < 1 {
		m.Alpha.Mode, m.Alpha.Opacity = material.AlphaBlend, opacity
	}
	return m
}

// grayRocksSet caches the decoded images of grayRocks.
var grayRocksSet *material.Set

// grayRocks returns a material of a real, scanned texture set. It skips the test if the files are missing.
func grayRocks(t testing.TB) material.Material {
	if path := realdata.Path(t, "materials/gray_rocks"); grayRocksSet == nil {
		grayRocksSet = must(material.Open(path))
	}
	return material.New(grayRocksSet)
}

// cobbles returns a material of rounded bumps with sharp creases between them, and no symmetry.
// The tile size and the relief are in metres.
func cobbles(tile, relief float64) material.Material {
	m := material.New(&material.Set{Height: heightImage(128, func(u, v float64) float64 {
		return math.Abs(math.Sin(math.Pi*(3*u+v))*math.Sin(math.Pi*(4*v+0.3*math.Sin(2*math.Pi*u)))) * (0.75 + 0.25*math.Sin(2*math.Pi*(u+2*v)))
	})})
	m.TileSize, m.Relief = tile, relief
	return m
}

// waves returns a material whose height map is (1 + sin(2 pi u) * cos(2 pi v)) / 2.
func waves() material.Material {
	m := material.New(&material.Set{Height: heightImage(256, func(u, v float64) float64 { return (1 + math.Sin(2*math.Pi*u)*math.Cos(2*math.Pi*v)) / 2 })})
	m.TileSize, m.Relief, m.Variation = 1, 0.2, 0
	return m
}

// wavesAt returns the exact height in metres and the normal of waves, on a level plane with one repeat to the metre.
func wavesAt(u, v float64) (height float64, normal scarp.Vec3) {
	sinU, cosU := math.Sincos(2 * math.Pi * u)
	sinV, cosV := math.Sincos(2 * math.Pi * v)
	return 0.1 * sinU * cosV, v3(-0.2*math.Pi*cosU*cosV, 1, 0.2*math.Pi*sinU*sinV).Unit()
}

// obstacles returns one texel of a height map that is hard to ray-march: it has rounded bumps, vertical steps and
// spikes one texel wide.
func obstacles(x, y, width, height int) float64 {
	u, v := (float64(x)+0.5)/float64(width), (float64(y)+0.5)/float64(height)
	switch {
	case (x*7+y*13)%211 == 0:
		return 1
	case math.Mod(4*u+0.1, 1) < 0.2 && math.Mod(3*v, 1) < 0.4:
		return 0.8
	}
	return 0.7 * math.Abs(math.Sin(math.Pi*(7*u+2*v))*math.Sin(math.Pi*(9*v+0.3*math.Sin(2*math.Pi*u))))
}

func obstacleMap(size int) image.Image {
	return heightImage(size, func(u, v float64) float64 { return obstacles(int(u*float64(size)), int(v*float64(size)), size, size) })
}

// parallaxOnly returns a material with 0.1 m of relief and no displacement. On [floorScene] it repeats once a metre.
func parallaxOnly(heights image.Image, mode material.ParallaxMode) material.Material {
	m := material.New(&material.Set{Height: heights})
	m.TileSize, m.Relief, m.Displace, m.Variation, m.Parallax.Mode, m.UV.Scale = 1, 0.1, false, 0, mode, [2]float64{40, 40}
	return m
}

// triplanarMaterial returns a triplanar material with one repeat to the metre, and no relief.
func triplanarMaterial(set *material.Set) material.Material {
	m := material.New(set)
	m.Mapping, m.TileSize, m.Relief, m.Variation = material.MappingTriplanar, 1, 0, 0
	return m
}

// allFeaturesMaterial uses the optional shader features: exact parallax, hex tiling and a normal scale.
// Tests of those features add it to their scenes, so that they share one compiled shader.
func allFeaturesMaterial() material.Material {
	m := parallaxOnly(obstacleMap(16), material.ParallaxExact)
	m.Hex.Enabled, m.NormalScale = true, 2
	return m
}

func withoutParallax(m material.Material) terrain.Layer {
	m.Parallax.Mode = material.ParallaxOff
	return terrain.Layer{Material: m}
}

// twoLayers returns layers that meet halfway up a terrain, and differ in tile size, relief and midlevel.
func twoLayers(ground *terrain.Terrain) []terrain.Layer {
	low, high := ground.Altitudes()
	upper := cobbles(7, 0.6)
	upper.Midlevel, upper.Color = 0.2, [3]float64{1, 0.2, 0.2}
	return []terrain.Layer{{Material: cobbles(3, 0.15)}, {Material: upper, Altitude: [2]float64{(low + high) / 2, 1e9}}}
}
