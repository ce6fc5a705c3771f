package material_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"testing/fstest"

	"github.com/scarp3d/scarp/material"
)

// A downloaded set becomes a wall. For a folder or a zip on disk, call [material.Open].
func Example() {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		log.Fatal(err)
	}
	file := &fstest.MapFile{Data: picture.Bytes()}
	set, err := material.Read(fstest.MapFS{"bricks_diff_1k.png": file, "bricks_disp_1k.png": file, "bricks_nor_dx_1k.png": file})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("heights:", set.Files["height"])
	fmt.Println("green points down:", set.DirectX)

	wall := material.New(set)
	wall.Mapping, wall.TileSize = material.MappingTriplanar, 2 // metres a repeat, whatever the mesh's UVs
	wall.Relief, wall.Midlevel = 0.03, 1                       // the mortar lies 3 cm behind the mesh
	// Output:
	// heights: bricks_disp_1k.png
	// green points down: true
}
