package gpu

import (
	"fmt"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// Binding is a resource and the way that shaders access it.
type Binding struct {
	raw    driver.Binding // zero if the resource was nil
	unused bool
}

// Constants binds a buffer as var<uniform>.
func Constants(b *Buffer) Binding { return bufferBinding(b, driver.BindUniformBuffer) }

// IsConstants reports whether the binding was made by [Constants].
func (b Binding) IsConstants() bool { return b.raw.Kind == driver.BindUniformBuffer }

// ReadOnly binds a buffer as var<storage, read>.
func ReadOnly(b *Buffer) Binding { return bufferBinding(b, driver.BindReadOnlyBuffer) }

// ReadWrite binds a buffer as var<storage, read_write>, for kernels.
func ReadWrite(b *Buffer) Binding { return bufferBinding(b, driver.BindReadWriteBuffer) }

func bufferBinding(b *Buffer, kind driver.BindingKind) Binding {
	if b == nil {
		return Binding{}
	}
	return Binding{raw: driver.Binding{Kind: kind, Buffer: b.raw}}
}

// Sampled binds a texture to be sampled or loaded.
func Sampled(t *Texture) Binding { return textureBinding(t, driver.BindSampledTexture) }

// Written binds a [Writable] texture of one mip, or a [Scope.Part] of one, as write-only storage, for kernels.
func Written(t *Texture) Binding { return textureBinding(t, driver.BindWriteOnlyTexture) }

func textureBinding(t *Texture, kind driver.BindingKind) Binding {
	if t == nil {
		return Binding{}
	}
	return Binding{raw: driver.Binding{Kind: kind, View: t.view}}
}

// Filter binds a sampler.
func Filter(s *Sampler) Binding {
	if s == nil {
		return Binding{}
	}
	return Binding{raw: driver.Binding{Kind: driver.BindSampler, Sampler: s.raw}}
}

// Unused skips a @binding number.
func Unused() Binding { return Binding{unused: true} }

// Bindings is a bind group. A pipeline made with one accepts any other that binds the same kinds.
type Bindings struct{ raw driver.BindGroup }

// Bindings makes a bind group. A binding's index in the list is its @binding number.
func (s *Scope) Bindings(bindings ...Binding) *Bindings {
	var entries []driver.Binding
	for i, b := range bindings {
		if b.unused {
			continue
		}
		if b == (Binding{}) {
			s.Fail(fmt.Errorf("binding %d has no resource", i))
		}
		b.raw.Number = i
		entries = append(entries, b.raw)
	}
	if s.err != nil {
		return nil
	}
	raw, err := s.device.raw.NewBindGroup(entries)
	if !s.own("bindings", raw, err) {
		return nil
	}
	return &Bindings{raw}
}
