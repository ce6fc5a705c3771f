package material

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
)

// materialConstants is Material in wgsl/material/palette.wgsl.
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
	AlphaCutoff    float32
	Order          float32
	Unused         uint32
	Spare          [2]uint32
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

// sloped reports whether one of the material's sets takes its normals from its heights.
func (m *Material) sloped(set *Set) bool {
	return set != nil && set.Height != nil && (set.Normal == nil || m.Normals == NormalsHeight)
}

func (p *Palette) constantsOf(m *Material, eye vec.V3) materialConstants {
	// Whole repeats are taken out here, in double precision, so that textures hold still far from the origin.
	within := func(repeats float64) [3]float32 {
		fraction := func(x float64) float64 { return x*repeats - math.Floor(x*repeats) }
		return vec.V3{X: fraction(eye.X), Y: fraction(eye.Y), Z: fraction(eye.Z)}.Float32()
	}
	repeatsU, repeatsV := 1/m.TileSize, m.Textures.aspect()/m.TileSize
	low, high := p.span(m)
	sin, cos := math.Sincos(vec.Radians(m.UV.Rotation))
	wraps := []Wrap{Repeat, Clamp, Mirror}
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
	for i, set := range m.sets() {
		c.Layers[i] = p.layerOf(m, set)
	}
	for bit, on := range []bool{m.Mapping == MappingTriplanar, m.Normals == NormalsFlat, m.Cull == CullFront, m.Cull == CullNone, m.FrontFace == Clockwise,
		m.Alpha.Mode == AlphaCutout, m.Alpha.Mode == AlphaBlend, m.Parallax.Depth && m.Parallax.Mode != ParallaxOff} {
		if on {
			c.Options |= 1 << bit
		}
	}
	switch {
	case m.Function != nil:
		c.HeightSource = uint32(heightsFromFunction + slices.Index(p.functions, m.Function))
	case m.Textures.hasCube():
		c.HeightSource = heightsFromCube
	}
	if m.Textures == nil {
		c.Variation = 0
	}
	if m.Displace {
		c.Displaced = 1
	}
	if m.Parallax.Mode != ParallaxOff {
		c.Steps = uint32(m.Parallax.Steps)
	}
	return c
}

func (p *Palette) layerOf(m *Material, set *Set) uint32 {
	if set == nil {
		return noMaps | noHeights
	}
	layer := uint32(slices.Index(p.sets, set))
	if set.Height == nil || set.hasCube() {
		layer |= noHeights
	} else if m.sloped(set) {
		layer |= sloped
	}
	return layer
}
