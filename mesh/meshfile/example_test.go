package meshfile_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// Converts a part in millimetres with Z up to glTF. For files on disk, pass an [os.Root]'s FS.
func Example() {
	files := fstest.MapFS{"wall.obj": {Data: []byte("v 0 0 0\nv 2000 0 0\nv 2000 0 500\nv 0 0 500\nf 1 2 3 4\n")}}
	model, err := meshfile.Read(files, "wall.obj")
	if err != nil {
		log.Fatal(err)
	}
	if err := model.Convert(0.001, mesh.ZUp); err != nil {
		log.Fatal(err)
	}
	var glb bytes.Buffer
	if err := meshfile.Write(&glb, "wall.glb", model, nil); err != nil {
		log.Fatal(err)
	}
	_, hi := model.Bounds()
	fmt.Println(model.Triangles(), "triangles,", hi[1], "m high")
	// Output: 2 triangles, 0.5 m high
}
