package obj_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scarp3d/scarp/mesh/obj"
)

// A missing image is a note, and no error. For files on disk, pass an [os.Root]'s FS.
func Example() {
	model, err := obj.Read(fstest.MapFS{
		"wall.obj": {Data: []byte("mtllib wall.mtl\nusemtl brick\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1 4//1\n")},
		"wall.mtl": {Data: []byte("newmtl brick\nKd 0.5 0.2 0.1\nmap_Kd brick.png\n")},
	}, "wall.obj")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Materials[0].Name, model.Materials[0].BaseColor)
	fmt.Println(model.Notes[0])
	// Output:
	// brick [0.5 0.2 0.1 1]
	// image "brick.png" skipped: file does not exist
}
