package gpuscene

import (
	"context"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/cluster"
	gpulightmap "github.com/scarp3d/scarp/internal/gpuscene/lightmap"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// placement is the instances that survive culling on the CPU, in the order of their root patches.
type placement struct {
	instances []gpumesh.Instance
	objects   []int   // the index of each in the request
	places    []int32 // the index among them of each object in the request, or notPlaced
	parts     parts   // whose pieces come after those
	changes   int
	tree      int // the builds of the tree that it was chosen with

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
type loadedMeshes struct{ snapshot, meshes, materials, pool, pieces int }

// Place gives root patches to the objects that may intersect any of some convex volumes in eye space, and perhaps to others
// near those, or to all objects if there are no volumes. A scene with clusters leaves to those whatever needs no tessellating.
// The scene is then ready for shaders.
func (s *Scene) Place(r *Request, volumes [][]vec.Plane) error {
	s.updatePlacement(s.cull(r, volumes))
	if err := s.updateMeshes(r); err != nil {
		return err
	}
	if err := s.updateLightmap(r); err != nil {
		return err
	}
	if err := s.updateTable(r); err != nil {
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
	found := -1
	s.eachPlaced(func(object, first, _ int) {
		if root >= first {
			found = object
		}
	})
	return found
}

// eachPlaced visits the placed objects and then the pieces, with the range of each one's root patches.
func (s *Scene) eachPlaced(visit func(object, firstRoot, endRoot int)) {
	p, first := &s.placement, gputerrain.Roots
	for i, instance := range p.instances {
		faces, quads := s.meshes.Value().FaceCounts(instance.Mesh)
		visit(p.objects[i], first, first+faces+quads) // a quad is two root patches
		first += faces + quads
	}
	for _, piece := range p.parts.pieces {
		roots := len(s.snapshot.kinds.all[s.snapshot.kinds.ofObject[piece.Instance]].Hierarchy.Groups[piece.Group].Triangles)
		visit(piece.Instance, first, first+roots)
		first += roots
	}
}

// updatePlacement places some objects, which are in ascending order. If they are placed already, only those that have moved are copied.
func (s *Scene) updatePlacement(objects []int, pieces *parts) {
	p, all := &s.placement, s.snapshot.instances
	moved, known := s.moves.since(p.moves)
	kept := len(objects) == len(p.objects) && (len(objects) == 0 || &objects[0] == &p.objects[0] || slices.Equal(objects, p.objects))
	// The records of pieces are written only by a placement.
	kept = kept && slices.Equal(pieces.pieces, p.parts.pieces) && slices.Equal(pieces.groups, p.parts.groups) && (len(pieces.pieces) == 0 || known && !p.parts.anyOf(moved))
	if pieces != &p.parts {
		p.parts.set(pieces)
	}
	p.tree = s.bounds.tree.builds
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
				p.instances[i], p.moved = all[object], append(p.moved, int(i))
			}
		}
	}
	p.snapshot, p.moves = s.snapshots, s.moves.count
}

// updateMeshes keeps the mesh source once there has been an object, so that removing the last one compiles no shader.
func (s *Scene) updateMeshes(r *Request) error {
	smoothing := r.Tessellation.Smoothing
	if len(r.Objects) == 0 && r.Terrain != nil && s.snapshot.kinds == nil && (s.meshes.Value() == nil || s.meshes.Inputs() != smoothing) {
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
	inputs := loadedMeshes{s.snapshots, s.meshes.ID(), s.materials.ID(), s.clusters.pool.ID(), 0}
	if r.Pieces != [2]int{} || s.snapshot.kinds != nil && len(s.bounds.large) > 0 {
		inputs.pieces = maxPieces
	}
	if p.loaded.Stale(inputs) {
		if err := p.loaded.Update(inputs, func() error { return s.uploadMeshes(r, inputs.pieces) }); err != nil {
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
		if err := meshes.Place(p.objects, p.parts.pieces, materials); err != nil {
			p.loaded = cache.Memo[loadedMeshes]{}
			return err
		}
	}
	p.meshesAt = placementVersion{s.meshes.ID(), p.changes, p.moves}
	return meshes.Write(r.Camera.Eye)
}

func (s *Scene) uploadMeshes(r *Request, pieces int) error {
	contents := gpumesh.Contents{Instances: s.snapshot.instances, MaxPieces: pieces}
	if k := s.snapshot.kinds; k != nil {
		contents.Hierarchies = map[*mesh.Mesh]*cluster.Hierarchy{}
		for _, own := range k.all {
			own.Address = own.pooled.Address
			contents.Kinds, contents.Hierarchies[own.Mesh] = append(contents.Kinds, own.Kind), own.Hierarchy
		}
	} else if r.Pieces != [2]int{} {
		h, err := cluster.Of(context.Background(), r.Objects[0].Mesh, nil)
		if err != nil {
			return err
		}
		contents.Hierarchies = map[*mesh.Mesh]*cluster.Hierarchy{r.Objects[0].Mesh: h}
	}
	return s.meshes.Value().Upload(contents, s.materials.Value())
}

func (s *Scene) uploadLightmap(r *Request) error {
	_, err := s.lightmap.Get(s.device,
		func(l *gpulightmap.Lightmap) bool { return l.Fits(r.Lightmap, len(r.Objects)) },
		func(scope *gpu.Scope) (*gpulightmap.Lightmap, error) {
			return gpulightmap.New(scope, r.Lightmap, len(r.Objects))
		})
	return err
}

// updateLightmap finds the placed objects in the bake.
func (s *Scene) updateLightmap(r *Request) error {
	l := s.lightmap.Value()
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
