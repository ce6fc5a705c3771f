package lightmap_test

import (
	"fmt"
	"log"
	"os"

	"github.com/scarp3d/scarp/lightmap"
)

func ExampleRead() {
	light, err := lightmap.Read(os.DirFS("testdata/v1"), "lightmap.bin") // or an embed.FS
	if err != nil {
		log.Fatal(err)
	}
	// Set scene.Lightmap to it, and every renderer draws with it.
	fmt.Println(light.Size())
	// Output: 37 34
}
