package gpumaterial

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp/material"
)

func grey(width, height int, at func(x, y int) int) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = byte(at(i%width, i/width))
	}
	return img
}

func TestCutoutsKeepTheirCoverageAtEveryDistance(t *testing.T) {
	const side, samples = 256, 8000
	blades := &material.Set{Opacity: grey(side, side, func(x, y int) int { return 255 * (1 - min((x+y/7)%19/5, 1)) })}
	ramp := &material.Set{Opacity: grey(side, side, func(x, _ int) int { return min(2*x, 511-2*x) })} // up and down, so that it repeats
	even := &material.Set{Opacity: grey(side, side, func(_, _ int) int { return 153 })}
	cases := []struct {
		set                   *material.Set
		cutoff, opacity, want float64
	}{
		{blades, 0.5, 1, 5.0 / 19}, {blades, 0.5, 0.4, 0}, {blades, 0, 1, 1}, {ramp, 0.1, 1, 0.9}, {ramp, 0.3, 0.5, 0.4},
		{even, 0.55, 1, 1}, {even, 0.65, 1, 0}, {nil, 0.5, 0.6, 1}, {nil, 0.5, 0.4, 0},
	}
	widths := []float32{0, 1.5 / side, 4.0 / side, 1.0 / 16, 1, 50}
	random := rand.New(rand.NewPCG(1, 1))
	var materials []material.Material
	var inputs [][4]float32
	for i, c := range cases {
		m := material.New(c.set)
		m.Alpha = material.Alpha{Mode: material.AlphaCutout, Cutoff: c.cutoff, Opacity: c.opacity}
		materials = append(materials, m)
		for j := range samples * len(widths) {
			inputs = append(inputs, [4]float32{random.Float32(), random.Float32(), widths[j/samples], float32(i) + 0.999*random.Float32()})
		}
	}
	results := probe(t, tableOf(t, Options{}, materials...), `vec4f(f32(cutout_covers_uv(u32(in.w), in.xy, in.z, 1.0, fract(in.w))),
		f32(cutout_covers(u32(in.w), TextureFootprint(SPACE_UV, Footprint(in.xxy, in.xxy, vec3f(0.0, 1.0, 0.0),
			vec3f(in.z, 0.0, 0.0), vec3f(0.0, 0.0, in.z)), vec3f(1.0)), in.z, 1.0, fract(in.w))), 0.0, 0.0)`, inputs)
	for run := range len(results) / samples {
		var plain, general float64
		for _, r := range results[run*samples:][:samples] {
			plain, general = plain+float64(r[0])/samples, general+float64(r[1])/samples
		}
		if want := cases[run/len(widths)].want; math.Abs(plain-want) > 0.02 || math.Abs(general-want) > 0.02 {
			t.Errorf("case %d, a filter of %g: the two tests cover %.3f and %.3f, not %.3f", run/len(widths), widths[run%len(widths)], plain, general, want)
		}
	}
}

func TestOnlyOneSampleAtTheUVsIsAPlainCutout(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 1, 1))
	leaf := material.New(&material.Set{Opacity: img})
	if !IsPlainCutout(&leaf) {
		t.Error("a leaf is not plain")
	}
	for name, change := range map[string]func(*material.Material){
		"blending":   func(m *material.Material) { m.Alpha.Mode = material.AlphaBlend },
		"projection": func(m *material.Material) { m.Mapping = material.MappingBiplanar },
		"hex tiling": func(m *material.Material) { m.Hex.Enabled = true },
		"a top":      func(m *material.Material) { m.Top = m.Textures },
		"a function": func(m *material.Material) { m.Surface = &material.SurfaceFunction{} },
		"parallax":   func(m *material.Material) { m.Textures = &material.Set{Opacity: img, Height: img} },
	} {
		m := leaf
		change(&m)
		if IsPlainCutout(&m) {
			t.Errorf("a leaf with %s is plain", name)
		}
	}
}
