package main

import (
	"testing"

	"github.com/scarp3d/scarp/examples/internal/exampletest"
)

func TestSkyIsAboveGreenGround(t *testing.T) {
	const width, height = 96, 54
	picture := exampletest.Picture(t, run, width, height)
	var blue, green int
	for x := range width {
		if c := picture.RGBAAt(x, 0); c.B > c.G && c.G > c.R {
			blue++
		}
		if c := picture.RGBAAt(x, height-1); c.G > c.B && c.G >= c.R {
			green++
		}
	}
	if blue < width*9/10 || green < width/4 {
		t.Errorf("of %d pixels, %d in the top row are blue and %d in the bottom row green", width, blue, green)
	}
}
