package material

import (
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
)

// finishConstants is Finish in wgsl/material/finish.wgsl.
type finishConstants struct {
	Emission          [3]float32
	Opacity           float32
	Extras            [2]uint32
	Details           [2]uint32
	DetailScale       [2]float32
	DetailAlbedo      float32
	DetailNormal      float32
	NormalScale       float32
	OcclusionStrength float32
	Surface           uint32
	FirstParameter    uint32
	Parallax          uint32
	ShallowSteps      uint32
	SearchSteps       uint32
	Bias              float32
}

// parallaxModes are in the order that the shaders number them.
var parallaxModes = []ParallaxMode{ParallaxOff, ParallaxOffsetLimited, ParallaxOffset, ParallaxSteep, ParallaxOcclusion, ParallaxRelief, ParallaxExact}

func (m *Material) hasLocalHeights() bool { return m.Function != nil || m.Textures.hasCube() }

// parallax returns the settings as the shaders take them.
func (m *Material) parallax() Parallax {
	p := m.Parallax
	switch {
	case p.Mode == ParallaxOff || m.Relief == 0:
		return Parallax{Mode: ParallaxOff}
	case p.Mode == ParallaxExact && m.hasLocalHeights(): // these have no pyramid
		p.Mode, p.Steps, p.SearchSteps = ParallaxRelief, 256, 8
	case p.Mode == ParallaxExact: // the steps are then its shadow's alone
		p.Steps = max(p.Steps, 24)
	}
	return p
}

func (p Parallax) marches() bool {
	return slices.Index(parallaxModes, p.Mode) >= slices.Index(parallaxModes, ParallaxSteep)
}

// needsMoreParallax reports whether the material needs more than a fixed number of occlusion steps through a map.
func (m *Material) needsMoreParallax() bool {
	p := m.parallax()
	return p.Mode != ParallaxOff && (p.Mode != ParallaxOcclusion || p.ShallowSteps > p.Steps || m.hasLocalHeights())
}

// isRich reports whether the material's look needs its finish.
func (m *Material) isRich() bool {
	return m.Emission != [3]float64{} || m.Alpha.Mode != AlphaOpaque || m.NormalScale != 1 || m.OcclusionStrength != 1 ||
		m.Triplanar.Normals == BlendUDN || m.Textures.hasDetail() || m.Top.hasDetail()
}

func (p *Palette) finishOf(m *Material) finishConstants {
	parallax := m.parallax()
	c := finishConstants{
		Emission: vec.V3{X: m.Emission[0], Y: m.Emission[1], Z: m.Emission[2]}.Float32(), Opacity: float32(m.Alpha.Opacity),
		DetailScale:  [2]float32{float32(m.Detail.Scale[0]), float32(m.Detail.Scale[1])},
		DetailAlbedo: float32(m.Detail.Albedo), DetailNormal: float32(m.Detail.NormalScale),
		NormalScale: float32(m.NormalScale), OcclusionStrength: float32(m.OcclusionStrength),
		Parallax:     uint32(slices.Index(parallaxModes, parallax.Mode)),
		ShallowSteps: uint32(parallax.ShallowSteps), SearchSteps: uint32(parallax.SearchSteps), Bias: float32(parallax.Bias),
	}
	for i, set := range m.sets() {
		c.Extras[i], c.Details[i] = p.numberOf(layer{set: set, part: extraMaps}), p.numberOf(layer{set: set, part: detailMaps})
	}
	return c
}

func (p *Palette) numberOf(l layer) uint32 {
	if number, held := p.layers[l]; held {
		return uint32(number)
	}
	return noMaps
}
