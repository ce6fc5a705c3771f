package gputerrain

import (
	"math"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// The error of the layers' relief is tabulated by the length of an edge, at every half octave from 2^reliefMinLog2 metres.
const (
	reliefLengths = 72
	reliefMinLog2 = -12
)

// uniforms is Terrain in wgsl/gpuscene/terrain/types.wgsl, which describes the fields.
type uniforms struct {
	Cells             [2]uint32
	CellSize          [2]float32
	EyeAt             [2]int32
	EyeOffset         [2]float32
	EyeHeight         float32
	EyeHeightResidual float32
	FractionBits      uint32
	MaxDisplacement   float32
	HeightRange       [2]float32
	HeightSpan        float32
	TopLevel          uint32
	RootNode          [4]uint32
	TableRowBits      [4]uint32
	Levels            [pyramid.MaxLevels][4]uint32
	ReliefErrors      [reliefLengths][terrain.MaxLayers]float32
}

func newUniforms(p *pyramid.Params, g *heightfield.Grid) uniforms {
	// Edits may go this far outside the heights' range before the terrain must be uploaded again. The term in cells serves a flat one.
	low, high := p.HeightBounds(g)
	headroom := (high-low)/2 + 64*float32(max(p.CellSize[0], p.CellSize[1]))
	cells := g.Cells().Max
	return uniforms{
		Cells:        [2]uint32{uint32(cells.X), uint32(cells.Y)},
		CellSize:     [2]float32{float32(p.CellSize[0]), float32(p.CellSize[1])},
		FractionBits: uint32(rootBits - heightfield.RootLevel(cells)),
		HeightRange:  [2]float32{low - headroom, high + headroom},
	}
}

func (u *uniforms) setTables(p *pyramid.Pyramid) {
	u.TableRowBits = [4]uint32{tableRowBits(len(p.Heights)), tableRowBits(len(p.Entries))}
	for i, level := range p.Levels {
		u.Levels[i] = [4]uint32{uint32(level.First), uint32(level.Columns + 1)}
	}
}

// setEye splits the eye's position into parts that single precision holds exactly, and small remainders.
func (u *uniforms) setEye(eye vec.V3, cellSize [2]float64) {
	u.EyeHeight = float32(eye.Y)
	u.EyeHeightResidual = float32(eye.Y - float64(u.EyeHeight))
	for axis, along := range [2]float64{eye.X, eye.Z} {
		unit := math.Ldexp(cellSize[axis], -int(u.FractionBits)) // metres per patch coordinate
		end := float64(u.Cells[axis] << u.FractionBits)
		at := along/unit + end/2
		nearest := min(max(math.Round(at), 0), end)
		u.EyeAt[axis], u.EyeOffset[axis] = int32(nearest), float32((at-nearest)*unit)
	}
}

// reliefInputs is what setRelief depends on, besides the metric.
type reliefInputs struct {
	materials       *gpumaterial.Table
	version, layers int
}

// setRelief sets the layers' maximum displacement, and tabulates their errors.
// Each error is at least tess.Nesting times that of the next shorter length, so that edges stay nested.
func (u *uniforms) setRelief(materials *gpumaterial.Table, layers int, metric pyramid.Metric) {
	u.MaxDisplacement = 0
	for layer := range layers {
		u.MaxDisplacement = max(u.MaxDisplacement, float32(materials.MaxDisplacement(layer)))
	}
	errorOf := materials.DisplacementError
	if metric == pyramid.Vertical {
		errorOf = materials.MaxHeightError
	}
	var errors [terrain.MaxLayers]float32
	for i := range u.ReliefErrors {
		length := math.Exp2(reliefMinLog2 + float64(i)/2)
		for layer := range layers {
			errors[layer] = max(errors[layer]*tess.Nesting, float32(errorOf(layer, length, materials.Material(layer).TileSize)))
		}
		u.ReliefErrors[i] = errors
	}
}
