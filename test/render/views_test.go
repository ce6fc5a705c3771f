package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
)

func TestViewsAgree(t *testing.T) {
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
	scene.Camera = cameraAbove(scene.Terrain, 0, 0, 150, 20, 15)
	const width, height = 64, 48
	pictures := map[scarp.View]*scarp.Floats{}
	for _, view := range scarp.Views() {
		pictures[view] = must(r.Floats(scene, view, width, height))
	}
	sky, lines, colours := 0, 0, map[[3]int]bool{}
	for i, p := range pictures[scarp.PositionRelative].Pixels {
		shaded := vecOf(pictures[scarp.Shaded].Pixels[i])
		if isSky(p) {
			sky++
			if !isSky(pictures[scarp.Position].Pixels[i]) || !(shaded.Z > shaded.X && shaded.X > 0) {
				t.Fatalf("sky pixel %d is %v", i, shaded)
			}
			continue
		}
		at, ray := vecOf(p), rayThrough(scene.Camera, width, height, float64(i%width), float64(i/width))
		ahead := at.Dot(scene.Camera.Target.Sub(scene.Camera.Eye).Unit())
		if !near(at.Unit(), ray, 1e-5) || !near(vecOf(pictures[scarp.Position].Pixels[i]), at.Add(scene.Camera.Eye), 1e-3) ||
			math.Abs(float64(pictures[scarp.Depth].Pixels[i][0])/ahead-1) > 1e-5 {
			t.Fatalf("pixel %d: the position, relative position and depth disagree", i)
		}
		if vecOf(pictures[scarp.Wireframe].Pixels[i]).Len() < 0.7*shaded.Len() {
			lines++
		}
		tint := pictures[scarp.Patches].Pixels[i]
		colours[[3]int{int(4 * tint[0] / float32(shaded.X)), int(4 * tint[1] / float32(shaded.Y)), int(4 * tint[2] / float32(shaded.Z))}] = true
	}
	if sky < 100 || lines < 100 || len(colours) < 8 {
		t.Errorf("%d pixels of sky, %d of lines, %d colours of patches", sky, lines, len(colours))
	}
}
