//go:build !js

package gpu_test

import (
	"fmt"
	"log"

	"github.com/scarp3d/scarp/gpu"
)

// A kernel squares four numbers.
func Example() {
	device, err := gpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()
	scope := device.NewScope()
	defer scope.Release()

	numbers := scope.BufferOf("numbers", gpu.Bytes([]float32{1, 2, 3, 4}), gpu.Storage)
	bindings := scope.Bindings(gpu.ReadWrite(numbers))
	kernel := scope.Kernel(scope.Shader("square", `
		@group(0) @binding(0) var<storage, read_write> numbers: array<f32>;

		@compute @workgroup_size(4)
		fn main(@builtin(local_invocation_index) i: u32) { numbers[i] *= numbers[i]; }`), "main", bindings)
	if err := scope.Err(); err != nil {
		log.Panic(err)
	}

	commands := device.Begin()
	commands.Dispatch(kernel, 1, bindings)
	if err := commands.Submit(); err != nil {
		log.Panic(err)
	}
	squares, err := gpu.ReadAs[float32](numbers, 4)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(squares)
	// Output: [1 4 9 16]
}
