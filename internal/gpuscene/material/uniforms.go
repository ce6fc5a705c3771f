package gpumaterial

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// materialUniform is Material in wgsl/gpuscene/material/table.wgsl, which documents its fields.
type materialUniform struct {
	OriginU        [3]float32
	RepeatsU       float32
	OriginV        [3]float32
	RepeatsV       float32
	Color          [3]float32
	Relief         float32
	Layers         [2]uint32
	Midlevel       float32
	Displaced      float32
	MinHeight      float32
	MaxHeight      float32
	Metallic       float32
	Roughness      float32
	BlendOffset    float32
	BlendExponent  float32
	HeightStrength float32
	Variation      float32
	UVFromU        [2]float32
	UVFromV        [2]float32
	UVOffset       [2]float32
	Wrap           [2]uint32
	ParallaxSteps  uint32
	Options        uint32
	HeightSource   uint32
	BiplanarLimit  float32
	HexCells       [2]float32
	HexRotation    float32
	HexSharpness   float32
	AlphaCutoff    float32
	Order          float32
	Sway           float32
	Translucency   float32
}

// The bits of materialUniform.Options.
const (
	optionProjected     = 1 << iota // the maps are projected even on a mesh with UVs
	optionFlat                      // shading uses the triangles' normals
	optionCullFront                 // in place of the back
	optionCullNone                  // both sides are drawn
	optionClockwise                 // the front is the side from which the corners run clockwise
	optionCutout                    // alpha is tested
	optionBlend                     // alpha is coverage
	optionParallaxDepth             // the parallax hit's depth is written
	optionSelfShadow                // the relief shadows itself
	optionObjectSpace               // projections are fixed to the object
	optionUDN                       // in place of whiteout normal blending
	optionProcedural                // the maps at a mesh's UVs do not describe the surface fully
	optionPlainCutout               // see [IsPlainCutout]
)

// An element of materialUniform.Layers has the number of a layer, above it that of a height map unless they share one, and then flags.
const (
	layerBits, heightBits   = 15, 14
	layerNoHeights          = 1 << 29 // the set has no height map, so it lies on the base surface at any midlevel
	layerNoMaps             = 1 << 30 // there is no such layer
	layerNormalsFromHeights = 1 << 31 // in place of a normal map
)

// The sources of heights on a mesh.
const (
	heightsFromMap = iota
	heightsFromCube
	heightsFromFunction // plus the function's number
)

// TilingPeriod is the number of repeats after which hex tiling and detail maps are the same again.
// Texture coordinates can therefore be reduced modulo it, which keeps them precise far from the origin.
const TilingPeriod = 64

// biplanarLimit is just under 1/sqrt(3), so that all three projections keep some weight on the cube's diagonals.
const biplanarLimit = 0.57

func wrapNumber(w material.Wrap) int {
	return slices.Index([]material.Wrap{material.Repeat, material.Clamp, material.Mirror}, w)
}

// uniformOf fills all the fields but the origins.
func (t *Table) uniformOf(m *material.Material, heightSource uint32) materialUniform {
	repeats := scaleOf(m).repeats
	minHeight, maxHeight := t.heightRange(m)
	sin, cos := math.Sincos(vec.Radians(m.UV.Rotation))
	u := materialUniform{
		RepeatsU: float32(repeats[0]), RepeatsV: float32(repeats[1]),
		Color:  vec.Of(m.Color).Float32(),
		Relief: float32(m.Relief), Midlevel: float32(m.Midlevel), MinHeight: float32(minHeight), MaxHeight: float32(maxHeight),
		Metallic: float32(m.Metallic), Roughness: float32(m.Roughness),
		BlendOffset:    float32(m.Triplanar.Offset),
		BlendExponent:  float32(m.Triplanar.Exponent),
		HeightStrength: float32(m.Triplanar.HeightStrength),
		UVFromU:        [2]float32{float32(cos * m.UV.Scale[0]), float32(-sin * m.UV.Scale[0])},
		UVFromV:        [2]float32{float32(sin * m.UV.Scale[1]), float32(cos * m.UV.Scale[1])},
		UVOffset:       [2]float32{float32(m.UV.Offset[0]), float32(m.UV.Offset[1])},
		Wrap:           [2]uint32{uint32(wrapNumber(m.UV.WrapU)), uint32(wrapNumber(m.UV.WrapV))},
		ParallaxSteps:  uint32(effectiveParallax(m).Steps),
		Options:        optionsOf(m),
		HeightSource:   heightSource,
		HexSharpness:   1,
		AlphaCutoff:    float32(m.Alpha.Cutoff),
		Order:          float32(m.Order),
		Sway:           float32(m.Sway),
		Translucency:   float32(m.Translucency),
	}
	for i, set := range sideAndTopSets(m) {
		u.Layers[i] = t.mainLayerWithFlags(m, set)
	}
	if m.Displace {
		u.Displaced = 1
	}
	if m.Textures != nil {
		u.Variation = float32(m.Variation)
	}
	if m.Mapping == material.MappingBiplanar {
		u.BiplanarLimit = biplanarLimit
	}
	if m.Hex.Enabled {
		u.HexCells, u.HexRotation, u.HexSharpness = hexCellsPerRepeat(m), float32(vec.Radians(m.Hex.Rotation)), float32(m.Hex.Sharpness)
	}
	return u
}

