package gpu

// The calls that the binding's browser half lacks, made on the JavaScript objects themselves.

import (
	"image"
	"syscall/js"

	"github.com/cogentcore/webgpu/wgpu"
)

// checked runs a call that can fail validation or run out of memory, and waits for the verdict.
func (d *Device) checked(call func() error) error {
	device := object(d.raw)
	device.Call("pushErrorScope", "out-of-memory")
	device.Call("pushErrorScope", "validation")
	err := call()
	for _, verdict := range []js.Value{device.Call("popErrorScope"), device.Call("popErrorScope")} {
		report, rejected := d.wait(verdict)
		switch {
		case err != nil:
		case rejected != nil:
			err = rejected
		case report.Truthy():
			err = messageOf(report)
		}
	}
	return err
}

// oneLine has nothing to tidy: a browser's reports come through messageOf.
func oneLine(err error) error { return err }

func (d *Device) compile(desc *wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error) {
	module, err := d.raw.CreateShaderModule(desc)
	if err != nil {
		return nil, err
	}
	info, err := d.wait(object(module).Call("getCompilationInfo"))
	if err != nil {
		return nil, err
	}
	messages := info.Get("messages")
	for i := range messages.Length() {
		if m := messages.Index(i); m.Get("type").String() == "error" {
			return nil, &CompileError{Line: m.Get("lineNum").Int(), Column: m.Get("linePos").Int(), Message: messageOf(m).Error()}
		}
	}
	return module, nil
}

func (d *Device) mapForReading(buffer *wgpu.Buffer, size int) error {
	return d.after(object(buffer).Call("mapAsync", uint32(wgpu.MapModeRead), 0, size))
}

func describeTexture(t *wgpu.Texture) (spec TextureSpec, samples int) {
	number := func(name string) int { return object(t).Get(name).Int() }
	spec = TextureSpec{Width: number("width"), Height: number("height"), Layers: number("depthOrArrayLayers"), Mips: number("mipLevelCount")}
	for format := range formats {
		if wgpu.TextureFormat(format).String() == object(t).Get("format").String() {
			spec.Format = format
		}
	}
	return spec, number("sampleCount")
}

func bufferSize(b *wgpu.Buffer) int { return object(b).Get("size").Int() }

func freeBuffer(b *wgpu.Buffer)   { b.Destroy() }
func freeTexture(t *wgpu.Texture) { object(t).Call("destroy") }

// toJS copies bytes, where the binding would need the page to publish the wasm instance as a global.
func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func (d *Device) writeTexture(t *wgpu.Texture, mip, layer int, texels []byte, stride int, r image.Rectangle) error {
	object(d.queue).Call("writeTexture",
		map[string]any{"texture": object(t), "mipLevel": mip, "origin": []any{r.Min.X, r.Min.Y, layer}},
		toJS(texels), map[string]any{"bytesPerRow": stride}, []any{r.Dx(), r.Dy()})
	return nil
}

func dispatchIndirect(p *wgpu.ComputePassEncoder, args *wgpu.Buffer, offset int) {
	object(p).Call("dispatchWorkgroupsIndirect", object(args), offset)
}

func drawIndirect(p *wgpu.RenderPassEncoder, args *wgpu.Buffer, offset int) {
	object(p).Call("drawIndirect", object(args), offset)
}

func drawIndexedIndirect(p *wgpu.RenderPassEncoder, args *wgpu.Buffer, offset int) {
	object(p).Call("drawIndexedIndirect", object(args), offset)
}

func setViewport(p *wgpu.RenderPassEncoder, r image.Rectangle) {
	object(p).Call("setViewport", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), 0, 1)
}

func setScissor(p *wgpu.RenderPassEncoder, r image.Rectangle) {
	object(p).Call("setScissorRect", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

type querySet struct{ js.Value }

func (q querySet) Release() { q.Call("destroy") }

func (d *Device) newQuerySet() (querySet, error) {
	return querySet{object(d.raw).Call("createQuerySet", map[string]any{"type": "timestamp", "count": maxMarks})}, nil
}

func resolveQueries(e *wgpu.CommandEncoder, q querySet, count int, to *wgpu.Buffer) error {
	object(e).Call("resolveQuerySet", q.Value, 0, count, object(to), 0)
	return nil
}

// calibrate has nothing to measure: a browser's ticks are nanoseconds.
func (t *Timer) calibrate() error {
	t.ticks.device.tick = 1
	return nil
}

// readersOfWorkgroupCount has nothing to find: browsers supply num_workgroups in every dispatch.
func readersOfWorkgroupCount(string) []string { return nil }
