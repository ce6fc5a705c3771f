package gltf_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
)

// Two instances of one box stay instances in a GLB file.
func Example() {
	model := mesh.NewModel(mesh.Box(1))
	model.Instances = append(model.Instances, mesh.Instance{Mesh: 0, Transform: mesh.Translate(3, 0, 0)})
	var file bytes.Buffer
	if err := gltf.Write(&file, model); err != nil {
		log.Fatal(err)
	}
	read, err := gltf.Read(fstest.MapFS{"boxes.glb": {Data: file.Bytes()}}, "boxes.glb")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(read.Meshes), "mesh,", len(read.Instances), "instances,", read.Triangles(), "triangles")
	// Output: 1 mesh, 2 instances, 24 triangles
}
