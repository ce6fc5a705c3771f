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
	if s.err != nil {
		return nil
	}
	raw, err := s.device.raw.NewSampler(spec.Repeat)
	if !s.own("sampler", raw, err) {
		return nil
	}
	return &Sampler{raw}
}
