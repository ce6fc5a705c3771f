package gpu

import "github.com/scarp3d/scarp/gpu/internal/driver"

// SamplerSpec describes a trilinear sampler.
type SamplerSpec struct {
	Repeat bool // otherwise coordinates clamp to the edge
}

// Sampler filters textures.
type Sampler struct{ raw driver.Sampler }

// Sampler makes a sampler.
func (s *Scope) Sampler(spec SamplerSpec) *Sampler {
	raw, ok := create(s, "sampler", func() (driver.Sampler, error) { return s.device.raw.NewSampler(spec.Repeat) })
	if !ok {
		return nil
	}
	return &Sampler{raw}
}
