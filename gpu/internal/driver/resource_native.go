//go:build cgo

package driver

import (
	"image"

	"github.com/cogentcore/webgpu/wgpu"
)

// Release frees the buffer once submitted work no longer uses it.
func (b Buffer) Release() { b.raw.Release() }

// Release frees the texture once submitted work no longer uses it.
func (t Texture) Release() { t.raw.Release() }

// WriteTexture fills a rectangle of one mip and layer before the next submission. Rows are stride bytes apart.
func (d *Device) WriteTexture(t Texture, mip, layer int, r image.Rectangle, texels []byte, stride int) error {
	return oneLine(d.queue.WriteTexture(
		&wgpu.ImageCopyTexture{Texture: t.raw, MipLevel: uint32(mip), Origin: wgpu.Origin3D{X: uint32(r.Min.X), Y: uint32(r.Min.Y), Z: uint32(layer)}},
		texels,
		&wgpu.TextureDataLayout{BytesPerRow: uint32(stride), RowsPerImage: uint32(r.Dy())},
		&wgpu.Extent3D{Width: uint32(r.Dx()), Height: uint32(r.Dy()), DepthOrArrayLayers: 1}))
}

func bufferSize(b *wgpu.Buffer) int { return int(b.GetSize()) }

func describeTexture(t *wgpu.Texture) (desc TextureDesc, samples int) {
	return TextureDesc{
		Width: int(t.GetWidth()), Height: int(t.GetHeight()), Layers: int(t.GetDepthOrArrayLayers()),
		Mips: int(t.GetMipLevelCount()), Format: Format(t.GetFormat()),
	}, int(t.GetSampleCount())
}

// TimestampsAreNanoseconds is false natively: a tick's length varies by vendor, and the library does not report it.
const TimestampsAreNanoseconds = false

// QuerySet is a handle to an array of timestamps.
type QuerySet struct{ raw *wgpu.QuerySet }

// NewQuerySet creates an array of count timestamps. It needs [Device.HasTimestamps].
func (d *Device) NewQuerySet(count int) (QuerySet, error) {
	raw, err := d.raw.CreateQuerySet(&wgpu.QuerySetDescriptor{Type: wgpu.QueryTypeTimestamp, Count: uint32(count)})
	return QuerySet{raw}, oneLine(err)
}

// Release frees the query set.
func (q QuerySet) Release() { q.raw.Release() }
