//go:build !js

package main

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/examples/internal/exampletest"
)

func TestHillHidesPartOfTheGem(t *testing.T) {
	const width, height = 128, 72
	picture := exampletest.Picture(t, run, width, height)
	scene, err := newHill()
	if err != nil {
		t.Fatal(err)
	}
	// firstHit marches the ray through a point of the picture. The camera looks along -Z.
	firstHit := func(px, py float64) (gem, ground float64) {
		pixel := 2 * math.Tan(camera.FOV*math.Pi/360) / height
		ray := scarp.Vec3{X: (px - width/2) * pixel, Y: (height/2 - py) * pixel, Z: -1}
		gem, ground = math.Inf(1), math.Inf(1)
		for ahead := 60.0; ahead > 15; ahead -= 0.25 {
			p := camera.Eye.Add(ray.Scale(ahead))
			if d := p.Sub(gemCentre); math.Abs(d.X)+math.Abs(d.Y)+math.Abs(d.Z) < gemRadius {
				gem = ahead
			}
			if p.Y < scene.Terrain.HeightAt(p.X, p.Z) {
				ground = ahead
			}
		}
		return gem, ground
	}

	var shown, hidden int
	for y := height / 4; y < height*3/4; y++ {
		for x := width / 4; x < width*3/4; x++ {
			var inFront, behind int // counts of four rays, each a pixel from the centre diagonally
			for _, offset := range [][2]float64{{-0.5, -0.5}, {1.5, -0.5}, {-0.5, 1.5}, {1.5, 1.5}} {
				if gem, ground := firstHit(float64(x)+offset[0], float64(y)+offset[1]); gem < ground {
					inFront++
				} else if !math.IsInf(gem, 1) {
					behind++
				}
			}
			c := picture.RGBAAt(x, y)
			if red := c.R > 80 && c.G == 0; (inFront == 4 && !red) || (behind == 4 && red) {
				t.Fatalf("pixel %d,%d is %v, with the gem in front for %d of 4 rays", x, y, c, inFront)
			}
			shown, hidden = shown+inFront/4, hidden+behind/4
		}
	}
	if min(shown, hidden) < 50 {
		t.Errorf("%d pixels of the gem show and %d are hidden", shown, hidden)
	}
	if sky := picture.RGBAAt(width-1, 0); sky.B <= sky.R || sky.B < 100 {
		t.Errorf("the sky is %v", sky)
	}
}
