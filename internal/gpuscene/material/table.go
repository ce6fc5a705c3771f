package gpumaterial

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// The limits of a table.
const (
	MaxMaterials = 368 // so that they fit in a uniform buffer of 64 KiB
	MaxFunctions = 4   // different displacement functions; wgsl/gpuscene/material/object_height.wgsl has a branch for each

	maxSurfaceFunctions = 8    // likewise, in surface_function.wgsl
	maxLayers           = 256  // of a texture array, by WebGPU's default limits
	maxParameters       = 4096 // parameters and textures of all surface functions together: 64 KiB
)

// Table is a list of materials on the GPU.
type Table struct {
	// Bindings is the shaders' @group(2).
	Bindings *gpu.Bindings

	arrays                                           *textureArrays
	materialBuffer, extensionBuffer, parameterBuffer *gpu.Buffer

	// inputs is what the fields below were made from. It is nil at first, and after an error.
	inputs                  snapshot
	version                 int
	materials               []material.Material
	displacements, surfaces userFunctions
	translucent             bool
	heightSources           []uint32

	uniforms []materialUniform // reused, so that a frame allocates nothing
}

// New uploads the textures of some materials, with mips. The scope owns the result.
func New(scope *gpu.Scope, materials []material.Material) (*Table, error) {
	required, err := requirementsOf(materials)
	if err != nil {
		return nil, err
	}
	arrays, err := newTextureArrays(scope, required)
	if err != nil {
		return nil, err
	}
	t := &Table{
		arrays:          arrays,
		materialBuffer:  scope.Buffer("materials", MaxMaterials*int(unsafe.Sizeof(materialUniform{})), gpu.Uniform),
		extensionBuffer: scope.Buffer("material extensions", MaxMaterials*int(unsafe.Sizeof(extensionUniform{})), gpu.Uniform),
		parameterBuffer: scope.Buffer("surface parameters", maxParameters*int(unsafe.Sizeof([4]float32{})), gpu.Uniform),
		displacements:   userFunctions{kind: &displacementKind},
		surfaces:        userFunctions{kind: &surfaceKind},
	}
	sizes := scope.BufferOf("map sizes", gpu.BytesOf(&arrays.sizes), gpu.Uniform)
	t.Bindings = scope.Bindings(
		gpu.Constants(t.materialBuffer), gpu.Sampled(arrays.color), gpu.Sampled(arrays.data), gpu.Sampled(arrays.heights),
		gpu.Filter(scope.Sampler(gpu.SamplerSpec{Repeat: true})), gpu.Constants(sizes),
		gpu.Constants(t.extensionBuffer), gpu.Constants(t.parameterBuffer), gpu.Sampled(arrays.maxHeights))
	return t, scope.Err()
}

// Fits reports whether the table has all the textures that some materials need.
func (t *Table) Fits(materials []material.Material) bool {
	if t.inputs.matches(materials) {
		return true
	}
	required, err := requirementsOf(materials)
	return err == nil && t.arrays.satisfy(required)
}

// Update sets the materials, which the table must fit, and the eye that the shaders' positions are measured from.
func (t *Table) Update(materials []material.Material, eye vec.V3) error {
	if !t.inputs.matches(materials) {
		t.inputs = nil
		if err := t.setMaterials(materials); err != nil {
			return err
		}
		t.inputs = snapshotOf(materials)
	}
	t.uniforms = t.uniforms[:0]
	for i := range materials {
		t.uniforms = append(t.uniforms, t.uniformOf(&materials[i], t.heightSources[i], eye))
	}
	return t.materialBuffer.Write(0, gpu.Bytes(t.uniforms))
}

// setMaterials validates some materials, and does the part of an update that does not depend on the eye.
func (t *Table) setMaterials(materials []material.Material) error {
	if !t.Fits(materials) {
		return errors.New("the material table was made for other texture sets")
	}
	if len(materials) > MaxMaterials {
		return fmt.Errorf("the scene has %d materials, and %d is the most", len(materials), MaxMaterials)
	}
	t.version++
	t.displacements.reset()
	t.surfaces.reset()
	t.heightSources = make([]uint32, len(materials))
	extensions := make([]extensionUniform, len(materials))
	var parameters [][4]float32
	for i := range materials {
		m := &materials[i]
		if err := settings.Validate("material", m); err != nil {
			return err
		}
		source, err := t.addHeightSource(m)
		if err != nil {
			return err
		}
		t.heightSources[i], extensions[i] = source, t.extensionOf(m)
		if m.Surface == nil {
			continue
		}
		expressions, values, err := t.parametersOf(m.Surface)
		if err != nil {
			return err
		}
		number, err := t.surfaces.add(m.Surface.File, expressions)
		if err != nil {
			return err
		}
		extensions[i].SurfaceFunction, extensions[i].FirstParameter = uint32(1+number), uint32(len(parameters))
		parameters = append(parameters, values...)
	}
	if len(parameters) > maxParameters {
		return fmt.Errorf("the scene's surface functions have %d parameters and textures, and %d is the most", len(parameters), maxParameters)
	}
	t.materials = append(t.materials[:0], materials...)
	t.translucent = t.uses(func(m *material.Material) bool { return m.Translucency > 0 })
	return errors.Join(t.extensionBuffer.Write(0, gpu.Bytes(extensions)), t.parameterBuffer.Write(0, gpu.Bytes(parameters)))
}

// addHeightSource returns a material's source of heights, and registers its displacement function if it has one.
func (t *Table) addHeightSource(m *material.Material) (uint32, error) {
	switch {
	case m.Function != nil:
		number, err := t.displacements.add(*m.Function, nil)
		return uint32(heightsFromFunction + number), err
	case hasCubeMap(m.Textures):
		return heightsFromCube, nil
	}
	return heightsFromMap, nil
}

// Version rises whenever an update changes more than the eye.
func (t *Table) Version() int { return t.version }

// Material returns a material of the last update.
func (t *Table) Material(index int) *material.Material { return &t.materials[index] }

// Translucent reports whether a material of the last update is translucent.
func (t *Table) Translucent() bool { return t.translucent }
