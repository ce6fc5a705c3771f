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
	instances []gpumesh.Instance
	objects   []int   // the index of each in the request
	places    []int32 // the index among them of each object in the request, or notPlaced
	changes   int

	snapshot, moves int   // that the instances are copied from
	moved           []int // the instances that the last placement found moved
	culling         instanceCulling
	loaded          cache.Memo[loadedMeshes]
	meshesAt        placementVersion
	lightmapAt      placementVersion
}

const notPlaced = -1

// placementVersion is the state of the placement that an object on the GPU has taken in, with that object's ID.
type placementVersion struct{ id, changes, moves int }

// loadedMeshes is the inputs of uploading the meshes.
type loadedMeshes struct{ snapshot, meshes, materials int }

// Place gives root patches to the objects that may intersect any of some convex volumes in eye space, and perhaps to others
// near those, or to all objects if there are no volumes. The scene is then ready for shaders.
func (s *Scene) Place(r *Request, volumes [][]vec.Plane) error {
	s.updatePlacement(s.cull(r, volumes))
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

// updatePlacement places some objects, which are in ascending order. If they are placed already, only those that have moved are copied.
func (s *Scene) updatePlacement(objects []int) {
	p, all := &s.placement, s.snapshot.instances
	moved, known := s.moves.since(p.moves)
	kept := len(objects) == len(p.objects) && (len(objects) == 0 || &objects[0] == &p.objects[0] || slices.Equal(objects, p.objects))
	switch {
	case !kept || p.snapshot != s.snapshots:
		p.changes++
		p.objects, p.places = append(p.objects[:0], objects...), p.places[:0]
		for range all {
			p.places = append(p.places, notPlaced)
		}
		clear(p.instances) // so that meshes that have left the scene can be collected
		p.instances = p.instances[:0]
		for i, object := range objects {
			p.places[object], p.instances = int32(i), append(p.instances, all[object])
		}
	case !known:
		moved = p.objects
		fallthrough
	case len(moved) > 0:
		p.moved = p.moved[:0]
		for _, object := range moved {
			if i := p.places[object]; i != notPlaced {
				p.instances[i].Transform, p.moved = all[object].Transform, append(p.moved, int(i))
			}
		}
	}
	p.snapshot, p.moves = s.snapshots, s.moves.count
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
	p, materials := &s.placement, s.materials.Value()
	moved, known := s.moves.since(p.meshesAt.moves)
	if inputs := (loadedMeshes{s.snapshots, s.meshes.ID(), s.materials.ID()}); p.loaded.Stale(inputs) {
		if err := p.loaded.Update(inputs, func() error { return meshes.Upload(s.snapshot.instances, materials) }); err != nil {
			return err
		}
		moved, known = nil, false
	}
	if known {
		meshes.Move(moved, materials)
	} else {
		meshes.MoveAll()
	}
	if !known || p.meshesAt.changes != p.changes {
		meshes.Place(p.objects, materials)
	}
	p.meshesAt = placementVersion{s.meshes.ID(), p.changes, p.moves}
	return meshes.Write(r.Camera.Eye)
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
	p := &s.placement
	was, now := p.lightmapAt, placementVersion{s.lightmap.ID(), p.changes, p.moves}
	p.lightmapAt = now
	switch was {
	case now:
	case placementVersion{now.id, now.changes, now.moves - 1}:
		l.Move(p.instances, p.moved, s.meshes.Value())
	default:
		l.Place(p.instances, s.meshes.Value())
	}
	return l.Write(r.Terrain)
}
