package driver

import (
	"image"
	"syscall/js"

	"github.com/cogentcore/webgpu/wgpu"
)

// Release frees the buffer once submitted work no longer uses it, without waiting for JavaScript's garbage collector.
func (b Buffer) Release() { b.raw.Destroy() }

// Release frees the texture once submitted work no longer uses it, without waiting for JavaScript's garbage collector.
func (t Texture) Release() { object(t.raw).Call("destroy") }

// copyToJS copies bytes to a Uint8Array. The binding's own writes need the page to publish the wasm instance as a global.
func copyToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// WriteBuffer copies data, which is not empty, to a byte offset before the next submission.
func (d *Device) WriteBuffer(b Buffer, offset int, data []byte) error {
	object(d.queue).Call("writeBuffer", object(b.raw), offset, copyToJS(data))
	return nil
}

// WriteTexture fills a rectangle of one mip and layer before the next submission. Rows are stride bytes apart.
func (d *Device) WriteTexture(t Texture, mip, layer int, r image.Rectangle, texels []byte, stride int) error {
	object(d.queue).Call("writeTexture",
		map[string]any{"texture": object(t.raw), "mipLevel": mip, "origin": []any{r.Min.X, r.Min.Y, layer}},
		copyToJS(texels), map[string]any{"bytesPerRow": stride}, []any{r.Dx(), r.Dy()})
	return nil
}

func bufferSize(b *wgpu.Buffer) int { return object(b).Get("size").Int() }

func describeTexture(t *wgpu.Texture) (desc TextureDesc, samples int) {
	number := func(name string) int { return object(t).Get(name).Int() }
	desc = TextureDesc{Width: number("width"), Height: number("height"), Layers: number("depthOrArrayLayers"), Mips: number("mipLevelCount")}
	for format := range formats {
		if wgpu.TextureFormat(format).String() == object(t).Get("format").String() {
			desc.Format = format
		}
	}
	return desc, number("sampleCount")
}

// TimestampsAreNanoseconds is true in a browser.
const TimestampsAreNanoseconds = true

// QuerySet is a handle to an array of timestamps.
type QuerySet struct{ raw js.Value }

// NewQuerySet creates an array of count timestamps. It needs [Device.HasTimestamps].
func (d *Device) NewQuerySet(count int) (QuerySet, error) {
	d.beginValidation()
	raw := object(d.raw).Call("createQuerySet", map[string]any{"type": "timestamp", "count": count})
	return QuerySet{raw}, d.endValidation(nil)
}

// Release frees the query set.
func (q QuerySet) Release() { q.raw.Call("destroy") }
