// This program, in a module of its own, prints how far the front of a box is from the eye.
package main

import (
	"fmt"
	"log"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/mesh"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	scene := must(scarp.NewScene(nil, &scarp.Object{Mesh: mesh.Box(2), Transform: mesh.Identity()}))
	scene.Camera.Eye, scene.Camera.Target = scarp.Vec3{Z: 5}, scarp.Vec3{}
	renderer := must(scarp.NewRenderer(must(gpu.Open())))
	fmt.Printf("%.2f\n", must(renderer.Floats(scene, scarp.Depth, 9, 9)).At(4, 4)[0])
}
