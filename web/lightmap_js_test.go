package web

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

// This compiles every one of the baker's kernels, and the lightmap's lookup.
func TestABakeIsMadeStoredAndDrawn(t *testing.T) {
	device := gputest.Device(t)

	red := material.New(nil)
	red.Color, red.Mapping = [3]float64{1, 0.02, 0.02}, material.MappingTriplanar
	scene, err := scarp.NewScene(nil,
		&scarp.Object{Mesh: mesh.Plane(2), Transform: mesh.Identity()},
		&scarp.Object{Mesh: mesh.Box(2), Transform: mesh.Translate(0, 1, -2), Materials: []material.Material{red}})
	must(t, err)
	scene.Sky.Model, scene.Sky.SunIntensity, scene.Sun.Shadows, scene.Tessellation.Budget = sky.Uniform, 0, false, 20_000
	scene.Camera.Eye, scene.Camera.Target, scene.Camera.FOV = scarp.Vec3{Y: 0.5, Z: -0.7}, scarp.Vec3{Z: -0.8}, 10

	baked, _, err := bake.Bake(t.Context(), device, scene, bake.Options{Resolution: 24, Samples: 32, Bounces: 2})
	must(t, err)
	var file bytes.Buffer
	must(t, baked.Write(&file))
	scene.Lightmap, err = lightmap.Read(fstest.MapFS{"light": {Data: file.Bytes()}}, "light")
	must(t, err)

	renderer, err := scarp.NewRenderer(device)
	must(t, err)
	defer renderer.Release()
	picture, err := renderer.Floats(scene, scarp.Shaded, 9, 9)
	must(t, err)
	if c := picture.At(4, 4); c[0] < 0.8 || c[0] < 1.3*c[1] {
		t.Errorf("the white floor beside a red wall is %v", c)
	}
}
