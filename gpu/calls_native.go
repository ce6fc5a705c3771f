//go:build !js

package gpu

// The calls whose form differs between the binding's two halves. calls_js.go has the other half.

import (
	"errors"
	"image"
	"strings"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

// checked runs a call that can fail validation, and puts the library's report on one line.
func (d *Device) checked(call func() error) error {
	err := call()
	var compile *CompileError
	if err == nil || errors.As(err, &compile) {
		return err
	}
	return oneLine(err)
}

func oneLine(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.Join(strings.Fields(err.Error()), " "))
}

func (d *Device) compile(desc *wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error) {
	module, err := d.raw.CreateShaderModule(desc)
	if err != nil {
		return nil, parseDiagnostic(err.Error())
	}
	return module, nil
}

func describeTexture(t *wgpu.Texture) (spec TextureSpec, samples int) {
	return TextureSpec{
		Width: int(t.GetWidth()), Height: int(t.GetHeight()), Layers: int(t.GetDepthOrArrayLayers()),
		Mips: int(t.GetMipLevelCount()), Format: Format(t.GetFormat()),
	}, int(t.GetSampleCount())
}

func bufferSize(b *wgpu.Buffer) int { return int(b.GetSize()) }

// The library frees memory with the last reference, which submitted work may hold.
func freeBuffer(*wgpu.Buffer)   {}
func freeTexture(*wgpu.Texture) {}

func (d *Device) writeTexture(t *wgpu.Texture, mip, layer int, texels []byte, stride int, r image.Rectangle) error {
	return d.queue.WriteTexture(
		&wgpu.ImageCopyTexture{Texture: t, MipLevel: uint32(mip), Origin: wgpu.Origin3D{X: uint32(r.Min.X), Y: uint32(r.Min.Y), Z: uint32(layer)}},
		texels,
		&wgpu.TextureDataLayout{BytesPerRow: uint32(stride), RowsPerImage: uint32(r.Dy())},
		&wgpu.Extent3D{Width: uint32(r.Dx()), Height: uint32(r.Dy()), DepthOrArrayLayers: 1})
}

func dispatchIndirect(p *wgpu.ComputePassEncoder, args *wgpu.Buffer, offset int) {
	p.DispatchWorkgroupsIndirect(args, uint64(offset))
}

func drawIndirect(p *wgpu.RenderPassEncoder, args *wgpu.Buffer, offset int) {
	p.DrawIndirect(args, uint64(offset))
}

func drawIndexedIndirect(p *wgpu.RenderPassEncoder, args *wgpu.Buffer, offset int) {
	p.DrawIndexedIndirect(args, uint64(offset))
}

func setViewport(p *wgpu.RenderPassEncoder, r image.Rectangle) {
	p.SetViewport(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), 0, 1)
}

func setScissor(p *wgpu.RenderPassEncoder, r image.Rectangle) {
	p.SetScissorRect(uint32(r.Min.X), uint32(r.Min.Y), uint32(r.Dx()), uint32(r.Dy()))
}

type querySet = *wgpu.QuerySet

func (d *Device) newQuerySet() (querySet, error) {
	return d.raw.CreateQuerySet(&wgpu.QuerySetDescriptor{Type: wgpu.QueryTypeTimestamp, Count: maxMarks})
}

func resolveQueries(e *wgpu.CommandEncoder, q querySet, count int, to *wgpu.Buffer) error {
	return oneLine(e.ResolveQuerySet(q, 0, uint32(count), to, 0))
}

// calibrate finds the length of a tick, which varies by vendor and which the library does not tell.
func (t *Timer) calibrate() error {
	const interval = 100 * time.Millisecond // long against the jitter of a submission
	var wall [2]time.Time
	for i := range wall {
		if err := t.ticks.device.Wait(); err != nil {
			return err
		}
		time.Sleep(interval * time.Duration(i))
		c := t.ticks.device.Begin()
		c.Mark(t, "")
		if err := errors.Join(c.Submit(), t.ticks.device.Wait()); err != nil {
			return err
		}
		wall[i] = time.Now()
	}
	ticks, err := t.readTicks()
	if err == nil {
		t.ticks.device.tick = float64(wall[1].Sub(wall[0])) / float64(max(ticks[1]-ticks[0], 1))
	}
	return err
}
