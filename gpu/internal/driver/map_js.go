package driver

// map_native.go has the same methods, for the native library.

import (
	"syscall/js"

	"github.com/cogentcore/webgpu/wgpu"
)

// Mapping maps a [BufferMapRead] buffer, any number of times, without waiting.
// It reads the buffer's mapState, because a Go callback could run after the program has exited.
type Mapping struct {
	buffer   js.Value
	contents []byte
}

// NewMapping prepares to map a buffer.
func (d *Device) NewMapping(b Buffer) Mapping { return Mapping{object(b.raw), make([]byte, b.size)} }

// Start asks for the buffer to be mapped when the work submitted so far has finished with it.
func (m Mapping) Start() {
	ignore := js.Global().Get("Boolean") // any harmless function: destroying the buffer rejects the promise
	m.buffer.Call("mapAsync", uint32(wgpu.MapModeRead)).Call("catch", ignore)
}

// Poll reports whether the request has ended. If it succeeded, the contents are valid until [Mapping.Unmap].
func (m Mapping) Poll() (contents []byte, done bool) {
	state := m.buffer.Get("mapState").String()
	if state != "mapped" {
		return nil, state != "pending"
	}
	js.CopyBytesToGo(m.contents, js.Global().Get("Uint8Array").New(m.buffer.Call("getMappedRange")))
	return m.contents, true
}

// Unmap ends a mapping that succeeded.
func (m Mapping) Unmap() { m.buffer.Call("unmap") }

// Release does nothing: releasing the buffer cancels a pending request.
func (m Mapping) Release() {}

func (d *Device) mapForReading(b Buffer) error {
	return d.awaitWithErrors(object(b.raw).Call("mapAsync", uint32(wgpu.MapModeRead), 0, b.size))
}
