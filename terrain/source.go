package terrain

import (
	"math"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// Roots is the number of a terrain's root patches: the halves of one square.
const Roots = 2

// rootBits is the side of that square in patch coordinates, as a power of two.
const rootBits = 30

// Source is a terrain on the GPU, for the shaders of wgsl/terrain. They find it at @group(1),
// and its layers' materials first in the palette at @group(2).
type Source struct {
	Bindings *gpu.Bindings

	shape     shape
	overlay   *overlay
	buffer    *gpu.Buffer
	constants terrainConstants
}

// shape is all that a source is built from.
type shape struct {
	grid          *Grid
	cell          [2]float64
	scale, offset float64
	interpolation Interpolation
	metric        Metric
}

func shapeOf(t *Terrain, metric Metric) shape {
	return shape{t.Grid, t.CellSize, t.HeightScale * t.exaggeration(), t.metres(0), t.Interpolation, metric}
}

// The relief's error is tabulated by the length of an edge, at every half octave from 2^-12 m.
const (
	reliefLengths  = 72
	shortestRelief = -12
)

// terrainConstants is Terrain in wgsl/terrain/types.wgsl.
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
	Unused       [3]uint32
	Ruggedness   float32
}

// NewSource builds a terrain's pyramid and uploads it. The scope owns the result.
func NewSource(scope *gpu.Scope, t *Terrain, metric Metric) (*Source, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	s := &Source{shape: shapeOf(t, metric)}
	f := newField(t)
	p := buildPyramid(f, s.shape.metric)
	s.buffer = scope.Buffer("terrain", int(unsafe.Sizeof(s.constants)), gpu.Uniform)
	var more []gpu.Binding
	s.overlay, more = newOverlay(scope, t)
	heights := newTable(scope, "terrain heights", gpu.R32F, f.heights)
	s.Bindings = scope.Bindings(append([]gpu.Binding{gpu.Constants(s.buffer),
		gpu.Sampled(heights),
		gpu.Sampled(newTable(scope, "terrain pyramid", gpu.RG32U, p.entries)),
		gpu.Sampled(newOverview(scope, f)),
		gpu.Filter(scope.Sampler(gpu.SamplerSpec{})),
		gpu.Sampled(heights)}, more...)...)

	low, high := t.Altitudes()
	s.constants = terrainConstants{
		Cells: [2]uint32{uint32(f.columns), uint32(f.rows)}, CellSize: f.cell, Low: f.low, High: f.high,
		FractionBits: uint32(rootBits - (len(p.levels) - 1)),
		Ruggedness:   float32(max(high-low, 1)),
	}
	for i, level := range p.levels {
		s.constants.Levels[i] = [4]uint32{uint32(level.first), uint32(level.columns + 1)}
	}
	return s, scope.Err()
}

// Holds reports whether the source still has the shape of a terrain and a metric.
func (s *Source) Holds(t *Terrain, metric Metric) bool {
	return s.shape == shapeOf(t, metric) && s.overlay.holds(t)
}

// Program returns the constants that the shaders need.
func (s *Source) Program() wgsl.Program {
	constants := map[string]any{
		"BICUBIC":      s.shape.interpolation == Bicubic,
		"EDGE_LENGTHS": s.shape.metric == EdgeLength,
	}
	s.overlay.constants(constants)
	return wgsl.Program{Constants: constants}
}

// Patches returns the terrain as the tessellator takes it, displaced by the materials of a palette.
func (s *Source) Patches(palette *material.Palette) tess.Source {
	return tess.Source{
		Program: s.Program().With(palette.Program()).With(wgsl.Program{Imports: []string{"terrain/source"}}),
		Groups:  []*gpu.Bindings{s.Bindings, palette.Bindings},
		Roots:   Roots, Faces: s.faces(), Quads: s.faces(),
	}
}

// faces counts the tiles that uniform mode dices.
func (s *Source) faces() int {
	const faceCells = 64
	return int((s.constants.Cells[0]+faceCells-1)/faceCells) * int((s.constants.Cells[1]+faceCells-1)/faceCells)
}

// Update sets the terrain's layers, and the eye that the shaders' positions are measured from.
// Update the palette first.
func (s *Source) Update(t *Terrain, palette *material.Palette, eye vec.V3) error {
	c := &s.constants
	c.Eye = eye.Float32()
	c.EyeHeightLow = float32(eye.Y - float64(c.Eye[1]))
	for axis, along := range [2]float64{eye.X, eye.Z} {
		unit := math.Ldexp(s.shape.cell[axis], -int(c.FractionBits))
		end := float64(c.Cells[axis] << c.FractionBits)
		at := along/unit + end/2
		nearest := min(max(math.Round(at), 0), end)
		c.EyeAt[axis], c.EyeRest[axis] = int32(nearest), float32((at-nearest)*unit)
	}

	if err := s.overlay.update(t, eye); err != nil {
		return err
	}
	layers := t.layers()
	c.Reach = 0
	for i := range layers {
		c.Reach = max(c.Reach, float32(palette.Reach(i)))
	}
	s.tabulateRelief(palette, len(layers))
	return s.buffer.Write(0, gpu.BytesOf(c))
}

// tabulateRelief notes each layer's error by the length of an edge, made to grow by tess.Nesting at least.
func (s *Source) tabulateRelief(palette *material.Palette, layers int) {
	var shorter [MaxLayers]float32
	errorOf := palette.Error
	if s.shape.metric == Vertical {
		errorOf = palette.HeightError
	}
	for i := range s.constants.ReliefErrors {
		length := math.Exp2(shortestRelief + float64(i)/2)
		for layer := range layers {
			shorter[layer] = max(shorter[layer]*tess.Nesting, float32(errorOf(layer, length, palette.Material(layer).TileSize)))
		}
		s.constants.ReliefErrors[i] = shorter
	}
}
