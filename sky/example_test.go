package sky_test

import (
	"fmt"
	"log"

	"github.com/scarp3d/scarp/sky"
)

// Lights a scene with a panorama: blue above and brown below. [sky.Open] reads one from a file.
func Example() {
	panorama, err := sky.NewImage(1, 2, [][3]float32{{0.3, 0.5, 1}, {0.2, 0.1, 0.05}})
	if err != nil {
		log.Fatal(err)
	}
	settings := sky.DefaultSettings() // a scene has these as its Sky
	settings.Image, settings.SunFromImage = panorama, false
	fmt.Println("overhead:", settings.Image.At(0, 0))
	// Output: overhead: [0.3 0.5 1]
}
