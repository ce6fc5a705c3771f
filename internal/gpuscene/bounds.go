package gpuscene

import (
	"cmp"
	"math"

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
	const objectShare = 50 // an eye inside an object's box is taken to be its diagonal over this from it, and at most a metre
	eye := r.Camera.Eye
	b := Bounds{vec.EmptyBox(), math.Inf(1)}
	if r.Terrain != nil {
		b = s.terrainBounds(r.Terrain, eye)
	}
	instances := s.instanceBounds(r)
	b.Box = b.Box.Union(instances.union)
	for i := range instances.boxes {
		if box := &instances.boxes[i]; box.Within(b.Nearest, eye) && len(s.snapshot.instances[i].Mesh.Vertices) > 0 {
			b.Nearest = min(b.Nearest, max(box.Distance(eye), min(1, box.Diagonal()/objectShare)))
		}
	}
	return b
}

func (s *Scene) terrainBounds(t *terrain.Terrain, eye vec.V3) Bounds {
	const (
		overshoot    = 0.15 // of the range of heights: for bicubic interpolation, and for peaks that a coarse page lacks
		terrainShare = 1000 // as objectShare
		slopeFactor  = 0.7  // the ground's distance over the eye's height, on a slope of 45 degrees
	)
	width, depth := t.Extent()
	low, high := t.Altitudes()
	if water := t.Overlay.Water; water.Shown {
		level := water.Level * cmp.Or(t.Exaggeration, 1)
		low, high = min(low, level), max(high, level)
	}
	var relief float64
	for i := range s.snapshot.terrainMaterials {
		relief = max(relief, s.maxDisplacement(i))
	}
	margin := overshoot * (high - low)
	box := vec.Box{Min: vec.V3{X: -width / 2, Y: low - margin, Z: -depth / 2}, Max: vec.V3{X: width / 2, Y: high + margin, Z: depth / 2}}.Grown(relief)
	nearest := max(box.Distance(eye), min(1, box.Diagonal()/terrainShare))
	if above := slopeFactor * (eye.Y - t.HeightAt(eye.X, eye.Z)); above > nearest { // not max: the height is NaN over a hole
		nearest = above
	}
	return Bounds{box, nearest}
}

// maxDisplacement returns how far a material's relief can lie from the base surface, in metres.
func (s *Scene) maxDisplacement(material int) float64 {
	table := s.materials.Value()
	return max(table.Material(material).Relief, table.MaxDisplacement(material))
}

// instanceBounds is the world-space boxes around the instances' displaced surfaces.
type instanceBounds struct {
	boxes []vec.Box // an empty mesh has the zero box
	union vec.Box
	memo  cache.Memo[boundsInputs]

	meshBoxes map[*mesh.Mesh]vec.Box // in each mesh's own space
	meshMemo  cache.Memo[int]        // by snapshot
}

type boundsInputs struct {
	snapshot, moves int
	smoothing       tess.Smoothing
}

func (s *Scene) instanceBounds(r *Request) *instanceBounds {
	const smoothingBulge = 0.15 // of a box's diagonal: how far PN or Phong smoothing is allowed to swell a mesh
	b, inputs := &s.bounds, boundsInputs{s.snapshots, s.moves, r.Tessellation.Smoothing}
	if !b.memo.Stale(inputs) {
		return b
	}
	b.memo.Set(inputs)
	s.updateMeshBoxes()
	b.boxes, b.union = b.boxes[:0], vec.EmptyBox()
	for _, instance := range s.snapshot.instances {
		if len(instance.Mesh.Vertices) == 0 {
			b.boxes = append(b.boxes, vec.Box{})
			continue
		}
		local, world := b.meshBoxes[instance.Mesh], vec.EmptyBox()
		for i := range 8 {
			c := local.Corner(i)
			world = world.Including(vec.Of(instance.Transform.Apply([3]float64{c.X, c.Y, c.Z})))
		}
		var margin float64
		for _, material := range instance.Materials {
			margin = max(margin, s.maxDisplacement(material))
		}
		if inputs.smoothing != tess.Flat {
			margin += smoothingBulge * world.Diagonal()
		}
		world = world.Grown(margin)
		b.boxes, b.union = append(b.boxes, world), b.union.Union(world)
	}
	return b
}

// updateMeshBoxes measures the meshes that are new to the scene, and forgets those that have left it.
func (s *Scene) updateMeshBoxes() {
	b := &s.bounds
	if !b.meshMemo.Stale(s.snapshots) {
		return
	}
	b.meshMemo.Set(s.snapshots)
	boxes := map[*mesh.Mesh]vec.Box{}
	for i := range s.snapshot.instances {
		m := s.snapshot.instances[i].Mesh
		if _, done := boxes[m]; done {
			continue
		}
		box, known := b.meshBoxes[m]
		if !known {
			box = vec.EmptyBox()
			for _, v := range m.Vertices {
				box = box.Including(vec.Of(v.Position))
			}
		}
		boxes[m] = box
	}
	b.meshBoxes = boxes
}
