package driver

import (
	"syscall/js"

	"github.com/cogentcore/webgpu/wgpu"
)

// CompileInBackground has the device's later pipelines compiled on the browser's other threads, several at a time.
// Their constructors return before that is done, and each must be awaited before it is used.
func (d *Device) CompileInBackground() {
	// The binding has only the synchronous constructors. It gets an object that has the asynchronous ones under their names,
	// and so wraps a promise in place of each pipeline.
	device, methods := object(d.raw), map[string]any{}
	for _, name := range []string{"createComputePipeline", "createRenderPipeline"} {
		methods[name] = device.Get(name+"Async").Call("bind", device)
	}
	d.asyncDevice = wrap[wgpu.Device](js.ValueOf(methods))
}

// pipelineMaker returns the device whose constructors of pipelines are to be called.
func (d *Device) pipelineMaker() *wgpu.Device {
	if d.asyncDevice != nil {
		return d.asyncDevice
	}
	return d.raw
}

// ignoreRejection keeps the failure of a pipeline that is never awaited out of the browser's console.
func ignoreRejection[T any](pipeline *T) {
	if isPromise(object(pipeline)) {
		object(pipeline).Call("catch", js.Global().Get("Boolean")) // any function that has no effect
	}
}

func isPromise(value js.Value) bool { return value.InstanceOf(js.Global().Get("Promise")) }

// awaitPipeline replaces the promise in one of the binding's wrappers, if it holds one, with the pipeline.
func awaitPipeline[T any](d *Device, pipeline *T) error {
	if !isPromise(object(pipeline)) {
		return nil
	}
	compiled, err := d.await(object(pipeline))
	if err == nil {
		*pipeline = *wrap[T](compiled)
	}
	return err
}
