//go:build !js

package web_test

import (
	"fmt"
	"io/fs"

	"github.com/scarp3d/scarp/web"
)

// The module that a page imports to put a viewer on its own canvas is among the files.
func Example() {
	fmt.Println(fs.Glob(web.Files, "scarp.*"))
	// Output: [scarp.js] <nil>
}
