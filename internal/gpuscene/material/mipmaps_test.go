package gpumaterial

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/material"
)

func TestMaxMipmapBoundsTheSurfaceAtAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []image.Point{{1, 1}, {16, 16}, {37, 10}, {5, 23}} {
		heights := plane.New(size.X, size.Y)
		for i := range heights.Values {
			heights.Values[i] = 0.5 + 0.5*random.Float32()*random.Float32()*random.Float32()
		}
		for level, mip := range maxMipmap(heights) {
			width, height := max(size.X>>level, 1), max(size.Y>>level, 1)
			for range 2000 {
				u, v := random.Float64(), random.Float64()
				here := heights.At(u+0.5/float64(size.X), v+0.5/float64(size.Y))
				// Positive half floats sort as their bits do.
				if peak := binary.LittleEndian.Uint16(mip[4*(int(v*float64(height))*width+int(u*float64(width))):]); peak < half.From(float32(here-0.5)) {
					t.Fatalf("%v, level %d: the surface at %.3f,%.3f is above the maximum", size, level, u, v)
				}
			}
		}
	}
}

func TestHeightsKeepTheirOwnSize(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{701, 450}: {701, 450}, {100, 2}: {100, 98}, {9000, 5000}: {8192, 5000}} {
		required, _ := requirementsOf([]material.Material{material.New(&material.Set{Height: &image.Gray{Rect: image.Rectangle{Max: size}}})}, 0)
		if got := required.heightSizes[0]; got != want || len(required.layers) > 0 {
			t.Errorf("heights of %v are stored at %v, with %d layers of other maps", size, got, len(required.layers))
		}
	}
}

func TestMipsAreInLinearLightAndWeightedByAlpha(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	img.SetNRGBA(0, 0, color.NRGBA{0, 255, 0, 255})
	img.SetNRGBA(1, 0, color.NRGBA{255, 0, 0, 0})
	for alphaWeighted, want := range map[bool][3]byte{false: {188, 188, 0}, true: {3, 255, 0}} {
		mips, _ := layer{set: &material.Set{Albedo: img}}.mips(image.Pt(2, 2), alphaWeighted)
		if got := mips[1]; [3]byte(got) != want {
			t.Errorf("alpha-weighted %t: the last mip is %v, not %v", alphaWeighted, got, want)
		}
	}
}
