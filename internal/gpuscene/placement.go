package gpuscene

import (
	"slices"

	"github.com/scarp3d/scarp/gpu"
	gpulightmap "github.com/scarp3d/scarp/internal/gpuscene/lightmap"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
)

// placement is the instances that survive culling on the CPU, in the order of their root patches.
type placement struct {
	instances         []gpumesh.Instance
	objects, previous []int // the index of each in the request; and the same of the placement before
	changes           int

	loaded cache.Memo[loadedMeshes]
}

// loadedMeshes is the inputs of uploading the meshes.
type loadedMeshes struct{ snapshot, meshes int }

// Place gives root patches to the objects that may intersect any of some convex volumes in eye space,
// or to all objects if there are no volumes. The scene is then ready for shaders.
func (s *Scene) Place(r *Request, volumes [][]vec.Plane) error {
	s.cull(r, volumes)
	if err := s.updateMeshes(r); err != nil {
		return err
	}
	if err := s.updateLightmap(r); err != nil {
		return err
	}
	s.updateShaderInterface()
	return nil
}

// Placement returns a number that changes whenever the root patches are numbered differently.
// It is an input of every result that stores such numbers.
func (s *Scene) Placement() int { return s.placement.changes }

// ObjectOfRoot returns the index in the request of the object that a root patch belongs to, or -1 for the terrain.
func (s *Scene) ObjectOfRoot(root int) int {
	object, first := -1, gputerrain.Roots
	for i, instance := range s.placement.instances {
		if root < first {
			break
		}
		faces, quads := s.meshes.Value().FaceCounts(instance.Mesh)
		object, first = s.placement.objects[i], first+faces+quads // a quad is two root patches
	}
	return object
}

func (s *Scene) cull(r *Request, volumes [][]vec.Plane) {
	p := &s.placement
	p.instances, p.objects, p.previous = p.instances[:0], p.previous[:0], p.objects
	var boxes []vec.Box
	if len(volumes) > 0 {
		boxes = s.instanceBounds(r).boxes
	}
	for i := range s.snapshot.instances {
		if boxes == nil || slices.ContainsFunc(volumes, func(v []vec.Plane) bool { return boxes[i].Intersects(v, r.Camera.Eye) }) {
			p.instances, p.objects = append(p.instances, s.snapshot.instances[i]), append(p.objects, i)
		}
	}
	if !slices.Equal(p.objects, p.previous) {
		p.changes++
	}
}

// updateMeshes keeps the mesh source once there has been an object, so that removing the last one compiles no shader.
func (s *Scene) updateMeshes(r *Request) error {
	smoothing := r.Tessellation.Smoothing
	if len(r.Objects) == 0 && r.Terrain != nil && (s.meshes.Value() == nil || s.meshes.Inputs() != smoothing) {
		s.meshes.Release()
		return nil
	}
	meshes, err := s.meshes.Get(s.device, smoothing, func(scope *gpu.Scope) (*gpumesh.Meshes, error) {
		return gpumesh.New(scope, smoothing), nil
	})
	if err != nil {
		return err
	}
	err = s.placement.loaded.Update(loadedMeshes{s.snapshots, s.meshes.ID()}, func() error {
		return meshes.Upload(s.snapshot.instances, s.materials.Value())
	})
	if err != nil {
		return err
	}
	return meshes.Place(s.placement.instances, s.materials.Value(), r.Camera.Eye)
}

func (s *Scene) updateLightmap(r *Request) error {
	l, err := s.lightmap.Get(s.device,
		func(l *gpulightmap.Lightmap) bool { return l.Fits(r.Lightmap, len(r.Objects)) },
		func(scope *gpu.Scope) (*gpulightmap.Lightmap, error) {
			return gpulightmap.New(scope, r.Lightmap, len(r.Objects))
		})
	if err != nil {
		return err
	}
	return l.Update(r.Terrain, s.placement.instances, s.meshes.Value())
}
