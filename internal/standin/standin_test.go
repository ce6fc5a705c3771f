package standin

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/material"
)

func meanColor(img image.Image) (mean [3]float64) {
	pix := img.(*image.NRGBA).Pix
	for i := 0; i < len(pix); i += 4 * 7 { // every seventh texel
		for c := range mean {
			mean[c] += srgb.Decode(float64(pix[i+c])/255) / math.Ceil(float64(len(pix))/(4*7))
		}
	}
	return mean
}

func TestStandInsMatchTheMaterials(t *testing.T) {
	for name, pair := range map[string][2]func() material.Material{
		"rock": {Rock, material.Rock}, "stones": {Stones, material.Stones}, "grass": {Grass, material.Grass}, "snow": {Snow, material.Snow},
	} {
		got, want := pair[0](), pair[1]()
		gotMean, wantMean := meanColor(got.Textures.Albedo), meanColor(want.Textures.Albedo)
		for c := range gotMean {
			if math.Abs(gotMean[c]/wantMean[c]-1) > 0.03 {
				t.Errorf("%s has the colour %.3f, want %.3f", name, gotMean, wantMean)
				break
			}
		}
		got.Textures, want.Textures = nil, nil
		if got != want {
			t.Errorf("%s has the settings %+v, want %+v", name, got, want)
		}
	}
}
