package ply_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/ply"
)

// Quads stay quads in a PLY file.
func Example() {
	var file bytes.Buffer
	if err := ply.Write(&file, mesh.NewModel(mesh.Box(1))); err != nil {
		log.Fatal(err)
	}
	model, err := ply.Read(fstest.MapFS{"box.ply": {Data: file.Bytes()}}, "box.ply")
	if err != nil {
		log.Fatal(err)
	}
	faces := model.Meshes[0].Faces
	fmt.Println(len(faces), "faces of", faces[0].Sides, "sides")
	// Output: 6 faces of 4 sides
}
