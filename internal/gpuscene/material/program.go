package gpumaterial

import (
	"strings"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// Program returns the constants and users' modules that a shader needs in order to find the materials' heights.
func (t *Table) Program() wgsl.Program {
	return t.displacements.program().With(wgsl.Program{Constants: map[string]any{
		"HEX_OR_BIPLANAR": t.uses(func(m *material.Material) bool { return m.Hex.Enabled || m.Mapping == material.MappingBiplanar }),
		"PRECISE_HEIGHTS": false,

		"MATERIALS_IN_TEXTURE": t.materialsInTexture(),
		"ORIGINS_IN_TEXTURE":   t.originsInTexture(),
		"PACKED_LAYERS":        len(t.colors.Value().packed) > 0,
		"PACKED_HEIGHTS":       len(t.heights.packed) > 0,
		"SHARED_MAP_NUMBERS":   t.sharesNumbers,

		"RECORDS_PER_ROW":          recordsPerRow,
		"RECORDS_PER_MATERIAL":     recordsPerMaterial,
		"RECORDS_BEFORE_EXTENSION": uniformRecords,
		"WHOLE_LAYERS":             wholeLayers,
		"MAX_MIPS":                 maxMips,

		"UNIFORM_MATERIALS":      uniformMaterials,
		"UNIFORM_ORIGIN_RECORDS": uniformOrigins * recordsPerOrigin,
		"TILING_PERIOD":          float64(TilingPeriod),
		"HEX_MIN_HEIGHT_WEIGHT":  hexMinHeightWeight,

		"LAYER_BITS":                 layerBits,
		"LAYER_HEIGHT_BITS":          heightBits,
		"LAYER_NO_HEIGHTS":           layerNoHeights,
		"LAYER_NO_MAPS":              layerNoMaps,
		"LAYER_NORMALS_FROM_HEIGHTS": layerNormalsFromHeights,

		"OPTION_PROJECTED":      optionProjected,
		"OPTION_FLAT":           optionFlat,
		"OPTION_CULL_FRONT":     optionCullFront,
		"OPTION_CULL_NONE":      optionCullNone,
		"OPTION_CLOCKWISE":      optionClockwise,
		"OPTION_CUTOUT":         optionCutout,
		"OPTION_BLEND":          optionBlend,
		"OPTION_PARALLAX_DEPTH": optionParallaxDepth,
		"OPTION_SELF_SHADOW":    optionSelfShadow,
		"OPTION_OBJECT_SPACE":   optionObjectSpace,
		"OPTION_UDN":            optionUDN,
		"OPTION_PROCEDURAL":     optionProcedural,
		"OPTION_PLAIN_CUTOUT":   optionPlainCutout,

		"WRAP_REPEAT": wrapNumber(material.Repeat),
		"WRAP_CLAMP":  wrapNumber(material.Clamp),
		"WRAP_MIRROR": wrapNumber(material.Mirror),

		"HEIGHTS_FROM_MAP":      heightsFromMap,
		"HEIGHTS_FROM_CUBE":     heightsFromCube,
		"HEIGHTS_FROM_FUNCTION": heightsFromFunction,
	}})
}

// ShadingProgram returns what parallax and material evaluation need besides [Table.Program], whose constants it overrides.
// The tessellator needs none of it, and so is not compiled again when it changes.
func (t *Table) ShadingProgram() wgsl.Program {
	constants := map[string]any{
		"SURFACE_FUNCTIONS":    len(t.surfaces.files) > 0,
		"EXTENDED_MATERIALS":   t.uses(needsExtension),
		"ALL_PARALLAX_MODES":   t.uses(needsAllParallaxModes),
		"NORMALS_FROM_HEIGHTS": t.uses(anyNormalsFromHeights),
		"PRECISE_HEIGHTS": t.uses(func(m *material.Material) bool {
			return m.Parallax.Mode == material.ParallaxExact || anyNormalsFromHeights(m)
		}),
		"TRANSLUCENCY":   t.translucent,
		"MAX_PARAMETERS": maxParameters,
	}
	for number, mode := range parallaxModes {
		constants["PARALLAX_"+strings.ToUpper(strings.ReplaceAll(string(mode), "-", "_"))] = number
	}
	return t.surfaces.program().With(wgsl.Program{Constants: constants})
}

// uses reports whether any material of the last update has a feature.
func (t *Table) uses(feature func(m *material.Material) bool) bool {
	for i := range t.materials {
		if feature(&t.materials[i]) {
			return true
		}
	}
	return false
}
