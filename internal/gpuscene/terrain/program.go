package gputerrain

import (
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// Program returns the constants that the terrain's shader modules need.
func (t *Terrain) Program() wgsl.Program {
	constants := sharedConstants()
	constants["BICUBIC"] = t.inputs.Interpolation == heightfield.Bicubic
	constants["EDGE_LENGTHS"] = t.inputs.Metric == pyramid.EdgeLength
	constants["PAGED"] = t.pages != nil
	constants["HOLES"] = t.inputs.holes
	constants["ONE_LAYER"] = t.layerRules.count == 1
	return wgsl.Program{Constants: constants}
}

// sharedConstants returns those that are the same for every terrain. Each is described where Go declares it.
func sharedConstants() map[string]any {
	return map[string]any{
		"TERRAIN_FACE_CELLS":       faceCells,
		"TERRAIN_LAYERS":           terrain.MaxLayers,
		"TERRAIN_TINT_STOPS":       terrain.MaxStops,
		"TERRAIN_WATER_VERTICES":   WaterVertices,
		"TERRAIN_RELIEF_LENGTHS":   reliefLengths,
		"TERRAIN_RELIEF_MIN_LOG2":  float64(reliefMinLog2),
		"TERRAIN_TABLE_WIDTH_BITS": tableWidthBits,

		"TERRAIN_NOISE_FIELDS":  noiseFields,
		"TERRAIN_BORDER_NOISE":  borderNoise,
		"TERRAIN_RIPPLE_NOISE":  rippleNoise,
		"TERRAIN_NOISE_OCTAVES": maxNoiseOctaves,
		"TERRAIN_NOISE_SHEAR_X": noiseShearX,
		"TERRAIN_NOISE_SHEAR_Z": noiseShearZ,

		"PYRAMID_LEVELS":           pyramid.MaxLevels,
		"PYRAMID_EDGES_PER_SQUARE": pyramid.EdgesPerSquare,
		"PYRAMID_HOLE_BIT":         pyramid.HoleBit,
		"PYRAMID_SLOPE_MARGIN":     pyramid.SlopeMargin,
		"PYRAMID_CURVATURE_MARGIN": pyramid.CurvatureMargin,

		"CODE_MAX":              pyramid.MaxCode,
		"CODE_OF_ONE":           pyramid.CodeOfOne,
		"CODE_STEPS_PER_OCTAVE": pyramid.StepsPerOctave,
		"CODE_NESTING_STEPS":    pyramid.NestingSteps,

		"PAGE_BITS":          heightfield.PageBits,
		"PAGE_SAMPLES":       pyramid.PageSamples,
		"PAGE_FADE_CELLS":    pyramid.FadeCells,
		"PAGE_NODES":         pyramid.PageNodes,
		"PAGE_NODE_COLUMNS":  pyramid.NodeColumns,
		"PAGE_SLOT_COLUMNS":  slotColumns,
		"PAGE_SLOT_BITS":     slotBits,
		"PAGE_RECORD_ROWS":   recordRows,
		"PAGE_RECORD_TEXELS": recordTexels,

		"PAGE_NODE_BITS":       pyramid.NodeBits,
		"NODE_TEXELS_PER_PAIR": pyramid.TexelsPerPair,
		"NODE_FAR_STEP":        pyramid.FarStep,
		"NODE_SAG_STEP":        pyramid.SagStep,
		"NODE_CELL_EDGE_STEP":  pyramid.CellEdgeStep,
		"NODE_QUADRANT_STEP":   pyramid.QuadrantStep,
	}
}
