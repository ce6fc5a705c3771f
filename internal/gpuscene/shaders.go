package gpuscene

import (
	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/wgsl"
)

// shaderInterface is what shaders need in order to read the scene. Their code is specialised to the features that it uses.
type shaderInterface struct {
	groups []*gpu.Bindings // from @group(1) on

	programs     cache.Memo[programInputs]
	tessellation wgsl.Program // the shape alone, so that a change of shading does not compile the tessellator again
	shapeID      int
	shading      wgsl.Program
	shadingID    int
}

type programInputs struct {
	materials, materialsVersion, terrain, layers, meshes, lightmap int
	hasPieces                                                      bool
}

// Program returns the constants and users' modules that a shader needs in order to evaluate the scene's surfaces,
// and a number that changes whenever they do.
func (s *Scene) Program() (program wgsl.Program, id int) {
	return s.shaders.shading, s.shaders.shadingID
}

// ShapeProgram is [Scene.Program] for the surfaces' shape alone. It imports the scene as a tessellator's source.
func (s *Scene) ShapeProgram() (program wgsl.Program, id int) {
	return s.shaders.tessellation, s.shaders.shapeID
}

// Groups returns the scene's bind groups, from @group(1) on. The slice lasts until the next placement.
func (s *Scene) Groups() []*gpu.Bindings { return s.shaders.groups }

func (s *Scene) updateShaderInterface() {
	materials, terrain, meshes, i := s.materials.Value(), s.terrain.Value(), s.meshes.Value(), &s.shaders
	i.groups = append(i.groups[:0], s.emptyGroup, materials.Bindings)
	if terrain != nil {
		i.groups[0] = terrain.Bindings
	}
	if meshes != nil {
		i.groups = append(i.groups, meshes.Bindings)
	}

	inputs := programInputs{s.materials.ID(), materials.Version(), s.terrain.ID(), s.snapshot.terrainMaterials, s.meshes.ID(), s.lightmap.ID(), meshes != nil && meshes.HasPieces()}
	if !i.programs.Stale(inputs) {
		return
	}
	i.programs.Set(inputs)
	shape := materials.Program()
	shape.Constants["TERRAIN_ROOTS"] = gputerrain.Roots
	shape.Constants["CLUSTERS"] = false // but in a pass that has their pool
	shape.Constants["TERRAIN"], shape.Constants["MESHES"] = terrain != nil, meshes != nil
	if meshes != nil {
		shape = shape.With(meshes.Program())
	}
	if terrain != nil {
		shape = shape.With(terrain.Program())
	}
	noHoles := wgsl.Program{Constants: map[string]any{"HOLES": false}} // unless the terrain has some
	if tessellation := noHoles.With(shape).With(wgsl.Program{Imports: []string{"gpuscene/source"}}); !tessellation.Equal(i.tessellation) {
		i.tessellation = tessellation
		i.shapeID++
	}
	if shading := shape.With(materials.ShadingProgram()).With(s.lightmap.Value().Program()); !shading.Equal(i.shading) {
		i.shading = shading
		i.shadingID++
	}
}
