package elevation_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scarp3d/scarp/terrain/elevation"
)

// This grid has cells in degrees and does not say so, and one of its samples is missing.
// Any fs.FS will do, such as an embed.FS; Open takes a path or a URL.
func ExampleOpenFS() {
	files := fstest.MapFS{"hill.asc": {Data: []byte(`ncols 3
nrows 3
xllcorner 8
yllcorner 46
cellsize 0.001
NODATA_value -9999
700   710 720
710 -9999 730
720   730 740`)}}
	data, err := elevation.OpenFS(context.Background(), files, "hill.asc", elevation.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, note := range data.Notes {
		fmt.Println(note)
	}
	fmt.Printf("the middle is %.0f m high\n", data.Terrain.HeightAt(0, 0))
	// Output:
	// hill.asc has 1 samples of nodata: 1 in small voids are filled, and 0 are cut out
	// hill.asc names no coordinate system; taking its cells to be in degrees, terrain.cell_size=77.46,111.2
	// hill.asc has no unit of height; taking metres, terrain.height_scale=1
	// the middle is 720 m high
}
