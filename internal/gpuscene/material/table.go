package gpumaterial

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// The limits of a table.
const (
	MaxMaterials = 1 << 16
	// MaxMeshMaterials is the most in one mesh, whose edges each pack two numbers of MeshMaterialBits.
	MaxMeshMaterials = 1 << MeshMaterialBits
	MeshMaterialBits = 12
	MaxFunctions     = 4 // different displacement functions; wgsl/gpuscene/material/object_height.wgsl has a branch for each

	maxSurfaceFunctions = 8     // likewise, in surface_function.wgsl
	maxLayers           = 32000 // so that their numbers fit in layerBits
	maxHeightMaps       = 8000  // likewise in heightBits, with a maximum mipmap for each
	maxParameters       = 4096  // parameters and textures of all surface functions together: 64 KiB

	// uniformMaterials is how many fit in a uniform buffer of 64 KiB. If there are more, all are in a texture.
	uniformMaterials = 368
)

// Options is what a table's textures depend on, besides the materials.
type Options struct {
	TextureMB int // the memory for all maps, in MiB; 0 for [DefaultTextureMB]
	// OnTerrain is how many of the first materials are the terrain's. It fills much of a picture, so its maps get the fastest layout.
	OnTerrain int
}

func (o Options) bytes() int64 { return int64(cmp.Or(o.TextureMB, DefaultTextureMB)) << 20 }

// Table is a list of materials on the GPU. Its methods keep the slices of materials that they are given, which must not change afterwards.
type Table struct {
	// Bindings is the shaders' @group(2). An update can replace it.
	Bindings *gpu.Bindings

	device   *gpu.Device
	options  Options
	required *requirements
	budget   textureBudget
	heights  *heightArray
	colors   cache.Slot[colorArrays]
	records  cache.Resource[bindingInputs, gpu.Texture]
	sampler  *gpu.Sampler

	materialBuffer, extensionBuffer, parameterBuffer, sizeBuffer *gpu.Buffer

	// inputs is what the fields below were made from. It is nil at first, and after an error.
	inputs                  *snapshot
	version                 int
	materials               []material.Material
	displacements, surfaces userFunctions
	translucent             bool
	sharesNumbers           bool
	uniforms                []materialUniform
	origins                 projectionOrigins
	originRow               int // in the records
	eye                     cache.Memo[vec.V3]
}

// New is [NewWith] with the default options.
func New(scope *gpu.Scope, materials []material.Material) (*Table, error) {
	return NewWith(scope, materials, Options{})
}

// NewWith returns a table for the textures of some materials, which is ready after its first update. The scope owns it.
func NewWith(scope *gpu.Scope, materials []material.Material, options Options) (*Table, error) {
	required, err := requirementsOf(materials, options.OnTerrain)
	if err != nil {
		return nil, err
	}
	t := &Table{
		device: scope.Device(), options: options, required: required, budget: shareBudget(required, options.bytes()),
		sampler:         scope.Sampler(gpu.SamplerSpec{Repeat: true}),
		materialBuffer:  scope.Buffer("materials", uniformMaterials*int(unsafe.Sizeof(materialUniform{})), gpu.Uniform),
		extensionBuffer: scope.Buffer("material extensions", uniformMaterials*int(unsafe.Sizeof(extensionUniform{})), gpu.Uniform),
		parameterBuffer: scope.Buffer("surface parameters", maxParameters*int(unsafe.Sizeof([4]float32{})), gpu.Uniform),
		sizeBuffer:      scope.Buffer("map sizes", int(unsafe.Sizeof(mapSizes{})), gpu.Uniform),
		displacements:   userFunctions{kind: &displacementKind},
		surfaces:        userFunctions{kind: &surfaceKind},
	}
	t.colors.FreeWith(scope)
	t.records.FreeWith(scope)
	t.heights = newHeightArray(scope, required, t.budget.heightSizes, t.budget.heights)
	return t, scope.Err()
}

// Fits reports whether the table has all the textures that some materials need, within the options' memory.
// If that is short, the table must have no others, since they would take memory from these.
func (t *Table) Fits(materials []material.Material, options Options) bool {
	short := t.budget.fullBytes > min(options.bytes(), t.options.bytes())
	if short && options != t.options {
		return false
	}
	if t.inputs.matches(materials) {
		return true
	}
	required, err := requirementsOf(materials, options.OnTerrain)
	return err == nil && t.required.include(required) && (!short || required.include(t.required))
}

// Update sets the materials, which the table must fit, and the eye that the shaders' positions are measured from.
func (t *Table) Update(materials []material.Material, eye vec.V3) error {
	if !t.inputs.matches(materials) || !t.hasChosenMips(t.colors.Value()) {
		t.inputs, t.eye = nil, cache.Memo[vec.V3]{}
		if err := t.setMaterials(materials); err != nil {
			return err
		}
		t.inputs = snapshotOf(materials)
	}
	return t.eye.Update(eye, func() error { return t.writeOrigins(eye) })
}

func (t *Table) hasChosenMips(a *colorArrays) bool {
	return a != nil && (!t.OverBudget() || slices.Equal(a.dropped, t.budget.colors.dropped))
}

// setMaterials validates some materials, and does the part of an update that does not depend on the eye.
func (t *Table) setMaterials(materials []material.Material) error {
	if !t.Fits(materials, t.options) {
		return errors.New("the material table was made for other texture sets")
	}
	for i := range materials {
		if err := settings.Validate("material", &materials[i]); err != nil {
			return err
		}
	}
	t.version++
	if _, err := t.colors.Get(t.device, t.hasChosenMips, func(scope *gpu.Scope) (*colorArrays, error) {
		dropped := make([]int, len(t.required.layers))
		if t.OverBudget() {
			dropped = t.budget.colors.dropped
		}
		return newColorArrays(scope, t.required, dropped, t.budget.colorBytes), nil
	}); err != nil {
		return err
	}
	t.sharesNumbers = t.canShareNumbers()
	t.displacements.reset()
	t.surfaces.reset()
	t.uniforms = make([]materialUniform, len(materials))
	extensions := make([]extensionUniform, len(materials))
	var parameters [][4]float32
	for i := range materials {
		m := &materials[i]
		source, err := t.addHeightSource(m)
		if err != nil {
			return err
		}
		t.uniforms[i], extensions[i] = t.uniformOf(m, source), t.extensionOf(m)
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
	t.materials, t.origins = materials, originsOf(materials)
	t.translucent = t.uses(func(m *material.Material) bool { return m.Translucency > 0 })
	return errors.Join(t.writeRecords(extensions), t.parameterBuffer.Write(0, gpu.Bytes(parameters)))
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
