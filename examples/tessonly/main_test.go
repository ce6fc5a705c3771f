//go:build !js

package main

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/examples/internal/exampletest"
)

const width, height = 160, 90

// hitsWaves marches the ray through a point of the picture, and reports whether it hits the surface.
func hitsWaves(px, py float64) bool {
	pixel := 2 * math.Tan(fov*math.Pi/360) / height
	right, up := (px-width/2)*pixel, (height/2-py)*pixel
	sin, cos := math.Sincos(math.Atan2(forward[1], -forward[2]))
	for ahead := 0.0; ; ahead += 0.1 {
		x, y, z := float64(eye[0])+right*ahead, float64(eye[1])+(sin+up*cos)*ahead, float64(eye[2])-(cos-up*sin)*ahead
		if max(math.Abs(x), math.Abs(z)) > side/2 {
			return false
		}
		if y < amplitude && y < amplitude*math.Sin(x*wavenumber)*math.Cos(z*wavenumber) {
			return true
		}
	}
}

func TestWavesHaveTheirOutlineAndNoHole(t *testing.T) {
	picture := exampletest.Picture(t, run, width, height)
	checked := map[bool]int{}
	for i := range width * height {
		x, y := float64(i%width)+0.5, float64(i/width)+0.5
		want := hitsWaves(x, y)
		if hitsWaves(x, y-1) != want || hitsWaves(x, y+1) != want || hitsWaves(x-1, y) != want || hitsWaves(x+1, y) != want {
			continue
		}
		checked[want]++
		if drawn := picture.RGBAAt(i%width, i/width).R > 0; drawn != want {
			t.Fatalf("at %g,%g drawn is %t, want %t", x, y, drawn, want)
		}
	}
	if min(checked[true], checked[false]) < width*height/5 {
		t.Errorf("%d pixels of waves and %d of background were checked", checked[true], checked[false])
	}
}
