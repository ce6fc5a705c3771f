package gpuscene

import (
	"cmp"
	"math"
	"slices"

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
		terrainShare = 1000 // an eye inside the terrain's box is taken to be its diagonal over this from it, and at most a metre
		slopeFactor  = 0.7  // the ground's distance over the eye's height, on a slope of 45 degrees
	)
	box := s.groundBox(t).Grown(s.snapshot.scatterReach)
	nearest := max(box.Distance(eye), min(1, box.Diagonal()/terrainShare))
	if above := slopeFactor*(eye.Y-t.HeightAt(eye.X, eye.Z)) - s.snapshot.scatterReach; above > nearest { // not max: the height is NaN over a hole
		nearest = above
	}
	return Bounds{box, nearest}
}

// groundBox returns a box around a terrain's true surface and its water.
func (s *Scene) groundBox(t *terrain.Terrain) vec.Box {
	const overshoot = 0.15 // of the range of heights: for bicubic interpolation, and for peaks that a coarse page lacks
	width, depth := t.Extent()
	low, high := t.Altitudes()
	if water := t.Overlay.Water; water.Shown {
		level := water.Level * cmp.Or(t.Exaggeration, 1)
		low, high = min(low, level), max(high, level)
	}
	margin := overshoot * (high - low)
	return vec.Box{Min: vec.V3{X: -width / 2, Y: low - margin, Z: -depth / 2}, Max: vec.V3{X: width / 2, Y: high + margin, Z: depth / 2}}.Grown(s.terrainRelief())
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
	// large is the objects that the tessellator takes in pieces, in ascending order.
	large []int

	meshes    map[*mesh.Mesh]treeNode // in each mesh's own space
	materials map[*mesh.Mesh][]int    // the values of Face.Material that each has
	meshMemo  cache.Memo[int]         // by snapshot
}

type boundsInputs struct {
	snapshot  int
	smoothing tess.Smoothing
	byError   bool // the mode
	lightmap  int
}

// instanceTree returns the instances' bounds as of the last update. Only those that have moved are computed again.
func (s *Scene) instanceTree(r *Request) *instanceTree {
	b, inputs := &s.bounds, boundsInputs{snapshot: s.snapshots, smoothing: r.Tessellation.Smoothing}
	if s.snapshot.kinds != nil {
		inputs.byError, inputs.lightmap = r.Tessellation.Mode == tess.ModeError, s.lightmap.ID()
	}
	moved, known := s.moves.since(b.moves)
	isKept := known && !b.memo.Stale(inputs)
	leafOf := func(instance int) treeNode {
		n := s.instanceLeaf(&s.snapshot.instances[instance], inputs.smoothing)
		inPieces := s.describeNeed(&n, instance, r)
		if inPieces && !isKept {
			b.large = append(b.large, instance)
		} else if inPieces { // it may have moved out of its bake
			_, wasListed := slices.BinarySearch(b.large, instance)
			isKept = wasListed
		}
		return n
	}
	if isKept {
		b.tree.refit(moved, leafOf)
	}
	if !isKept {
		s.updateMeshBoxes()
		b.large = b.large[:0]
		b.tree.build(len(s.snapshot.instances), leafOf)
	}
	b.memo.Set(inputs)
	b.moves = s.moves.count
	return &b.tree
}

func (s *Scene) instanceLeaf(instance *gpumesh.Instance, smoothing tess.Smoothing) treeNode {
	const smoothingBulge = 0.15 // of a box's diagonal: how far PN or Phong smoothing is allowed to swell a mesh
	const swayReach = 2         // of that, for a sway of 1: enough for a strong wind
	local, world := s.bounds.meshes[instance.Mesh], vec.EmptyBox()
	if len(instance.Mesh.Vertices) == 0 {
		return treeNode{box: world}
	}
	for i := range 8 {
		c := local.box.Corner(i)
		world = world.Including(vec.Of(instance.Transform.Apply([3]float64{c.X, c.Y, c.Z})))
	}
	var margin, sway float64
	for _, value := range s.bounds.materials[instance.Mesh] {
		material := instance.Material(value)
		margin, sway = max(margin, s.maxDisplacement(material)), max(sway, s.snapshot.materials[material].Sway)
	}
	margin += swayReach * sway * world.Diagonal()
	if smoothing != tess.Flat {
		margin += smoothingBulge * world.Diagonal()
	}
	return treeNode{box: world.Grown(margin), roots: local.roots}
}

// updateMeshBoxes measures the meshes that are new to the scene, and forgets those that have left it.
func (s *Scene) updateMeshBoxes() {
	b := &s.bounds
	if !b.meshMemo.Stale(s.snapshots) {
		return
	}
	b.meshMemo.Set(s.snapshots)
	meshes, materials := map[*mesh.Mesh]treeNode{}, map[*mesh.Mesh][]int{}
	for i := range s.snapshot.instances {
		m := s.snapshot.instances[i].Mesh
		if _, done := meshes[m]; done {
			continue
		}
		if measured, known := b.meshes[m]; known {
			meshes[m], materials[m] = measured, b.materials[m]
		} else {
			meshes[m], materials[m] = s.measureMesh(m)
		}
	}
	b.meshes, b.materials = meshes, materials
}

func (s *Scene) measureMesh(m *mesh.Mesh) (n treeNode, materials []int) {
	if k := s.snapshot.kinds; k != nil && len(m.Faces) > maxWholeFaces { // which spares it a pass over its vertices
		pooled := k.meshes[m].pooled
		h := pooled.Hierarchy
		return treeNode{box: vec.Box{Min: vec.Of(h.Min), Max: vec.Of(h.Max)}, roots: pooled.Triangles}, h.Materials
	}
	n = treeNode{box: vec.EmptyBox(), roots: m.Triangles()}
	for _, v := range m.Vertices {
		n.box = n.box.Including(vec.Of(v.Position))
	}
	for i, f := range m.Faces {
		if i == 0 || f.Material != m.Faces[i-1].Material {
			materials = append(materials, f.Material)
		}
	}
	slices.Sort(materials)
	return n, slices.Clone(slices.Compact(materials))
}
