package gpumaterial

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/material"
)

// trilinear filters an image on the CPU.
func trilinear(img image.Image) func(u, v, mip float64) float64 {
	mips := plane.Of(img, plane.Red)
	for last := mips[0]; last.Width*last.Height > 1; mips = append(mips, last) {
		last = last.Resized(max(last.Width/2, 1), max(last.Height/2, 1))
	}
	return func(u, v, mip float64) float64 {
		whole, share := math.Modf(mip)
		return (1-share)*mips[min(int(whole), len(mips)-1)].At(u, v) + share*mips[min(int(whole)+1, len(mips)-1)].At(u, v)
	}
}

func TestEveryMapIsSampledAtItsOwnSize(t *testing.T) {
	odd := []image.Point{{1, 1}, {2, 2}, {4, 4}, {32, 32}, {65, 65}, {37, 23}, {124, 90}, {300, 200}}
	for name, c := range map[string]struct {
		sizes     []image.Point
		wantWhole int
	}{
		"around whole layers": {append([]image.Point{{200, 150}, {200, 150}}, odd...), 2},
		"tightly":             {append(slices.Repeat([]image.Point{{8, 8}}, 2000), odd...), 0},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		var materials []material.Material
		var inputs [][4]float32
		for i, size := range c.sizes {
			noise := grey(size.X, size.Y, func(_, _ int) int { return random.IntN(256) })
			m := material.New(&material.Set{Roughness: noise, Height: noise})
			m.Parallax.Mode = material.ParallaxExact
			materials = append(materials, m)
			for range min(size.X*size.Y/8+4, 3000) {
				mip := max(10*random.Float32()*random.Float32()-1, 0)
				inputs = append(inputs, [4]float32{4*random.Float32() - 2, 4*random.Float32() - 2, mip, float32(i)})
			}
		}
		table := tableOf(t, Options{OnTerrain: 1}, materials...)
		if whole := len(c.sizes) - len(table.colors.Value().packed); whole != c.wantWhole {
			t.Errorf("%s: %d maps have whole layers, not %d", name, whole, c.wantWhole)
		}
		const layer, cells = "material_at(u32(in.w)).layers.x", "max(floor(height_size(material_at(u32(in.w)).layers.x) / 4.0), vec2f(1.0))"
		results := probe(t, table, "vec4f(sample_layer("+layer+", in.xy, in.z)[1].a, sample_height("+layer+", in.xy, in.z), color_size("+layer+").x, "+
			"max_height_at("+layer+", floor(fract(in.xy - 0.5 / height_size("+layer+")) * "+cells+"), "+cells+", 2u))", inputs)
		var oracle func(u, v, mip float64) float64
		for i, in := range inputs {
			index := int(in[3])
			if i == 0 || in[3] != inputs[i-1][3] {
				oracle = trilinear(materials[index].Textures.Height)
			}
			got, want := results[i], oracle(float64(in[0]), float64(in[1]), float64(in[2]))
			if math.Abs(float64(got[0])-want) > 0.015 || math.Abs(float64(got[1])-want) > 0.01 || int(got[2]) != c.sizes[index].X {
				t.Fatalf("%s: the map of %v at %v has the roughness, height and width %v, not %.3f", name, c.sizes[index], in[:3], got[:3], want)
			}
			if height := oracle(float64(in[0]), float64(in[1]), 0); float64(got[3]) < height-1e-3 || got[3] > 1.01 {
				t.Fatalf("%s: the map of %v at %v has a height of %.3f and a maximum of %.3f", name, c.sizes[index], in[:2], height, got[3])
			}
		}
	}
}

func TestPackingTakesLittleMoreThanTheMaps(t *testing.T) {
	square := func(side, count int) []image.Point { return slices.Repeat([]image.Point{{side, side}}, count) }
	for name, c := range map[string]struct {
		sizes           []image.Point
		favoured, whole int
		growth          float64
	}{
		"one size":                 {slices.Repeat([]image.Point{{700, 300}}, 5), 0, 5, 1},
		"one large among tiny":     {append(square(4, 40), square(4096, 1)...), 0, 0, 1.2},
		"terrain and large plants": {slices.Concat(square(512, 4), square(1024, 6), square(256, 4)), 4, 4, 1.5},
		"thousands":                {square(128, 5000), 0, 0, 1.4},
		"several layers":           {append(square(8192, 1), square(3000, 3)...), 0, 0, 1.2},
	} {
		p, own := pack(c.sizes, c.favoured, 128<<20), 0.0
		for _, size := range c.sizes {
			own += float64(area(size)) * 4 / 3
		}
		if growth, whole := float64(p.texels())/own, len(c.sizes)-len(p.packed); growth > c.growth || whole != c.whole || p.layers > wholeLayers || max(p.size.X, p.size.Y) > 8192 {
			t.Errorf("%s: %d layers of %v, %d of them whole, take %.2f times the maps' texels", name, p.layers, p.size, whole, growth)
		}
	}
}
