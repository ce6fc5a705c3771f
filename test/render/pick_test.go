package render_test

import (
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

func TestPickingHitsTheDisplacedSurface(t *testing.T) {
	const width, height = 48, 27
	raised := material.New(&material.Set{Height: solid(255, 255, 255)})
	raised.Midlevel, raised.Relief = 0, 0.5
	box := &scarp.Object{Mesh: mesh.Box(2), Transform: mesh.Translate(-2.5, 1, 0)}
	ball := &scarp.Object{Mesh: mesh.Sphere(1), Transform: mesh.Translate(2, 2, 0), Materials: []material.Material{raised}}
	scene, r := sceneOf(flatTerrain(3, 10)), newRenderer(t)
	scene.Objects, scene.Camera = []*scarp.Object{box, ball}, scarp.Camera{Eye: v3(0, 2, 8), Target: v3(0, 2, 0), FOV: 45}
	scene.Tessellation.ErrorPx = 0.1
	positions := must(r.Floats(scene, scarp.Position, width, height))

	for _, c := range []struct {
		x, y   int
		object *scarp.Object
	}{{12, 18, box}, {32, 13, ball}, {32, 8, ball}, {24, 25, nil}} { // the third is outside the undisplaced ball
		picked := must(r.Pick(scene, width, height, c.x, c.y))
		if picked == nil || picked.Object != c.object || picked.Position.Sub(vecOf(positions.At(c.x, c.y))).Len() > 1e-5 {
			t.Fatalf("pixel %d, %d: %+v", c.x, c.y, picked)
		}
		normal := map[*scarp.Object]scarp.Vec3{box: v3(0, 0, 1), ball: picked.Position.Sub(v3(2, 2, 0)).Scale(1 / 1.5), nil: v3(0, 1, 0)}[c.object]
		if picked.Normal.Sub(normal).Len() > 0.05 {
			t.Errorf("pixel %d, %d: a normal of %v, not %v", c.x, c.y, picked.Normal, normal)
		}
	}
	if picked, err := r.Pick(scene, width, height, 0, 0); picked != nil || err != nil {
		t.Errorf("the sky: %+v, %v", picked, err)
	}
	if _, err := r.Pick(scene, width, height, width, 0); err == nil || !strings.Contains(err.Error(), "outside") {
		t.Errorf("beside the picture: %v", err)
	}
}
