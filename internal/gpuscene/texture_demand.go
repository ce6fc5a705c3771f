package gpuscene

import (
	"math"
	"slices"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// textureDemand measures how large each material's maps can appear from the eye, in a scene whose maps do not fit in their memory.
// It ignores the view's direction, so that turning changes nothing.
type textureDemand struct {
	memo   cache.Memo[demandInputs]
	parts  map[*mesh.Mesh][]meshPart
	pixels []float64 // for each material: the greatest width of a repeat
	credit int       // the work that moving frames have saved up, in instances and materials
}

type demandInputs struct {
	snapshot, moves, table int
	eye                    vec.V3
	pixel                  float64 // its size in metres: at a distance of a metre, or in an orthographic view at any
	orthographic           bool
	allNear, exact         bool
}

// meshPart is the faces of a mesh that have one value of Face.Material.
type meshPart struct {
	material     int
	box          vec.Box
	area, uvArea float64
}

// demandTextures tells the table what a view needs.
func (s *Scene) demandTextures(r *Request, table *gpumaterial.Table) {
	const workPerFrame = 1024 // so a moving view of a large scene is measured only now and then
	d, c, materials := &s.textureDemand, &r.Camera, s.snapshot.materials
	in := demandInputs{
		snapshot: s.snapshots, moves: s.moves.count, table: s.materials.ID(), eye: c.Eye, pixel: c.HeightAt(1) / float64(c.Output.Y),
		orthographic: c.Orthographic(), allNear: r.Tolerance > 0, exact: r.Still && !r.AnyMips,
	}
	last, work := d.memo.Inputs(), len(s.snapshot.instances)+len(materials)
	d.credit = min(d.credit+workPerFrame, work)
	if !d.memo.Stale(in) || last.table == in.table && (r.AnyMips || r.InFlight && d.credit < work) {
		return
	}
	if last.snapshot != in.snapshot {
		d.updateParts(s)
	}
	d.memo.Set(in)
	d.credit, d.pixels = 0, slices.Grow(d.pixels[:0], len(materials))[:len(materials)]
	clear(d.pixels)
	for i := range s.snapshot.instances {
		instance := &s.snapshot.instances[i]
		d.addInstance(&in, instance.Mesh, &instance.Transform, instance.Materials, materials)
	}
	for i := range s.snapshot.scatter { // whose copies can be at any distance
		for _, index := range s.snapshot.scatter[i].instance.Materials {
			d.pixels[index] = math.Inf(1)
		}
	}
	for i, pixels := range d.pixels {
		if pixels == 0 || in.allNear { // no object has it, so it lies on the terrain, which is always near
			d.pixels[i] = math.Inf(1)
		}
	}
	table.Demand(materials, d.pixels, in.exact)
}

// addInstance raises the demand of an instance's materials, which are given by their indexes.
func (d *textureDemand) addInstance(in *demandInputs, m *mesh.Mesh, t *mesh.Transform, indexes []int, materials []material.Material) {
	const variationMagnification = 11 * 11 // the greatest, in wgsl/gpuscene/material/variation.wgsl
	scale := max(vec.V3{X: t[0], Y: t[1], Z: t[2]}.Len(), vec.V3{X: t[4], Y: t[5], Z: t[6]}.Len(), vec.V3{X: t[8], Y: t[9], Z: t[10]}.Len())
	for _, part := range d.parts[m] {
		index := indexes[min(uint(part.material), uint(len(indexes)-1))]
		mapped := &materials[index]
		repeat := mapped.TileSize // in metres
		if m.HasUV && !mapped.Mapping.Projected() {
			repeat = scale * math.Sqrt(part.area/part.uvArea) / min(math.Abs(mapped.UV.Scale[0]), math.Abs(mapped.UV.Scale[1]))
		} else {
			if mapped.Triplanar.Space == material.SpaceObject {
				repeat *= scale
			}
			if mapped.Variation > 0 {
				repeat *= variationMagnification
			}
		}
		pixel := in.pixel
		if !in.orthographic {
			centre := part.box.Min.Add(part.box.Max).Scale(0.5)
			distance := vec.Of(t.Apply([3]float64{centre.X, centre.Y, centre.Z})).Sub(in.eye).Len()
			pixel *= max(distance-scale*part.box.Diagonal()/2-mapped.Relief, 0)
		}
		d.pixels[index] = max(d.pixels[index], repeat/pixel)
	}
}

// updateParts measures the meshes that are new to the scene, and forgets those that have left it.
func (d *textureDemand) updateParts(s *Scene) {
	parts := map[*mesh.Mesh][]meshPart{}
	for i := range s.snapshot.instances {
		m := s.snapshot.instances[i].Mesh
		if _, done := parts[m]; done {
			continue
		}
		parts[m] = d.parts[m]
		if parts[m] == nil {
			parts[m] = partsOf(m)
		}
	}
	d.parts = parts
}

// partsOf measures each face by its first three corners. It skips a malformed face, which the mesh's upload reports.
func partsOf(m *mesh.Mesh) (parts []meshPart) {
	known := map[int]int{}
	for i := range m.Faces {
		f := &m.Faces[i]
		corners := f.Corners[:min(max(f.Sides, 3), len(f.Corners))]
		if uint64(slices.Max(corners)) >= uint64(len(m.Vertices)) {
			continue
		}
		index, found := known[f.Material]
		if !found {
			index, parts = len(parts), append(parts, meshPart{material: f.Material, box: vec.EmptyBox()})
			known[f.Material] = index
		}
		part, a, b, c := &parts[index], &m.Vertices[corners[0]], &m.Vertices[corners[1]], &m.Vertices[corners[2]]
		for _, corner := range corners {
			part.box = part.box.Including(vec.Of(m.Vertices[corner].Position))
		}
		part.area += vec.Of(b.Position).Sub(vec.Of(a.Position)).Cross(vec.Of(c.Position).Sub(vec.Of(a.Position))).Len()
		part.uvArea += math.Abs(float64((b.UV[0]-a.UV[0])*(c.UV[1]-a.UV[1]) - (b.UV[1]-a.UV[1])*(c.UV[0]-a.UV[0])))
	}
	return parts
}
