package generate

import (
	"image"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"
)

const testSize = 256

var materials = []struct {
	name   string
	make   func(size int) Maps
	albedo interval // bounds on the mean linear green
}{
	{"Rock", Rock, interval{0.15, 0.3}},
	{"Stones", Stones, interval{0.15, 0.3}},
	{"Grass", Grass, interval{0.08, 0.15}},
	{"Snow", Snow, interval{0.8, 0.9}},
}

// channel reads one channel of an image into 0..1.
func channel(img image.Image, which int) tile {
	t := newTile(img.Bounds().Dx())
	for i := range t.values {
		r, g, b, _ := img.At(t.coordinates(i)).RGBA()
		t.values[i] = float32([]uint32{r, g, b}[which]) / math.MaxUint16
	}
	return t
}

func mean(values []float32) float32 {
	var sum float64
	for _, v := range values {
		sum += float64(v)
	}
	return float32(sum / float64(len(values)))
}

func correlation(a, b []float32) float32 {
	meanA, meanB := mean(a), mean(b)
	var ab, aa, bb float32
	for i := range a {
		x, y := a[i]-meanA, b[i]-meanB
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / sqrt(aa*bb)
}

func withProcessors[T any](count int, f func() T) T {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(count))
	return f()
}

func TestMaterialsTile(t *testing.T) {
	for _, material := range materials {
		m := material.make(testSize)
		for name, img := range map[string]image.Image{
			"albedo": m.Albedo, "normal": m.Normal, "height": m.Height, "occlusion": m.Occlusion, "roughness": m.Roughness,
		} {
			c := channel(img, 1)
			across, down := make([]float32, c.size), make([]float32, c.size)
			for i, v := range c.values {
				x, y := c.coordinates(i)
				across[x] += abs(v - c.at(x-1, y))
				down[y] += abs(v - c.at(x, y-1))
			}
			for _, steps := range [][]float32{across, down} {
				if inner := slices.Max(steps[1:]); steps[0] > 1.1*inner {
					t.Errorf("%s %s steps by %g at the seam, and at most %g inside", material.name, name, steps[0], inner)
				}
			}
		}
	}
}

func TestMaterialsAreDeterministic(t *testing.T) {
	for _, material := range materials {
		build := func() Maps { return material.make(testSize) }
		if !reflect.DeepEqual(withProcessors(1, build), withProcessors(5, build)) {
			t.Errorf("%s depends on the number of processors", material.name)
		}
	}
}

func TestNormalsHoldTheSlopeOfTheHeight(t *testing.T) {
	for _, material := range materials {
		m := material.make(testSize)
		h := channel(m.Height, 0)
		right, up, out := channel(m.Normal, 0), channel(m.Normal, 1), channel(m.Normal, 2)
		perStep := float32(m.Relief / (2 * m.TileSize / testSize))
		for name, axis := range map[string]struct {
			normal tile
			dx, dy int
		}{"red": {right, 1, 0}, "green": {up, 0, -1}} {
			// Grain is unrelated to the height, so it drops out of the regression.
			var both, squared float32
			for i := range h.values {
				x, y := h.coordinates(i)
				slope := (h.at(x+axis.dx, y+axis.dy) - h.at(x-axis.dx, y-axis.dy)) * perStep
				both -= slope * (axis.normal.values[i] - 0.5) / (out.values[i] - 0.5)
				squared += slope * slope
			}
			if ratio := both / squared; abs(ratio-1) > 0.1 {
				t.Errorf("%s normals' %s has %g times the height's slope", material.name, name, ratio)
			}
		}
	}
}

func TestMaterialRanges(t *testing.T) {
	for _, material := range materials {
		m := material.make(testSize)
		if h := channel(m.Height, 0).values; slices.Min(h) != 0 || slices.Max(h) != 1 {
			t.Errorf("%s heights run from %g to %g", material.name, slices.Min(h), slices.Max(h))
		}
		green := channel(m.Albedo, 1)
		for i, v := range green.values {
			green.values[i] = float32(math.Pow(float64(v+0.055)/1.055, 2.4))
		}
		average := mean(green.values)
		if average < material.albedo.from || average > material.albedo.to {
			t.Errorf("%s mean albedo is %g, want %v", material.name, average, material.albedo)
		}
		for _, block := range green.resized(4).values {
			if abs(block/average-1) > 0.12 {
				t.Errorf("%s has a blotch of albedo %g against a mean of %g", material.name, block, average)
			}
		}
	}
}

func TestMaterialsKeepTheirFeaturesAtEverySize(t *testing.T) {
	const small = 64
	for _, material := range materials {
		coarse, fine := channel(material.make(small).Height, 0), channel(material.make(testSize).Height, 0)
		if c := correlation(coarse.values, fine.resized(small).values); c < 0.85 {
			t.Errorf("%s heights at two sizes correlate by only %g", material.name, c)
		}
		material.make(1) // the end of a mip chain must not panic
	}
}

func TestTextureSizeMustBeAPowerOfTwo(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("size 100 was accepted")
		}
	}()
	Snow(100)
}

func BenchmarkMaterials(b *testing.B) {
	for _, material := range materials {
		b.Run(material.name, func(b *testing.B) {
			for b.Loop() {
				material.make(1024)
			}
		})
	}
}
