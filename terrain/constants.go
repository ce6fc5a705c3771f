package terrain

import (
	"math"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/tess"
)

// The relief's error is tabulated by the length of an edge, at every half octave from 2^-12 m.
const (
	reliefLengths  = 72
	shortestRelief = -12
)

// terrainConstants is Terrain in wgsl/gpuscene/terrain/types.wgsl.
type terrainConstants struct {
	Cells        [2]uint32
	CellSize     [2]float32
	EyeAt        [2]int32
	EyeRest      [2]float32
	Eye          [3]float32
	EyeHeightLow float32
	Low, High    float32
	FractionBits uint32
	Reach        float32
	Levels       [maxLevels][4]uint32
	ReliefErrors [reliefLengths][MaxLayers]float32
	Span         [2]float32
	TopLevel     uint32
	Ruggedness   float32
	Root         [4]uint32
}

// tabulateRelief notes each layer's error by the length of an edge, made to grow by tess.Nesting at least.
func (s *source) tabulateRelief(materialTable *gpumaterial.Table, layers int) {
	var shorter [MaxLayers]float32
	errorOf := materialTable.DisplacementError
	if s.shape.metric == terraingpu.Vertical {
		errorOf = materialTable.MaxHeightError
	}
	for i := range s.constants.ReliefErrors {
		length := math.Exp2(shortestRelief + float64(i)/2)
		for layer := range layers {
			shorter[layer] = max(shorter[layer]*tess.Nesting, float32(errorOf(layer, length, materialTable.Material(layer).TileSize)))
		}
		s.constants.ReliefErrors[i] = shorter
	}
}
