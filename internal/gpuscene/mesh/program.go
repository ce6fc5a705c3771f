package gpumesh

import (
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// Program returns the constants that a shader needs in order to import a module of wgsl/gpuscene/mesh.
func (m *Meshes) Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"SMOOTHED":           m.smoothing != tess.Flat,
		"PIECES":             m.hasPieces,
		"PHONG":              m.smoothing == tess.Phong,
		"PHONG_SHAPE_FACTOR": phongShapeFactor,

		"WORDS_PER_FACE":       wordsPerFace(m.smoothing),
		"FACE_VERTICES":        faceVertices,
		"FACE_SIDE_OWNERS":     faceSideOwners,
		"FACE_CORNER_OWNERS":   faceCornerOwners,
		"FACE_SIDE_CURVATURES": faceSideCurvatures,
		"FACE_SIDE_MAPPINGS":   faceSideMappings,
		"FACE_INTERIOR":        faceInterior,
		"FACE_START_NORMALS":   faceStartNormals,
		"FACE_END_NORMALS":     faceEndNormals,
		"VERTEX_POSITION":      vertexPosition,
		"VERTEX_UV":            vertexUV,
		"VERTEX_COLOR":         vertexColor,
		"NO_VERTEX":            noVertex,

		"SLOT_BITS":                   slotBits,
		"UV_DENSITY_BIAS":             float64(uvDensityBias),
		"UV_DENSITY_STEPS_PER_OCTAVE": float64(uvDensityStepsPerOctave),

		"INSTANCE_EYE_ROW":  eyeRow,
		"INSTANCE_LIST_ROW": listRow,
		"INSTANCE_ROWS":     instanceRows,
		"VARIATION_SPACING": float64(recentre.MillimetreRange),
		"VARIATION_RANGE":   float64(recentre.Remote),
		"SLOT_ROWS":         slotRows,

		"ERROR_TABLE_ENTRIES_PER_OCTAVE": float64(errorTableEntriesPerOctave),
		"ERROR_TABLE_MIN_LOG2":           errorTableFirstLog2 - 1.0/errorTableEntriesPerOctave, // where the first entry starts
		"ERROR_TABLE_MAX_INDEX":          errorTableEntries - 0.01,                             // just within the last entry
	}}
}
