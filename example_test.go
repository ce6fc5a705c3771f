package scarp_test

import (
	"fmt"
	"log"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/mesh"
)

// An object is moved between two frames, and the depth view measures how far away it is.
func Example() {
	device, err := gpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		log.Panic(err)
	}
	defer renderer.Release()

	box := &scarp.Object{Mesh: mesh.Box(2), Transform: mesh.Identity()}
	scene, err := scarp.NewScene(nil, box)
	if err != nil {
		log.Panic(err)
	}
	scene.Camera = scarp.Camera{Eye: scarp.Vec3{Z: 10}, FOV: 30}
	for _, z := range []float64{0, -5} {
		box.Transform = mesh.Translate(0, 0, z)
		depths, err := renderer.Floats(scene, scarp.Depth, 32, 32)
		if err != nil {
			log.Panic(err)
		}
		fmt.Printf("the front is %.2f m ahead\n", depths.At(16, 16)[0])
	}
	// Output:
	// the front is 9.00 m ahead
	// the front is 14.00 m ahead
}