// hexCellsPerRepeat returns the hexagonal grid's columns and rows. They are rounded so that a TilingPeriod
// has whole columns, and whole pairs of rows, since every other row is offset.
func hexCellsPerRepeat(m *material.Material) [2]float32 {
	columns, rows := TilingPeriod/m.Hex.Size, TilingPeriod/m.Hex.Size/aspectRatio(m.Textures)*2/math.Sqrt(3)
	return [2]float32{float32(math.Round(columns) / TilingPeriod), float32(2 * max(math.Round(rows/2), 1) / TilingPeriod)}
}

func optionsOf(m *material.Material) (options uint32) {
	set := func(option uint32, on bool) {
		if on {
			options |= option
		}
	}
	parallax := effectiveParallax(m)
	set(optionProjected, m.Mapping.Projected())
	set(optionFlat, m.Normals == material.NormalsFlat)
	set(optionCullFront, m.Cull == material.CullFront)
	set(optionCullNone, m.Cull == material.CullNone)
	set(optionClockwise, m.FrontFace == material.Clockwise)
	set(optionCutout, m.Alpha.Mode == material.AlphaCutout)
	set(optionBlend, m.Alpha.Mode == material.AlphaBlend)
	set(optionParallaxDepth, parallax.Depth && marches(parallax.Mode))
	set(optionSelfShadow, parallax.Shadows && marches(parallax.Mode))
	set(optionObjectSpace, m.Triplanar.Space == material.SpaceObject)
	set(optionUDN, m.Triplanar.Normals == material.BlendUDN)
	set(optionProcedural, m.Hex.Enabled || m.Surface != nil)
	set(optionPlainCutout, IsPlainCutout(m))
	return options
}

// mainLayerWithFlags returns an element of materialUniform.Layers.
func (t *Table) mainLayerWithFlags(m *material.Material, set *material.Set) uint32 {
	word := t.layerNumber(layer{set: set})
	if index, ok := t.required.heightIndex[set]; ok {
		_, perSet := t.required.heightLayout()
		if number := t.heights.numbers[index*perSet]; t.sharesNumbers {
			word |= number
		} else {
			word |= number << layerBits
		}
	}
	switch {
	case set == nil || set.Height == nil || hasCubeMap(set):
		return word | layerNoHeights
	case normalsFromHeights(m, set):
		return word | layerNormalsFromHeights
	}
	return word
}

// canShareNumbers reports whether one number can stand for each set's layer and its height map, as it usually can.
// Unpacking two makes forward shading 15% slower on an NVIDIA H200.
func (t *Table) canShareNumbers() bool {
	_, perSet := t.required.heightLayout()
	for set, index := range t.required.heightIndex {
		if own := t.layerNumber(layer{set: set}); own != layerNoMaps && own != t.heights.numbers[index*perSet] {
			return false
		}
	}
	return perSet == 1 && len(t.colors.Value().packed)+len(t.heights.packed) == 0
}

// layerNumber returns the number by which shaders find a layer, or layerNoMaps.
func (t *Table) layerNumber(l layer) uint32 {
	if index, ok := t.required.layerIndex[l]; ok {
		return t.colors.Value().numbers[index]
	}
	return layerNoMaps
}
