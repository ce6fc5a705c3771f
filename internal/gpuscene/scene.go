package gpuscene

import (
	"fmt"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	gpulightmap "github.com/scarp3d/scarp/internal/gpuscene/lightmap"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/tess"
)

// Scene is a scene on the GPU. Each part is uploaded again only when what it was made from changes.
type Scene struct {
	device     *gpu.Device
	scope      *gpu.Scope
	emptyGroup *gpu.Bindings // stands in for a missing terrain's

	snapshot   snapshot
	snapshots  int // how many have been taken
	comparison comparison
	moves      moves

	materials   cache.Slot[gpumaterial.Table]
	terrain     cache.Slot[gputerrain.Terrain]
	meshes      cache.Resource[tess.Smoothing, gpumesh.Meshes]
	lightmap    cache.Slot[gpulightmap.Lightmap]
	environment cache.Slot[environment.Environment]

	textureDemand textureDemand

	revision  Revision
	bounds    instanceBounds
	placement placement
	clusters  clusterState
	shaders   shaderInterface
}

// Revision identifies the shape of all surfaces, cut-outs included. It is an input of every result that is drawn from them.
type Revision struct {
	snapshot, moves int
	terrain         int
	terrainRevision gputerrain.Revision
	materialCode    [2]int // the material table and its version, where users' WGSL shapes a surface
	wind            Wind   // zero unless something sways in it
	// pool, version and arrivals are those of the pool of clusters, and of its pages.
	pool, version, arrivals int
}

// Wind returns the wind that bends the scene's objects, or zero if none sways.
func (r Revision) Wind() Wind { return r.wind }

// Differences reports whether the terrain's shape, and the objects', may differ between two revisions.
func (r Revision) Differences(other Revision) (terrain, objects bool) {
	both := r.snapshot != other.snapshot || r.materialCode != other.materialCode
	return both || r.terrain != other.terrain || r.terrainRevision != other.terrainRevision, both || r.moves != other.moves
}

// New returns an empty scene.
func New(device *gpu.Device) (*Scene, error) {
	s := &Scene{device: device, scope: device.NewScope()}
	s.emptyGroup = s.scope.Bindings()
	return s, s.scope.Err()
}

// Release frees the scene's GPU memory.
func (s *Scene) Release() {
	s.environment.Release()
	s.clusters.table.Release()
	s.clusters.pool.Release()
	s.lightmap.Release()
	s.meshes.Release()
	s.terrain.Release()
	s.materials.Release()
	s.scope.Release()
}

// Device returns the device that the scene is on.
func (s *Scene) Device() *gpu.Device { return s.device }

// Update brings the materials and the terrain in line with a request. Call [Scene.Place] next.
func (s *Scene) Update(r *Request) error {
	if err := s.updateSnapshot(r); err != nil {
		return err
	}
	if err := s.uploadLightmap(r); err != nil {
		return err
	}
	if err := s.updateMaterials(r); err != nil {
		return err
	}
	if err := s.updateTerrain(r); err != nil {
		return err
	}
	if err := s.updatePool(r); err != nil {
		return err
	}
	s.revision = Revision{snapshot: s.snapshots, moves: s.moves.count, terrain: s.terrain.ID()}
	if pool := s.clusters.pool.Value(); pool != nil {
		s.revision.pool, s.revision.version, s.revision.arrivals = s.clusters.pool.ID(), pool.State().Version, pool.State().Arrivals
		if s.snapshot.features.Sways && r.Wind.Velocity != [2]float64{} {
			s.revision.wind = r.Wind
		}
	}
	if t := s.terrain.Value(); t != nil {
		s.revision.terrainRevision = t.Revision()
	}
	if s.snapshot.programmableShape || s.snapshot.features.Alpha && s.materials.Value().OverBudget() { // the snapshot sees neither code nor mips change
		s.revision.materialCode = [2]int{s.materials.ID(), s.materials.Value().Version()}
	}
	return nil
}

func (s *Scene) updateSnapshot(r *Request) error {
	var same bool
	s.moves.found, same = s.comparison.run(&s.snapshot, r, s.moves.found[:0])
	if same {
		return s.moves.apply(r.Objects, s.snapshot.instances)
	}
	for i, object := range r.Objects {
		if err := object.Validate(i); err != nil {
			return err
		}
	}
	now, err := newSnapshot(r, s.snapshot.kinds)
	if err != nil {
		return err
	}
	if orders := len(now.features.BlendOrders); orders > MaxBlendOrders {
		return fmt.Errorf("blended materials have %d different orders, and %d is the most", orders, MaxBlendOrders)
	}
	s.snapshot = now
	s.snapshots++
	return nil
}

// Revision returns the revision as of the last update.
func (s *Scene) Revision() Revision { return s.revision }

// Features returns the features as of the last update.
func (s *Scene) Features() *Features { return &s.snapshot.features }

// Materials returns the materials in the order that shaders number them. Later updates do not change the slice.
func (s *Scene) Materials() []material.Material { return s.snapshot.materials }

// Lightmap returns the lightmap as of the last placement.
func (s *Scene) Lightmap() *gpulightmap.Lightmap { return s.lightmap.Value() }
