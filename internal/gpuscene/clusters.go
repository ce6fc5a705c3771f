package gpuscene

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	gpuscatter "github.com/scarp3d/scarp/internal/gpuscene/scatter"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
)

// Clusters is the part of a scene that is drawn from hierarchies of clusters: the scatters, and the objects that are not placed.
type Clusters struct {
	Pool    *gpucluster.Pool
	Table   *gpucluster.Table
	Scatter *gpuscatter.Set // or nil
	Ground  vec.Box         // around the terrain

	// These bound what any view can have, summed over all instances. With a scatter they are huge.
	Triangles, Nodes int
	// Depth is the most nodes from the root of a tree to a cluster.
	Depth int
	// IsIdle says that all objects are placed whole, and that there is no scatter.
	IsIdle bool
	// Coarsening is the factor by which the tessellator must raise its error, since not all that wanted tessellating could be placed.
	Coarsening float64
}

// Clusters returns them as of the last placement, or nil if the scene has none.
func (s *Scene) Clusters() *Clusters {
	if s.snapshot.kinds == nil {
		return nil
	}
	return &s.clusters.Clusters
}

// clusterState is what a scene keeps for its clusters.
type clusterState struct {
	Clusters
	pool  cache.Slot[gpucluster.Pool]
	table cache.Resource[tableInputs, gpucluster.Table]

	tableAt placementVersion // that the table has taken in
	marked  []int            // the objects that it has as placed, whole or in part

	judged      streamInputs // that the pages' need is for
	seen        streamInputs // at the last update
	unjudgedFor int          // updates
	pace        gpucluster.Pace
}

type tableInputs struct {
	meshes        loadedMeshes
	tree, terrain int
	exaggeration  float64
}

type streamInputs struct {
	view                  gpucluster.View
	frustum               [4]vec.Plane
	pool, snapshot, moves int
	pace                  gpucluster.Pace
}

// detailView returns how much error the request allows in clusters.
func (d *Detail) detailView() gpucluster.View {
	view := d.TessView()
	v := gpucluster.View{Eye: d.Camera.DetailEye, Tolerance: view.PixelAngle * d.Tessellation.ErrorPx, Range: [2]float64{view.Near, math.Inf(1)}}
	if view.DetailDistance > 0 {
		v.Range = [2]float64{view.DetailDistance, view.DetailDistance}
	}
	return v
}

// updatePool uploads the meshes' hierarchies, and streams in the pages that the camera needs.
func (s *Scene) updatePool(r *Request) (err error) {
	c, k := &s.clusters, s.snapshot.kinds
	if k == nil {
		c.pool.Release()
		c.table.Release()
		c.Clusters = Clusters{}
		return nil
	}
	limit := r.GeometryMB << 20
	c.Pool, err = c.pool.Get(s.device,
		func(p *gpucluster.Pool) bool { return p.Holds(k.pooled, limit) },
		func(scope *gpu.Scope) (*gpucluster.Pool, error) { return gpucluster.NewPool(scope, k.pooled, limit) })
	if err != nil || !c.Pool.IsStreamed() {
		return err
	}

	whole := r.Camera.Whole()
	now := streamInputs{r.detailView(), whole.FrustumSides(), c.pool.ID(), s.snapshots, s.moves.count, gpucluster.Stepwise}
	if r.Still {
		now.pace = gpucluster.Waiting
	} else if r.InFlight {
		now.pace = gpucluster.LookingAhead
	}
	// Judging goes through all instances and groups, so a moving view, which looks ahead, does it only now and then.
	const movingInterval = 4
	c.unjudgedFor++
	canWait := r.InFlight && now != c.seen && c.unjudgedFor < movingInterval && now.pool == c.judged.pool && now.snapshot == c.judged.snapshot
	c.seen, c.pace = now, now.pace
	if now != c.judged && !canWait {
		c.judged, c.unjudgedFor = now, 0
		s.judgePages(r, &now)
	} else if c.Pool.State().Pending == 0 {
		return nil
	}
	return c.Pool.Stream(now.pace)
}

func (s *Scene) judgePages(r *Request, now *streamInputs) {
	// What is out of view casts shadows, and is soon seen by turning. It gets the detail of a lens no longer than a usual one.
	const usualHalfHeight = 0.4
	outOfView := min(r.Camera.HeightAt(1)/2/usualHalfHeight, 1)
	if r.Camera.Orthographic() {
		outOfView = 0.25
	}
	pool, k, tree := s.clusters.Pool, s.snapshot.kinds, s.instanceTree(r)
	pool.Begin(now.view, now.frustum, r.Camera.Eye, outOfView)
	for i, index := range k.ofObject {
		if index != noKind {
			pool.Observe(k.all[index].pooled, s.placedOf(i), tree.nodes[tree.leaves[i]].box)
		}
	}
	for _, index := range k.ofScatter {
		if index != noKind {
			k.all[index].pooled.ObserveEverywhere(&now.view)
		}
	}
	pool.Judge()
}

