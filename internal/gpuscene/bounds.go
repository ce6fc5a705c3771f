package gpuscene

import (
	"cmp"
	"math"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// Bounds says where the scene's displaced surfaces are.
type Bounds struct {
	Box vec.Box // in the world
	// Nearest estimates the distance from the eye to the nearest surface, in metres. Inside a thing's bounding box,
	// it is a small part of that box's size.
	Nearest float64
}

// Bounds returns the bounds as of the last update.
func (s *Scene) Bounds(r *Request) Bounds {
	eye := r.Camera.Eye
	b := Bounds{vec.EmptyBox(), math.Inf(1)}
	if r.Terrain != nil {
		b = s.terrainBounds(r.Terrain, eye)
	}
	if tree := s.instanceTree(r); len(tree.nodes) > 0 {
		b = Bounds{b.Box.Union(tree.nodes[treeRoot].box), tree.nearest(treeRoot, eye, b.Nearest)}
	}
	return b
}

func (s *Scene) terrainBounds(t *terrain.Terrain, eye vec.V3) Bounds {
	const (
		overshoot    = 0.15 // of the range of heights: for bicubic interpolation, and for peaks that a coarse page lacks
		terrainShare = 1000 // an eye inside the terrain's box is taken to be its diagonal over this from it, and at most a metre
		slopeFactor  = 0.7  // the ground's distance over the eye's height, on a slope of 45 degrees
	)
	width, depth := t.Extent()
	low, high := t.Altitudes()
	if water := t.Overlay.Water; water.Shown {
		level := water.Level * cmp.Or(t.Exaggeration, 1)
		low, high = min(low, level), max(high, level)
	}
	margin := overshoot * (high - low)
	box := vec.Box{Min: vec.V3{X: -width / 2, Y: low - margin, Z: -depth / 2}, Max: vec.V3{X: width / 2, Y: high + margin, Z: depth / 2}}.Grown(s.terrainRelief())
	nearest := max(box.Distance(eye), min(1, box.Diagonal()/terrainShare))
	if above := slopeFactor * (eye.Y - t.HeightAt(eye.X, eye.Z)); above > nearest { // not max: the height is NaN over a hole
		nearest = above
	}
	return Bounds{box, nearest}
}

// terrainRelief returns the greatest maxDisplacement of the terrain's layers.
func (s *Scene) terrainRelief() (relief float64) {
	for i := range s.snapshot.terrainMaterials {
		relief = max(relief, s.maxDisplacement(i))
	}
	return relief
}

// maxDisplacement returns how far a material's relief can lie from the base surface, in metres.
func (s *Scene) maxDisplacement(material int) float64 {
	table := s.materials.Value()
	return max(table.Material(material).Relief, table.MaxDisplacement(material))
}

// instanceBounds is the world-space boxes around the instances' displaced surfaces.
type instanceBounds struct {
	tree  instanceTree
	memo  cache.Memo[boundsInputs]
	moves int // that the tree has taken in

	meshes   map[*mesh.Mesh]treeNode // in each mesh's own space
	meshMemo cache.Memo[int]         // by snapshot
}

type boundsInputs struct {
	snapshot  int
	smoothing tess.Smoothing
}

// instanceTree returns the instances' bounds as of the last update. Only those that have moved are computed again.
func (s *Scene) instanceTree(r *Request) *instanceTree {
	b, inputs := &s.bounds, boundsInputs{s.snapshots, r.Tessellation.Smoothing}
	leafOf := func(instance int) treeNode { return s.instanceLeaf(&s.snapshot.instances[instance], inputs.smoothing) }
	if moved, known := s.moves.since(b.moves); known && !b.memo.Stale(inputs) {
		b.tree.refit(moved, leafOf)
	} else {
		s.updateMeshBoxes()
		b.tree.build(len(s.snapshot.instances), leafOf)
	}
	b.memo.Set(inputs)
	b.moves = s.moves.count
	return &b.tree
}

func (s *Scene) instanceLeaf(instance *gpumesh.Instance, smoothing tess.Smoothing) treeNode {
	const smoothingBulge = 0.15 // of a box's diagonal: how far PN or Phong smoothing is allowed to swell a mesh
	local, world := s.bounds.meshes[instance.Mesh], vec.EmptyBox()
	if len(instance.Mesh.Vertices) == 0 {
		return treeNode{box: world}
	}
	for i := range 8 {
		c := local.box.Corner(i)
		world = world.Including(vec.Of(instance.Transform.Apply([3]float64{c.X, c.Y, c.Z})))
	}
	var margin float64
	for _, material := range instance.Materials {
		margin = max(margin, s.maxDisplacement(material))
	}
	if smoothing != tess.Flat {
		margin += smoothingBulge * world.Diagonal()
	}
	return treeNode{world.Grown(margin), local.roots}
}

// updateMeshBoxes measures the meshes that are new to the scene, and forgets those that have left it.
func (s *Scene) updateMeshBoxes() {
	b := &s.bounds
	if !b.meshMemo.Stale(s.snapshots) {
		return
	}
	b.meshMemo.Set(s.snapshots)
	meshes := map[*mesh.Mesh]treeNode{}
	for i := range s.snapshot.instances {
		m := s.snapshot.instances[i].Mesh
		if _, done := meshes[m]; done {
			continue
		}
		measured, known := b.meshes[m]
		if !known {
			measured = treeNode{vec.EmptyBox(), m.Triangles()}
			for _, v := range m.Vertices {
				measured.box = measured.box.Including(vec.Of(v.Position))
			}
		}
		meshes[m] = measured
	}
	b.meshes = meshes
}
