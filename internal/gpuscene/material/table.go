// Package gpumaterial holds a scene's materials on the GPU: their maps in texture arrays, their settings in
// uniform buffers and their users' WGSL. It also tells the tessellator how far their relief strays from a triangle.
package gpumaterial

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// The most materials, texture sets, displacement functions and surface functions that a palette holds.
// A set's emission and opacity count as one more set, and so do its detail maps, and each texture of a surface function.
const (
	MaxMaterials = 368 // as many as fit in a uniform buffer
	MaxSets      = 256
	MaxFunctions = 4
	MaxSurfaces  = 8
)

// maxParameters bounds the parameters and textures of all materials' surface functions together.
const maxParameters = 4096

// Table is a list of materials on the GPU, for the shaders of wgsl/gpuscene/material. They find it at @group(2).
type Table struct {
	Bindings *gpu.Bindings

	textures
	constants, finishes, parameters *gpu.Buffer

	materials           []material.Material
	functions, surfaces userCode
	values              []materialConstants
	last                snapshot // of the materials, if they were adopted without error
	version             int
}

// New uploads the textures of some materials, with mips. The scope owns the result.
func New(scope *gpu.Scope, materials []material.Material) (*Table, error) {
	n, err := needsOf(materials)
	if err != nil {
		return nil, err
	}
	p := &Table{functions: userCode{kind: &displacementKind}, surfaces: userCode{kind: &surfaceKind}}
	if p.textures, err = newTextures(scope, n); err != nil {
		return nil, err
	}
	p.constants = scope.Buffer("materials", MaxMaterials*int(unsafe.Sizeof(materialConstants{})), gpu.Uniform)
	p.finishes = scope.Buffer("finishes", MaxMaterials*int(unsafe.Sizeof(finishConstants{})), gpu.Uniform)
	p.parameters = scope.Buffer("surface parameters", maxParameters*int(unsafe.Sizeof([4]float32{})), gpu.Uniform)
	sizes := scope.Buffer("map sizes", int(unsafe.Sizeof(p.sizes)), gpu.Uniform)
	p.Bindings = scope.Bindings(gpu.Constants(p.constants), gpu.Sampled(p.colour), gpu.Sampled(p.data), gpu.Sampled(p.height),
		gpu.Filter(scope.Sampler(gpu.SamplerSpec{Repeat: true})), gpu.Constants(sizes),
		gpu.Constants(p.finishes), gpu.Constants(p.parameters), gpu.Sampled(p.tops))
	if err := scope.Err(); err != nil {
		return nil, err
	}
	return p, sizes.Write(0, gpu.BytesOf(&p.sizes))
}

// Fits reports whether the palette has all the textures that some materials need.
func (p *Table) Fits(materials []material.Material) bool {
	if p.last.matches(materials) {
		return true
	}
	n, err := needsOf(materials)
	return err == nil && p.meets(n)
}

// Update sets the materials, which the palette must hold, and the eye that the shaders' positions are measured from.
func (p *Table) Update(materials []material.Material, eye vec.V3) error {
	if !p.last.matches(materials) {
		p.last = snapshot{}
		if err := p.adopt(materials); err != nil {
			return err
		}
		p.last = snapshotOf(materials)
	}
	for i := range materials {
		heightSource := p.values[i].HeightSource
		if p.values[i] = p.constantsOf(&materials[i], eye); materials[i].Function != nil {
			p.values[i].HeightSource = heightSource
		}
	}
	return p.constants.Write(0, gpu.Bytes(p.values))
}

// adopt checks some materials, and uploads all of them that does not depend on the eye.
func (p *Table) adopt(materials []material.Material) error {
	if !p.Fits(materials) {
		return errors.New("the palette was made for other texture sets")
	}
	if len(materials) > MaxMaterials {
		return fmt.Errorf("the scene has %d materials, and %d is the most", len(materials), MaxMaterials)
	}
	p.version++
	p.functions.restart()
	p.surfaces.restart()
	p.values = make([]materialConstants, len(materials))
	finishes := make([]finishConstants, len(materials))
	var parameters [][4]float32
	for i := range materials {
		m := &materials[i]
		if err := settings.Validate("material", m); err != nil {
			return err
		}
		finishes[i] = p.finishOf(m)
		if m.Function != nil {
			number, err := p.functions.add(*m.Function, nil)
			if err != nil {
				return err
			}
			p.values[i].HeightSource = uint32(heightsFromFunction + number)
		}
		if m.Surface != nil {
			names, values, err := p.parametersOf(m.Surface)
			if err != nil {
				return err
			}
			number, err := p.surfaces.add(m.Surface.File, names)
			if err != nil {
				return err
			}
			finishes[i].Surface, finishes[i].FirstParameter = uint32(1+number), uint32(len(parameters))
			parameters = append(parameters, values...)
		}
	}
	if len(parameters) > maxParameters {
		return fmt.Errorf("the scene's surface functions have %d parameters and textures, and %d is the most", len(parameters), maxParameters)
	}
	p.materials = append(p.materials[:0], materials...)
	return errors.Join(p.finishes.Write(0, gpu.Bytes(finishes)), p.parameters.Write(0, gpu.Bytes(parameters)))
}

// Version rises whenever an update changes more than the eye.
func (p *Table) Version() int { return p.version }

// Material returns a material of the last update.
func (p *Table) Material(index int) *material.Material { return &p.materials[index] }

func (p *Table) uses(feature func(m *material.Material) bool) bool {
	return slices.ContainsFunc(p.materials, func(m material.Material) bool { return feature(&m) })
}

// Program returns what shaders need to know of the last update's materials in order to find their heights.
func (p *Table) Program() wgsl.Program {
	program := p.functions.program()
	program.Constants["MATERIALS"] = MaxMaterials
	program.Constants["FINE_HEIGHTS"] = false
	program.Constants["RARE_MAPPINGS"] = p.uses(func(m *material.Material) bool { return m.Hex.Enabled || m.Mapping == material.MappingBiplanar })
	return program
}

// ShadingProgram returns what shaders that import scene/spot need besides [Table.Program].
// The tessellator needs none of it, and so is not compiled again when it changes.
func (p *Table) ShadingProgram() wgsl.Program {
	program := p.surfaces.program()
	program.Constants["PARAMETERS"] = maxParameters
	program.Constants["SURFACES"] = len(p.surfaces.files) > 0
	program.Constants["SLOPED_MAPS"] = p.uses(func(m *material.Material) bool { return isSloped(m, m.Textures) || isSloped(m, m.Top) })
	program.Constants["FINE_HEIGHTS"] = p.uses(func(m *material.Material) bool {
		return m.Parallax.Mode == material.ParallaxExact || isSloped(m, m.Textures) || isSloped(m, m.Top)
	})
	program.Constants["RICH_MAPS"] = p.uses(isRich)
	program.Constants["MORE_PARALLAX"] = p.uses(needsMoreParallax)
	return program
}
