package tess_test

import (
	"fmt"
	"log"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
)

// A quad is diced as a fixed-function tessellator would dice it: into four by four cells of two triangles.
func ExampleDicePatch() {
	device, err := gpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()
	points, triangles, err := tess.DicePatch(device, tess.PatchSpec{Domain: tess.Quad, Partition: tess.Integer, Edges: []float64{4, 4, 4, 4}})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(len(points), "points,", len(triangles), "triangles")
	// Output: 25 points, 32 triangles
}
