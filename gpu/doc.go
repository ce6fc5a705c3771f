// Package gpu is the part of WebGPU that Scarp uses, with one API for the desktop and the browser.
//
// [Open] returns a [Device], which is all that most programs need from here: they hand it to scarp.NewRenderer.
// [OpenWith] chooses the adapter, the back end, and how long a wait for the GPU may last.
//
// The rest is for passes of your own. Buffers, textures and pipelines are made through a [Scope], which owns
// them and keeps the first error. A [Kernel] is a compute pipeline, and [Bindings] is a bind group.
// Work is recorded in [Commands] and submitted as a whole:
//
//	scope := device.NewScope()
//	defer scope.Release()
//	numbers := scope.Buffer("numbers", 256, gpu.Storage)
//	bindings := scope.Bindings(gpu.ReadWrite(numbers))
//	kernel := scope.Kernel(scope.Shader("square", source), "main", bindings)
//	if err := scope.Err(); err != nil { ... }
//	commands := device.Begin()
//	commands.Dispatch(kernel, 1, bindings)
//	err := commands.Submit()
//
// A program that uses WebGPU itself shares its objects through [BorrowDevice].
//
// A device has WebGPU's default limits on every platform, so code that runs natively also runs in a browser.
// A device and its objects belong to one goroutine at a time. In the browser, making objects and reading
// them back wait for promises, so they must not be called inside a js.Func callback.
// [Device.Precompile] has a browser compile pipelines in the background.
//
// A native program needs cgo to open a device. Without cgo the package still compiles, except for the functions
// that share objects with a host, and [Open] returns an error.
package gpu
