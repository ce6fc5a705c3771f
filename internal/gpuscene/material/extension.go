package gpumaterial

import (
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// finishConstants is MaterialExtension in wgsl/gpuscene/material/extension.wgsl.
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
var parallaxModes = []material.ParallaxMode{material.ParallaxOff, material.ParallaxOffsetLimited, material.ParallaxOffset, material.ParallaxSteep, material.ParallaxOcclusion, material.ParallaxRelief, material.ParallaxExact}

func hasLocalHeights(m *material.Material) bool { return m.Function != nil || hasCube(m.Textures) }

// parallaxOf returns the settings as the shaders take them.
func parallaxOf(m *material.Material) material.Parallax {
	p := m.Parallax
	switch {
	case p.Mode == material.ParallaxOff || m.Relief == 0:
		return material.Parallax{Mode: material.ParallaxOff}
	case p.Mode == material.ParallaxExact && hasLocalHeights(m): // these have no pyramid
		p.Mode, p.Steps, p.SearchSteps = material.ParallaxRelief, 256, 8
	case p.Mode == material.ParallaxExact: // the steps are then its shadow's alone
		p.Steps = max(p.Steps, 24)
	}
	return p
}

func marches(p material.Parallax) bool {
	return slices.Index(parallaxModes, p.Mode) >= slices.Index(parallaxModes, material.ParallaxSteep)
}

// needsMoreParallax reports whether the material needs more than a fixed number of occlusion steps through a map.
func needsMoreParallax(m *material.Material) bool {
	p := parallaxOf(m)
	return p.Mode != material.ParallaxOff && (p.Mode != material.ParallaxOcclusion || p.ShallowSteps > p.Steps || hasLocalHeights(m))
}

// isRich reports whether the material's look needs its finish.
func isRich(m *material.Material) bool {
	return m.Emission != [3]float64{} || m.Alpha.Mode != material.AlphaOpaque || m.NormalScale != 1 || m.OcclusionStrength != 1 ||
		m.Triplanar.Normals == material.BlendUDN || hasDetail(m.Textures) || hasDetail(m.Top)
}

func (p *Table) finishOf(m *material.Material) finishConstants {
	parallax := parallaxOf(m)
	c := finishConstants{
		Emission: vec.V3{X: m.Emission[0], Y: m.Emission[1], Z: m.Emission[2]}.Float32(), Opacity: float32(m.Alpha.Opacity),
		DetailScale:  [2]float32{float32(m.Detail.Scale[0]), float32(m.Detail.Scale[1])},
		DetailAlbedo: float32(m.Detail.Albedo), DetailNormal: float32(m.Detail.NormalScale),
		NormalScale: float32(m.NormalScale), OcclusionStrength: float32(m.OcclusionStrength),
		Parallax:     uint32(slices.Index(parallaxModes, parallax.Mode)),
		ShallowSteps: uint32(parallax.ShallowSteps), SearchSteps: uint32(parallax.SearchSteps), Bias: float32(parallax.Bias),
	}
	for i, set := range setsOf(m) {
		c.Extras[i], c.Details[i] = p.numberOf(layer{set: set, part: extraMaps}), p.numberOf(layer{set: set, part: detailMaps})
	}
	return c
}

func (p *Table) numberOf(l layer) uint32 {
	if number, held := p.layers[l]; held {
		return uint32(number)
	}
	return noMaps
}
