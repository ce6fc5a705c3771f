package gpumaterial

import (
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// extensionUniform is MaterialExtension in wgsl/gpuscene/material/extension.wgsl, which documents its fields.
type extensionUniform struct {
	Emission          [3]float32
	Opacity           float32
	ExtraLayers       [2]uint32
	DetailLayers      [2]uint32
	DetailScale       [2]float32
	DetailAlbedo      float32
	DetailNormal      float32
	NormalScale       float32
	OcclusionStrength float32
	SurfaceFunction   uint32
	FirstParameter    uint32
	ParallaxMode      uint32
	ShallowSteps      uint32
	SearchSteps       uint32
	ParallaxBias      float32
}

// needsExtension reports whether sampling a material's maps needs the code that is compiled only with EXTENDED_MATERIALS.
func needsExtension(m *material.Material) bool {
	return m.Emission != [3]float64{} || m.Alpha.Mode != material.AlphaOpaque || m.NormalScale != 1 || m.OcclusionStrength != 1 ||
		m.Triplanar.Normals == material.BlendUDN || hasDetailMaps(m.Textures) || hasDetailMaps(m.Top)
}

// extensionOf fills all the fields but the surface function's.
func (t *Table) extensionOf(m *material.Material) extensionUniform {
	parallax := effectiveParallax(m)
	u := extensionUniform{
		Emission: vec.Of(m.Emission).Float32(), Opacity: float32(m.Alpha.Opacity),
		DetailScale:  [2]float32{float32(m.Detail.Scale[0]), float32(m.Detail.Scale[1])},
		DetailAlbedo: float32(m.Detail.Albedo), DetailNormal: float32(m.Detail.NormalScale),
		NormalScale: float32(m.NormalScale), OcclusionStrength: float32(m.OcclusionStrength),
		ParallaxMode: uint32(parallaxNumber(parallax.Mode)),
		ShallowSteps: uint32(parallax.ShallowSteps), SearchSteps: uint32(parallax.SearchSteps), ParallaxBias: float32(parallax.Bias),
	}
	for i, set := range sideAndTopSets(m) {
		u.ExtraLayers[i] = t.layerNumber(layer{set: set, group: extraMaps})
		u.DetailLayers[i] = t.layerNumber(layer{set: set, group: detailMaps})
	}
	return u
}
