package mesh_test

import (
	"fmt"

	"github.com/scarp3d/scarp/mesh"
)

// A box has three vertices at each corner, one for each side. Their owner tells which move together.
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
