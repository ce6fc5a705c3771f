package stl_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/stl"
)

// Reads a part in millimetres with Z up, as most STL files are.
func Example() {
	const file = `solid fin
facet normal 0 0 0
outer loop
vertex 0 0 0
vertex 40 0 0
vertex 0 0 250
endloop
endfacet
endsolid`
	model, err := stl.Read(fstest.MapFS{"fin.stl": {Data: []byte(file)}}, "fin.stl")
	if err == nil {
		err = model.Convert(0.001, mesh.ZUp)
	}
	if err != nil {
		log.Fatal(err)
	}
	_, hi := model.Bounds()
	fmt.Printf("%.2f m high\n", hi[1])
	// Output: 0.25 m high
}
