package gpumesh

import (
	"math"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// The objects buffer is written anew for every frame, as wgsl/gpuscene/mesh/types.wgsl reads it: the numbers of
// instances, roots and faces, a record for each instance, and then their materials' slots, tables and shifts. Whole numbers are stored as floats.
const (
	instanceValues = 9
	tableSteps     = 64 // half octaves of an edge's length in repeats
	shortestStep   = -14
)

type records struct {
	values [][4]float32
	tables map[tableKey]int
}

type tableKey struct {
	material int
	tile     float64
	byUV     bool
}

func row(v vec.V3, w float64) [4]float32 {
	return [4]float32{float32(v.X), float32(v.Y), float32(v.Z), float32(w)}
}

// linear holds the columns of a transform, without its translation.
type linear [3]vec.V3

func linearOf(t mesh.Transform) linear {
	return linear{{X: t[0], Y: t[1], Z: t[2]}, {X: t[4], Y: t[5], Z: t[6]}, {X: t[8], Y: t[9], Z: t[10]}}
}

// stretch bounds how much the transform lengthens anything, and is exact when its axes stay square.
func (l linear) stretch() (most float64) {
	for _, a := range l {
		most = max(most, math.Abs(a.Dot(l[0]))+math.Abs(a.Dot(l[1]))+math.Abs(a.Dot(l[2])))
	}
	return math.Sqrt(most)
}

// material returns the material table's index for a value of Face.Material.
func (i *Instance) material(value int) int {
	if value < 0 || value >= len(i.Materials) {
		value = len(i.Materials) - 1
	}
	return i.Materials[value]
}

func (s *Meshes) survey(instances []Instance, materialTable *gpumaterial.Table) {
	s.AllRoots, s.TwoSided = 0, false
	for i := range instances {
		g := s.geometries[instances[i].Mesh]
		s.AllRoots += g.roots()
		for _, value := range g.slots {
			s.TwoSided = s.TwoSided || materialTable.Material(instances[i].material(value)).Cull == material.CullNone
		}
	}
}

func (s *Meshes) writeRecords(instances []Instance, materialTable *gpumaterial.Table, eye vec.V3) {
	r := &s.records
	r.values = append(r.values[:0], make([][4]float32, 1+len(instances)*instanceValues)...)
	clear(r.tables)
	s.Roots, s.Faces, s.Quads = 0, 0, 0
	for i, instance := range instances {
		g, l := s.geometries[instance.Mesh], linearOf(instance.Transform)
		stretch, determinant := l.stretch(), instance.Transform.Determinant()
		pivot := instance.Transform.Apply(g.pivot)
		anchor := variationAnchor(pivot)
		slots := len(r.values)
		r.values = append(r.values, make([][4]float32, 2*len(g.slots))...)
		var reach float64
		for k, value := range g.slots {
			index := instance.material(value)
			r.writeSlot(slots+2*k, materialTable, index, g, stretch)
			if g.from != [3]float64{} || anchor != (vec.V3{}) { // SlotShifts in wgsl/gpuscene/mesh/types.wgsl
				r.values[slots+2*k+1][3] = float32(len(r.values))
				r.values = append(r.values, row(localShift(materialTable.Material(index), g.from), 0), row(eye.Sub(anchor), sign(anchor.Len())))
			}
			reach = max(reach, materialTable.MaxDisplacement(index))
		}

		// The cofactors take normals to the world, and over the determinant they are the inverse's rows.
		origin := vec.V3{X: pivot[0], Y: pivot[1], Z: pivot[2]}.Sub(eye)
		cofactors := linear{l[1].Cross(l[2]), l[2].Cross(l[0]), l[0].Cross(l[1])}
		outward := math.Copysign(1/max(stretch*stretch, 1e-60), determinant)
		var localEye vec.V3
		if determinant != 0 {
			localEye = vec.V3{X: origin.Dot(cofactors[0]), Y: origin.Dot(cofactors[1]), Z: origin.Dot(cofactors[2])}.Scale(-1 / determinant)
		}
		copy(r.values[1+i*instanceValues:], [][4]float32{
			{float32(s.Roots), float32(s.Faces), float32(g.offset), float32(g.quads)},
			row(l[0], origin.X), row(l[1], origin.Y), row(l[2], origin.Z),
			row(cofactors[0].Scale(outward), stretch), row(cofactors[1].Scale(outward), g.size), row(cofactors[2].Scale(outward), reach),
			row(localEye, sign(determinant)),
			{float32(slots), float32(g.density)},
		})
		s.Roots, s.Faces, s.Quads = s.Roots+g.roots(), s.Faces+g.faces, s.Quads+g.quads
	}
	r.values[0] = [4]float32{float32(len(instances)), float32(max(s.Roots, 1)), float32(max(s.Faces, 1))}
}

func sign(x float64) float64 {
	if x == 0 {
		return 0
	}
	return math.Copysign(1, x)
}

// writeSlot describes one material of an instance: how to turn an edge's length into repeats, and the error of that many.
func (r *records) writeSlot(at int, materialTable *gpumaterial.Table, index int, g *geometry, stretch float64) {
	m := materialTable.Material(index)
	var perMetre, perUnit, perUV float64
	tile := m.TileSize
	switch {
	case m.Function != nil:
		perUnit = 1 / m.TileSize
	case m.Textures != nil && m.Textures.HeightCube[0] != nil: // the unfolded map is about as wide as the mesh's diagonal
		perUnit, tile = 1/g.size, g.size*stretch
	case !m.Mapping.Projected() && g.density > 0:
		perUV = g.density * max(math.Abs(m.UV.Scale[0]), math.Abs(m.UV.Scale[1]), 1e-9)
		tile = stretch / perUV
	case m.Triplanar.Space == material.SpaceObject:
		perUnit, tile = 1/m.TileSize, m.TileSize*stretch
	default:
		perMetre = 1 / m.TileSize
	}
	// Instances of nearly one size share a table. A wider tile has gentler slopes, and so the larger error.
	const tilesPerOctave = 4
	key := tableKey{index, math.Exp2(math.Ceil(math.Log2(max(tile, 1e-12))*tilesPerOctave) / tilesPerOctave), perUV > 0}
	errorOf := materialTable.DisplacementError
	if key.byUV {
		errorOf = materialTable.UVDisplacementError
	}
	if _, ok := r.tables[key]; !ok {
		r.tables[key] = len(r.values)
		var shorter float64
		for step := range tableSteps {
			longer := max(shorter*tess.Nesting, errorOf(index, math.Exp2(shortestStep+float64(step)/2)*key.tile, key.tile))
			r.values, shorter = append(r.values, [4]float32{float32(shorter), float32(longer)}), longer
		}
	}
	r.values[at] = [4]float32{float32(index), float32(r.tables[key]), float32(materialTable.MaxDisplacement(index)), float32(1 / tile)}
	r.values[at+1] = [4]float32{float32(perMetre), float32(perUnit), float32(perUV)}
}
