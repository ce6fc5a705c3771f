package material

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// Palette is a list of materials on the GPU, for the shaders of wgsl/material. They find it at @group(2).
type Palette struct {
	Bindings *gpu.Bindings

	constants *gpu.Buffer
	sets      []*Set   // one for each layer of the texture arrays
	reliefs   []relief // likewise
	side      int
	materials []Material
}

// materialConstants is Material in wgsl/material/palette.wgsl.
type materialConstants struct {
	OriginU        [3]float32
	RepeatsU       float32
	OriginV        [3]float32
	RepeatsV       float32
	Color          [3]float32
	Relief         float32
	Layers         [2]uint32
	Sloped         [2]uint32
	Midlevel       float32
	Displaced      float32
	Low            float32
	High           float32
	BlendOffset    float32
	BlendExponent  float32
	HeightStrength float32
	Variation      float32
	Steps          uint32
	Unused         [3]uint32
}

func setsOf(materials []Material) (sets []*Set) {
	for i := range materials {
		for _, set := range materials[i].sets() {
			if !slices.Contains(sets, set) {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// NewPalette uploads the textures of some materials, with mips. The scope owns the result.
func NewPalette(scope *gpu.Scope, materials []Material) (*Palette, error) {
	if len(materials) == 0 {
		return nil, fmt.Errorf("a palette needs a material")
	}
	p := &Palette{sets: setsOf(materials), materials: slices.Clone(materials)}
	for _, set := range p.sets {
		p.side = max(p.side, set.side())
	}
	array := func(label string, format gpu.Format) *gpu.Texture {
		return scope.Texture(gpu.TextureSpec{
			Label: label, Width: p.side, Height: p.side, Layers: len(p.sets), Mips: bits.Len(uint(p.side)), Format: format,
		})
	}
	colour, detail, height := array("albedo maps", gpu.RGBA8sRGB), array("normal maps", gpu.RGBA8), array("height maps", gpu.R16F)
	p.constants = scope.Buffer("materials", len(materials)*int(unsafe.Sizeof(materialConstants{})), gpu.Uniform)
	p.Bindings = scope.Bindings(gpu.Constants(p.constants), gpu.Sampled(colour), gpu.Sampled(detail), gpu.Sampled(height),
		gpu.Filter(scope.Sampler(gpu.SamplerSpec{Repeat: true})))
	if err := scope.Err(); err != nil {
		return nil, err
	}

	prepared := make([]texels, len(p.sets))
	parallel.For(len(p.sets), func(i int) { prepared[i] = p.sets[i].texels(p.side) })
	for layer, t := range prepared {
		p.reliefs = append(p.reliefs, newRelief(t.heights))
		for mip := range t.colour {
			scope.Fail(colour.Write(mip, layer, t.colour[mip]))
			scope.Fail(detail.Write(mip, layer, t.detail[mip]))
			scope.Fail(height.Write(mip, layer, t.height[mip]))
		}
	}
	return p, scope.Err()
}

// Holds reports whether [Palette.Update] takes these materials: as many as before, with the same sets.
func (p *Palette) Holds(materials []Material) bool {
	return len(materials) == len(p.materials) && slices.Equal(setsOf(materials), p.sets)
}

// Program returns the constants that the shaders need.
func (p *Palette) Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"MATERIALS":   len(p.materials),
		"MAP_SIDE":    float64(p.side),
		"SLOPED_MAPS": slices.ContainsFunc(p.sets, (*Set).sloped),
	}}
}

// sloped reports whether the set's normals come from its heights.
func (s *Set) sloped() bool { return s != nil && s.Normal == nil && s.Height != nil }

// Update sets the materials' values, and the eye that the shaders' positions are measured from.
func (p *Palette) Update(materials []Material, eye vec.V3) error {
	if !p.Holds(materials) {
		return fmt.Errorf("the palette was made for other texture sets")
	}
	constants := make([]materialConstants, len(materials))
	for i := range materials {
		if err := settings.Validate("material", &materials[i]); err != nil {
			return err
		}
		constants[i] = p.constantsOf(&materials[i], eye)
	}
	copy(p.materials, materials)
	return p.constants.Write(0, gpu.Bytes(constants))
}

func (p *Palette) constantsOf(m *Material, eye vec.V3) materialConstants {
	// Whole repeats are taken out here, in double precision, so that textures hold still far from the origin.
	within := func(repeats float64) [3]float32 {
		fraction := func(x float64) float64 { return x*repeats - math.Floor(x*repeats) }
		return vec.V3{X: fraction(eye.X), Y: fraction(eye.Y), Z: fraction(eye.Z)}.Float32()
	}
	repeatsU, repeatsV := 1/m.TileSize, m.Textures.aspect()/m.TileSize
	low, high := p.span(m)
	c := materialConstants{
		OriginU: within(repeatsU), RepeatsU: float32(repeatsU),
		OriginV: within(repeatsV), RepeatsV: float32(repeatsV),
		Color:  vec.V3{X: m.Color[0], Y: m.Color[1], Z: m.Color[2]}.Float32(),
		Relief: float32(m.Relief), Midlevel: float32(m.Midlevel), Low: float32(low), High: float32(high),
		BlendOffset:    float32(m.Triplanar.Offset),
		BlendExponent:  float32(m.Triplanar.Exponent),
		HeightStrength: float32(m.Triplanar.HeightStrength),
		Variation:      float32(m.Variation),
	}
	for i, set := range m.sets() {
		c.Layers[i] = uint32(slices.Index(p.sets, set))
		if set.sloped() {
			c.Sloped[i] = 1
		}
		if set == nil || set.Height == nil {
			c.Layers[i] |= noHeights
		}
	}
	if m.Displace {
		c.Displaced = 1
	}
	if m.Parallax.Mode != ParallaxOff {
		c.Steps = uint32(m.Parallax.Steps)
	}
	return c
}

// noHeights marks a layer whose set has no height map. It lies on the base surface at any midlevel.
const noHeights = 1 << 16

// reliefsOf returns the height maps that a material uses.
func (p *Palette) reliefsOf(m *Material) (reliefs []*relief) {
	for _, set := range m.sets() {
		if set != nil && set.Height != nil {
			reliefs = append(reliefs, &p.reliefs[slices.Index(p.sets, set)])
		}
	}
	return slices.Compact(reliefs)
}

// span returns the lowest and highest that a material's true surface lies above the base, in metres.
func (p *Palette) span(m *Material) (low, high float64) {
	reliefs := p.reliefsOf(m)
	if m.Top == nil && len(reliefs) == 1 {
		low, high = math.Inf(1), math.Inf(-1)
	}
	for _, r := range reliefs {
		low, high = min(low, (r.low-m.Midlevel)*m.Relief), max(high, (r.high-m.Midlevel)*m.Relief)
	}
	return low, high
}

// Reach returns the farthest that a material of the last update moves a vertex, in metres.
func (p *Palette) Reach(material int) float64 {
	m := &p.materials[material]
	if !m.Displace {
		return 0
	}
	low, high := p.span(m)
	return max(-low, high)
}

// Error returns how far a material's displaced surface strays from triangles whose longest edge has
// some length, both in metres. It is a high percentile, not the greatest.
func (p *Palette) Error(material int, length float64) (worst float64) {
	m := &p.materials[material]
	if !m.Displace {
		return 0
	}
	for _, r := range p.reliefsOf(m) {
		worst = max(worst, r.error(length/m.TileSize, m.Relief/m.TileSize)*m.TileSize)
	}
	return worst
}
