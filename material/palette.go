package material

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// The most materials, texture sets and displacement functions that a palette holds.
const (
	MaxMaterials = 384
	MaxSets      = 256
	MaxFunctions = 4
)

// maxTexels bounds the top mips of all sets together, at ten bytes each. Beyond it they are scaled down.
const maxTexels = 8 * maxTextureSide * maxTextureSide

// Palette is a list of materials on the GPU, for the shaders of wgsl/material. They find it at @group(2).
type Palette struct {
	Bindings *gpu.Bindings

	constants *gpu.Buffer
	sets      []*Set   // one for each layer of the texture arrays
	reliefs   []relief // likewise
	side      int
	materials []Material
	functions []*wgsl.File
}

// NewPalette uploads the textures of some materials, with mips. The scope owns the result.
func NewPalette(scope *gpu.Scope, materials []Material) (*Palette, error) {
	p := &Palette{sets: []*Set{nil}}
	for i := range materials {
		for _, set := range materials[i].sets() {
			if !slices.Contains(p.sets, set) {
				p.sets = append(p.sets, set)
			}
			p.side = max(p.side, set.side())
		}
	}
	if len(p.sets) > MaxSets {
		return nil, fmt.Errorf("the scene has %d texture sets, and %d is the most", len(p.sets)-1, MaxSets-1)
	}
	for p.side = max(p.side, 1); (len(p.sets)-1)*p.side*p.side > maxTexels; {
		p.side /= 2
	}
	layers := max(len(p.sets)-1, 1) // a plain material needs none
	array := func(label string, format gpu.Format) *gpu.Texture {
		return scope.Texture(gpu.TextureSpec{Label: label, Width: p.side, Height: p.side, Layers: layers, Mips: bits.Len(uint(p.side)), Format: format})
	}
	colour, detail, height := array("albedo maps", gpu.RGBA8sRGB), array("normal maps", gpu.RGBA8), array("height maps", gpu.R16F)
	p.constants = scope.Buffer("materials", MaxMaterials*int(unsafe.Sizeof(materialConstants{})), gpu.Uniform)
	p.Bindings = scope.Bindings(gpu.Constants(p.constants), gpu.Sampled(colour), gpu.Sampled(detail), gpu.Sampled(height),
		gpu.Filter(scope.Sampler(gpu.SamplerSpec{Repeat: true})))
	if err := scope.Err(); err != nil {
		return nil, err
	}

	p.sets = p.sets[1:]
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

// Holds reports whether the palette has all the texture sets of some materials.
func (p *Palette) Holds(materials []Material) bool {
	for i := range materials {
		for _, set := range materials[i].sets() {
			if set != nil && !slices.Contains(p.sets, set) {
				return false
			}
		}
	}
	return true
}

// Update sets the materials, which the palette must hold, and the eye that the shaders' positions are measured from.
func (p *Palette) Update(materials []Material, eye vec.V3) error {
	if !p.Holds(materials) {
		return errors.New("the palette was made for other texture sets")
	}
	if len(materials) > MaxMaterials {
		return fmt.Errorf("the scene has %d materials, and %d is the most", len(materials), MaxMaterials)
	}
	p.functions = nil
	constants := make([]materialConstants, len(materials))
	for i := range materials {
		m := &materials[i]
		if i >= len(p.materials) || *m != p.materials[i] {
			if err := settings.Validate("material", m); err != nil {
				return err
			}
		}
		if m.Function != nil && !slices.Contains(p.functions, m.Function) {
			p.functions = append(p.functions, m.Function)
		}
		constants[i] = p.constantsOf(m, eye)
	}
	if len(p.functions) > MaxFunctions {
		return fmt.Errorf("the scene has %d displacement functions, and %d is the most", len(p.functions), MaxFunctions)
	}
	p.materials = append(p.materials[:0], materials...)
	return p.constants.Write(0, gpu.Bytes(constants))
}

// Material returns a material of the last update.
func (p *Palette) Material(index int) Material { return p.materials[index] }

var functionName = regexp.MustCompile(`\bdisplacement\b`)

// Program returns what the shaders need to know of the last update's materials.
func (p *Palette) Program() wgsl.Program {
	program := wgsl.Program{Files: map[string]wgsl.File{}, Constants: map[string]any{
		"MATERIALS":   MaxMaterials,
		"MAP_SIDE":    float64(p.side),
		"SLOPED_MAPS": slices.ContainsFunc(p.materials, func(m Material) bool { return m.sloped(m.Textures) || m.sloped(m.Top) }),
	}}
	for i := range MaxFunctions {
		number := strconv.Itoa(i)
		program.Constants["FUNCTION_"+number] = i < len(p.functions)
		if i < len(p.functions) {
			file := *p.functions[i]
			file.Text = functionName.ReplaceAllString(file.Text, "displacement_"+number)
			program.Files["user/displacement_"+number] = file
		}
	}
	return program
}

// Shading returns what shaders that import scene/spot need besides [Palette.Program].
// The tessellator needs none of it, and so is not compiled again when it changes.
func (p *Palette) Shading() wgsl.Program { return wgsl.Program{} }
