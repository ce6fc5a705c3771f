package scenefile_test

import (
	"fmt"
	"log"
	"os"

	"github.com/scarp3d/scarp/scenefile"
)

func ExampleLoad() {
	scene, notes, err := scenefile.Load("shape:torus", []string{"sun.elevation=12", "material.relief=0.1"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(scene.Objects), "object under a sun at", scene.Sun.Elevation, "degrees")
	fmt.Println(notes[0])
	// Output:
	// 1 object under a sun at 12 degrees
	// material.relief has no effect without a height map; see material.source
}

// Writes a scene file. No mesh or image is read until [scenefile.Document.Scene].
func ExampleDocument() {
	document, err := scenefile.Open("models/arch.glb", []string{"objects.0.position=0,0,-2"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(document.Set("sun.elevaton", "30"))
	if err := document.Write(os.Stdout, "scenes"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// there is no setting "sun.elevaton"; the nearest is sun.elevation
	// version = 1
	//
	// [[objects]]
	// source = '../models/arch.glb'
	// position = [0, 0, -2]
}