// updateTable brings the table of objects in line with the objects and the placement. The meshes have been uploaded.
func (s *Scene) updateTable(r *Request) (err error) {
	c, k, p := &s.clusters, s.snapshot.kinds, &s.placement
	if k == nil {
		return nil
	}
	tree := s.instanceTree(r)
	inputs := tableInputs{meshes: p.loaded.Inputs(), tree: tree.builds}
	if len(k.ofScatter) > 0 {
		inputs.terrain, inputs.exaggeration = s.terrain.ID(), r.Terrain.Exaggeration
		c.Ground = s.groundBox(r.Terrain)
	}
	c.Table, err = c.table.Get(s.device, inputs, func(scope *gpu.Scope) (*gpucluster.Table, error) { return s.newTable(scope, r) })
	if err != nil {
		return err
	}

	was, now := c.tableAt, placementVersion{c.table.ID(), p.changes, s.moves.count}
	c.tableAt = now
	if moved, known := s.moves.since(was.moves); known && was.id == now.id {
		for _, i := range moved {
			s.setObject(tree, i)
		}
	} else {
		for i := range k.ofObject {
			s.setObject(tree, i)
		}
	}
	if was.id != now.id || was.changes != now.changes {
		if err := s.markPlaced(tree); err != nil {
			return err
		}
	}
	c.IsIdle, c.Coarsening = len(p.objects) == len(k.ofObject) && len(k.ofScatter) == 0, p.culling.coarsening
	return c.Table.Flush()
}

func (s *Scene) newTable(scope *gpu.Scope, r *Request) (_ *gpucluster.Table, err error) {
	c, k := &s.clusters, s.snapshot.kinds
	c.Scatter, c.marked, c.Triangles, c.Nodes, c.Depth = nil, c.marked[:0], 0, 0, 0
	var first [][4]uint32
	if len(k.ofScatter) > 0 {
		c.Scatter, err = s.newScatterSet(r)
		if err != nil {
			return nil, err
		}
		first, c.Scatter.Rows = c.Scatter.Rows, nil
	}
	for _, own := range k.all {
		const plenty = 1 << 50
		c.Triangles, c.Nodes = min(c.Triangles+own.copies*own.pooled.Triangles, plenty), min(c.Nodes+own.copies*own.pooled.Nodes, plenty)
		c.Depth = max(c.Depth, own.pooled.Depth)
	}
	maskRows := 0
	for _, large := range s.bounds.large {
		maskRows = max(maskRows, k.all[k.ofObject[large]].pooled.MaskRows())
	}
	return gpucluster.NewTable(scope, first, len(k.ofObject), maskRows*min(len(s.bounds.large), maxObjectsInPieces))
}

func (s *Scene) setObject(tree *instanceTree, i int) {
	index, instance := s.snapshot.kinds.ofObject[i], &s.snapshot.instances[i]
	if index == noKind {
		return
	}
	k := &s.snapshot.kinds.all[index]
	s.clusters.Table.Set(tree.slotOf(i), gpucluster.Object{
		Mesh: k.pooled, Transform: &instance.Transform, Color: instance.Color(), Record: s.meshes.Value().KindRecord(int(index)),
		Box: tree.nodes[tree.leaves[i]].box, LeastTriangles: k.leastTriangles(), Seed: i,
	})
}

// markPlaced tells the table what the tessellator has, and the pool which groups lie above the pieces of that.
func (s *Scene) markPlaced(tree *instanceTree) error {
	c, k, p := &s.clusters, s.snapshot.kinds, &s.placement
	for _, i := range c.marked {
		c.Table.SetPlaced(tree.slotOf(i), false)
	}
	c.marked = append(c.marked[:0], p.objects...)
	for _, i := range p.objects {
		c.Table.SetPlaced(tree.slotOf(i), true)
	}
	if len(s.bounds.large) == 0 && !c.Pool.IsStreamed() {
		return nil
	}
	c.Table.ClearMasks()
	c.Pool.Unpin()
	for _, forced := range p.parts.forced {
		m, groups := k.all[k.ofObject[forced.object]].pooled, p.parts.groups[forced.first:forced.end]
		c.marked = append(c.marked, forced.object)
		c.Table.SetMask(tree.slotOf(forced.object), m, groups)
		for _, group := range groups {
			if m.Hierarchy.Groups[group].Level > 0 {
				m.Pin(int(group))
			}
		}
	}
	if !c.Pool.IsStreamed() || len(s.bounds.large) == 0 {
		return nil
	}
	return c.Pool.Stream(c.pace)
}

// ObjectOfSlot returns the index in the request of the object at a place in the table of objects.
func (s *Scene) ObjectOfSlot(slot int) int { return int(s.bounds.tree.instances[slot]) }

// SwayReach returns about the most that the wind moves any point, in metres.
func (s *Scene) SwayReach() (reach float64) {
	k, wind := s.snapshot.kinds, s.revision.wind.Velocity
	if k == nil {
		return 0
	}
	for _, own := range k.all {
		reach = max(reach, own.Sway*own.largestScale*(own.pooled.Box.Max.Y-own.pooled.Box.Min.Y))
	}
	return reach * math.Hypot(wind[0], wind[1]) / FullWind
}
