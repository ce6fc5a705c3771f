package gpumaterial

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// materialConstants is Material in wgsl/gpuscene/material/table.wgsl.
type materialConstants struct {
	OriginU        [3]float32
	RepeatsU       float32
	OriginV        [3]float32
	RepeatsV       float32
	Color          [3]float32
	Relief         float32
	Layers         [2]uint32
	Midlevel       float32
	Displaced      float32
	Low            float32
	High           float32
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
	Steps          uint32
	Options        uint32
	HeightSource   uint32
	BlendLimit     float32
	HexCells       [2]float32
	HexRotation    float32
	HexSharpness   float32
	AlphaCutoff    float32
	Order          float32
	Unused         [2]uint32
}

// What a layer number can carry besides the layer.
const (
	noHeights = 1 << (16 + iota) // it lies on the base surface at any midlevel
	noMaps
	sloped // its normals come from its heights
)

// Sources of heights on a mesh. Displacement functions follow.
const (
	heightsFromMap = iota
	heightsFromCube
	heightsFromFunction
)

// tilingPeriod is TILING_PERIOD in wgsl/gpuscene/material/tiling.wgsl.
const tilingPeriod = 64

// isSloped reports whether one of the material's sets takes its normals from its heights.
func isSloped(m *material.Material, set *material.Set) bool {
	return set != nil && set.Height != nil && (set.Normal == nil || m.Normals == material.NormalsHeight)
}

func (p *Table) constantsOf(m *material.Material, eye vec.V3) materialConstants {
	// Whole repeats are taken out here, in double precision, so that textures hold still far from the origin.
	period := 1.0
	if m.Hex.Enabled || hasDetail(m.Textures) || hasDetail(m.Top) {
		period = tilingPeriod
	}
	within := func(repeats float64) [3]float32 {
		fraction := func(x float64) float64 { return x*repeats - period*math.Floor(x*repeats/period) }
		return vec.V3{X: fraction(eye.X), Y: fraction(eye.Y), Z: fraction(eye.Z)}.Float32()
	}
	repeatsU, repeatsV := 1/m.TileSize, aspectOf(m.Textures)/m.TileSize
	low, high := p.span(m)
	sin, cos := math.Sincos(vec.Radians(m.UV.Rotation))
	wraps := []material.Wrap{material.Repeat, material.Clamp, material.Mirror}
	c := materialConstants{
		OriginU: within(repeatsU), RepeatsU: float32(repeatsU),
		OriginV: within(repeatsV), RepeatsV: float32(repeatsV),
		Color:  vec.V3{X: m.Color[0], Y: m.Color[1], Z: m.Color[2]}.Float32(),
		Relief: float32(m.Relief), Midlevel: float32(m.Midlevel), Low: float32(low), High: float32(high),
		Metallic: float32(m.Metallic), Roughness: float32(m.Roughness),
		BlendOffset:   float32(m.Triplanar.Offset),
		BlendExponent: float32(m.Triplanar.Exponent),
		AlphaCutoff:   float32(m.Alpha.Cutoff), Order: float32(m.Order),
		HeightStrength: float32(m.Triplanar.HeightStrength),
		Variation:      float32(m.Variation),
		UVFromU:        [2]float32{float32(cos * m.UV.Scale[0]), float32(-sin * m.UV.Scale[0])},
		UVFromV:        [2]float32{float32(sin * m.UV.Scale[1]), float32(cos * m.UV.Scale[1])},
		UVOffset:       [2]float32{float32(m.UV.Offset[0]), float32(m.UV.Offset[1])},
		Wrap:           [2]uint32{uint32(slices.Index(wraps, m.UV.WrapU)), uint32(slices.Index(wraps, m.UV.WrapV))},
	}
	for i, set := range setsOf(m) {
		c.Layers[i] = p.layerOf(m, set)
	}
	parallax := parallaxOf(m)
	for bit, on := range []bool{
		m.Mapping.Projected(), m.Normals == material.NormalsFlat, m.Cull == material.CullFront, m.Cull == material.CullNone, m.FrontFace == material.Clockwise,
		m.Alpha.Mode == material.AlphaCutout, m.Alpha.Mode == material.AlphaBlend, parallax.Depth && marches(parallax), parallax.Shadows && marches(parallax),
		m.Triplanar.Space == material.SpaceObject, m.Triplanar.Normals == material.BlendUDN, m.Hex.Enabled || m.Surface != nil,
	} {
		if on {
			c.Options |= 1 << bit
		}
	}
	if hasCube(m.Textures) {
		c.HeightSource = heightsFromCube
	}
	if m.Mapping == material.MappingBiplanar {
		c.BlendLimit = 0.57 // just under 1/sqrt(3)
	}
	if c.HexSharpness = 1; m.Hex.Enabled {
		// The grid must be the same after a period, in which it has whole columns and whole pairs of rows.
		columns, rows := tilingPeriod/m.Hex.Size, tilingPeriod/m.Hex.Size/aspectOf(m.Textures)*2/math.Sqrt(3)
		c.HexCells = [2]float32{float32(math.Round(columns) / tilingPeriod), float32(2 * max(math.Round(rows/2), 1) / tilingPeriod)}
		c.HexRotation, c.HexSharpness = float32(vec.Radians(m.Hex.Rotation)), float32(m.Hex.Sharpness)
	}
	if m.Textures == nil {
		c.Variation = 0
	}
	if m.Displace {
		c.Displaced = 1
	}
	c.Steps = uint32(parallax.Steps)
	return c
}

func (p *Table) layerOf(m *material.Material, set *material.Set) uint32 {
	if set == nil {
		return noMaps | noHeights
	}
	number := p.numberOf(layer{set: set})
	if set.Height == nil || hasCube(set) {
		number |= noHeights
	} else if isSloped(m, set) {
		number |= sloped
	}
	return number
}
