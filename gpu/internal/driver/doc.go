// Package driver is the back end of package gpu. It is the only code that calls the binding,
// github.com/cogentcore/webgpu, and it hides every difference between the native library (wgpu) and a browser.
//
// The API is the subset of WebGPU that Scarp needs, under WebGPU's names. [Open] returns a [Device], whose New
// methods create objects. Each returns its validation error at once, on one line, except a browser's pipelines. The caller releases the object.
// An [Encoder] records commands. Package gpu adds ownership, caching and checks of arguments.
//
// The back end is chosen by build tags, not through an interface, so that recording a command is a direct call:
//
//	*_native.go   wgpu, through cgo
//	*_js.go       the browser's WebGPU, through syscall/js
//	nocgo.go      a native build without cgo, in which [Open] fails and the binding is not linked
//
// The other files are shared. A new exported name also needs a stub in nocgo.go.
// Package fxc, below this one, wraps Direct3D 12's shader compiler.
//
// # Faults of the binding
//
// The driver works around these faults of cogentcore/webgpu v0.23.0:
//
//   - MapAsync gives C a pointer that the garbage collector may free. map_native.go calls the library itself,
//     with the status in C memory.
//   - CreateInstance leaves part of its descriptor uninitialised, and aborts at random. device_native.go calls
//     the library itself.
//   - RequestDevice leaves a limit uninitialised, by which Direct3D 12 sizes a heap. request_native.go calls
//     the library itself.
//   - Waiting for the device gives up after five seconds, and frees what is still in use. wait_native.go polls,
//     with a timeout.
//   - Releasing a surface's texture drops a reference to the device that it never took. surface_native.go releases
//     only the texture.
//   - Recording a pass or writing a buffer allocates. encoder_native.go calls the library itself.
//   - Each instance loads and unloads the system's drivers, and NVIDIA's fails after about 25 times.
//     The first instance is never released.
//   - An outdated surface gives an empty texture and no error. The driver returns [ErrSurfaceOutdated].
//   - In the browser, the binding has no indirect calls, clears, viewports, scissors, queries, adapter names or
//     errors. The *_js.go files call the JavaScript objects.
package driver
