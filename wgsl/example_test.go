package wgsl_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/wgsl"
)

// A module imports one of Scarp's and takes a constant from Go. An error is reported at the module's own line.
func Example() {
	device, err := gpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()
	scope := device.NewScope()
	defer scope.Release()

	program := wgsl.Program{
		Imports:   []string{"dunes"},
		Constants: map[string]any{"HEIGHT": 3.5},
		Files: map[string]wgsl.File{"dunes": {Path: "dunes.wgsl", Text: `#import common/noise
fn dune(p: vec3f) -> f32 {
    return HIEGHT * value_noise(p).w;
}`}},
	}
	program.Compile(scope)
	if wgslErr, ok := errors.AsType[*wgsl.Error](scope.Err()); ok {
		fmt.Println("see line", wgslErr.Line, "of", wgslErr.Path)
	}
	// Output: see line 3 of dunes.wgsl
}
