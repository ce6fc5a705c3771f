package render_test

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// cards returns one mesh of unit squares in a grid, each with its own material and the whole of its maps.
func cards(side int) *mesh.Mesh {
	m := &mesh.Mesh{HasUV: true}
	for i := range side * side {
		first := uint32(len(m.Vertices))
		for _, uv := range [][2]float32{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: [3]float32{float32(i%side) + uv[0], 0, float32(i/side) + uv[1]}, Normal: [3]float32{0, 1, 0}, UV: uv})
		}
		m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{first, first + 1, first + 2, first + 3}, Sides: 4, Material: i})
	}
	return m
}

// stripes returns an image whose columns are black and white in turn.
func stripes(width, height int) image.Image {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = byte(i % 2 * 255)
	}
	return img
}

func TestThousandsOfMaterialsKeepTheirOwnTextures(t *testing.T) {
	const side, texels = 64, 3000
	materials := make([]material.Material, side*side)
	for i := range materials {
		materials[i] = material.New(&material.Set{Albedo: solid(255, 255*uint8(i%2), 255)})
		materials[i].Color = [3]float64{float64(i%side) / side, 1, float64(i/side) / side}
	}
	materials[0] = material.New(&material.Set{Albedo: stripes(texels, 500)})
	materials[side*side-1] = material.New(&material.Set{Albedo: stripes(texels, 500)})
	scene, r := objectScene(objectOf(cards(side), materials...)), newRenderer(t)
	over := func(x, z, span float64) scarp.Camera {
		return scarp.Camera{Eye: v3(x, span, z), Target: v3(x, 0, z), FOV: 2 * math.Atan(0.5) * 180 / math.Pi}
	}
	scene.Camera = over(side/2, side/2, side)
	for i, p := range must(r.Floats(scene, scarp.Albedo, side, side)).Pixels[:side*side-1] {
		if want := v3(float64(i%side)/side, float64(i%2), float64(i/side)/side); i > 0 && !near(vecOf(p), want, 0.003) {
			t.Fatalf("card %d is %.3f, not %.3f", i, p, want)
		}
	}

	// Each large texture takes 17 MiB, so in 28 only the one near the eye has its first mip.
	var first []byte
	for i, c := range []struct {
		mib int
		at  float64
	}{{0, 0.5}, {28, 0.5}, {28, side - 0.5}, {28, 0.5}} {
		scene.Render.TextureMB, scene.Camera = c.mib, over(c.at, c.at, 16.0/texels)
		picture := must(r.Floats(scene, scarp.Albedo, 16, 16))
		if a, b := picture.At(8, 8)[0], picture.At(9, 8)[0]; !(b-a > 0.9) {
			t.Errorf("view %d: stripes one texel wide are %.2f and %.2f", i, a, b)
		}
		if now := gpu.Bytes(picture.Pixels); i == 1 {
			first = now
		} else if i == 3 && !bytes.Equal(now, first) {
			t.Error("a still depends on the view before it")
		}
	}
	scene.Render.TextureMB = 8
	if p := must(r.Floats(scene, scarp.Albedo, 16, 16)).At(8, 8); !near(vecOf(p), v3(0.5, 0.5, 0.5), 0.02) {
		t.Errorf("with too little memory the stripes are %.2f, not their mean", p)
	}
}
