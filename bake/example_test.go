package bake_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/mesh"
)

func Example() {
	device, err := gpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()
	floor := &scarp.Object{Mesh: mesh.Plane(4), Transform: mesh.Identity()}
	crate := &scarp.Object{Mesh: mesh.Box(1), Transform: mesh.Translate(0, 0.5, 0)}
	scene, err := scarp.NewScene(nil, floor, crate)
	if err != nil {
		log.Panic(err)
	}

	options := bake.DefaultOptions()
	options.Resolution = 16 // a draft
	scene.Lightmap, _, err = bake.Bake(context.Background(), device, scene, options)
	if err != nil {
		log.Panic(err)
	}
	// Renderers draw the scene with its baked light. scene.Lightmap.Write stores it in a file.
	fmt.Println("stale:", bake.Changes(scene))
	crate.Transform = mesh.Translate(1, 0.5, 0)
	fmt.Println("stale:", bake.Changes(scene))
	// Output:
	// stale: []
	// stale: [geometry]
}
