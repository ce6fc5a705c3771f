package mesh_test

import (
	"fmt"
	"log"

	"github.com/scarp3d/scarp/mesh"
)

// Prepares a hand-built mesh for drawing.
func Example() {
	floor := &mesh.Mesh{HasUV: true, Faces: []mesh.Face{{Corners: [4]uint32{0, 1, 2, 3}, Sides: 4, Material: -1}}}
	for _, uv := range [][2]float32{{0, 0}, {0, 1}, {1, 1}, {1, 0}} { // Counter-clockwise from above.
		floor.Vertices = append(floor.Vertices, mesh.Vertex{Position: [3]float32{uv[0], 0, uv[1]}, UV: uv})
	}
	if err := floor.Validate(); err != nil {
		log.Fatal(err)
	}
	floor.GenerateNormals(60)
	floor.GenerateTangents()
	fmt.Println("normal", floor.Vertices[0].Normal, "tangent", floor.Vertices[0].Tangent)
	// Output: normal [0 1 0] tangent [1 0 0 1]
}

// A box has three vertices at each corner, one for each side. Weld maps all three to the same owner.
func ExampleMesh_Weld() {
	box := mesh.Box(2)
	corners := 0
	for i, owner := range box.Weld() {
		if int(owner) == i {
			corners++
		}
	}
	fmt.Println(len(box.Vertices), "vertices at", corners, "corners")
	// Output: 24 vertices at 8 corners
}
