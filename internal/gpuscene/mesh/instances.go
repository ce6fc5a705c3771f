package gpumesh

import (
	"math"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// row is one element of the instance buffer. Integers are stored as floats.
//
// Row 0 has the numbers of instances, roots and faces. The instances follow, and then their material slots, error tables and
// texture origins, which are found by their row numbers. The structs in wgsl/gpuscene/mesh/instance.wgsl document the fields.
type row = [4]float32

const (
	instanceRows = 9
	slotRows     = 2
)

// An error table gives a material's displacement error by the logarithm of an edge's length in repeats.
// An entry is a row with the errors at the start and the end of its interval.
const (
	errorTableEntries          = 64
	errorTableEntriesPerOctave = 2
	errorTableFirstLog2        = -14 // at the end of the first entry
)

// instanceWriter builds the instance buffer's contents. It reuses its memory, so that a frame allocates nothing.
type instanceWriter struct {
	rows        []row
	errorTables map[errorTableKey]int // the first row of each that has been written
}

type errorTableKey struct {
	material int
	tileSize float64 // a repeat's width in metres
	byUV     bool
}

type patchCounts struct{ roots, faces, quads int }

func rowOf(v vec.V3, w float64) row { return row{float32(v.X), float32(v.Y), float32(v.Z), float32(w)} }

// reserve appends rows of zeros, and returns the index of the first.
func (w *instanceWriter) reserve(count int) int {
	first := len(w.rows)
	w.rows = append(w.rows, make([]row, count)...)
	return first
}

// write replaces the rows with those of some instances.
func (w *instanceWriter) write(instances []Instance, geometries map[*mesh.Mesh]*geometry, materials *gpumaterial.Table, eye vec.V3) (total patchCounts) {
	w.rows = w.rows[:0]
	clear(w.errorTables)
	w.reserve(1 + len(instances)*instanceRows)
	for i := range instances {
		g := geometries[instances[i].Mesh]
		w.writeInstance(1+i*instanceRows, &instances[i], g, total, materials, eye)
		total = patchCounts{total.roots + g.roots(), total.faces + g.faces, total.quads + g.quads}
	}
	w.rows[0] = row{float32(len(instances)), float32(max(total.roots, 1)), float32(max(total.faces, 1))} // the shaders divide by the last two
	return total
}

// writeInstance fills an instance's rows, and appends its material slots. `before` counts the instances before it.
func (w *instanceWriter) writeInstance(at int, instance *Instance, g *geometry, before patchCounts, materials *gpumaterial.Table, eye vec.V3) {
	linear := linearPart(instance.Transform)
	maxScale, determinant := linear.maxScale(), instance.Transform.Determinant()
	pivot := vec.Of(instance.Transform.Apply(g.pivot))
	variationFrom := variationOrigin(pivot)

	firstSlot := w.reserve(slotRows * len(g.slots))
	var maxDisplacement float64
	for k, value := range g.slots {
		index, slot := instance.material(value), firstSlot+slotRows*k
		w.writeSlot(slot, materials, index, g, maxScale)
		if g.filePivot != [3]float64{} || variationFrom != (vec.V3{}) {
			w.rows[slot+1][3] = float32(len(w.rows))
			w.rows = append(w.rows, rowOf(objectOffset(materials.Material(index), g.filePivot), 0), rowOf(eye.Sub(variationFrom), sign(variationFrom.Len())))
		}
		maxDisplacement = max(maxDisplacement, materials.MaxDisplacement(index))
	}

	// The cofactor matrix is the inverse transpose times the determinant. It transforms normals even if there is no inverse.
	origin := pivot.Sub(eye)
	cofactors := matrix3{linear[1].Cross(linear[2]), linear[2].Cross(linear[0]), linear[0].Cross(linear[1])}
	normalScale := math.Copysign(1/max(maxScale*maxScale, 1e-60), determinant) // keeps normals outward, and within single precision
	var objectEye vec.V3
	if determinant != 0 {
		objectEye = vec.V3{X: origin.Dot(cofactors[0]), Y: origin.Dot(cofactors[1]), Z: origin.Dot(cofactors[2])}.Scale(-1 / determinant)
	}
	*(*[instanceRows]row)(w.rows[at:]) = [...]row{
		{float32(before.roots), float32(before.faces), float32(g.firstWord), float32(g.quads)},
		rowOf(linear[0], origin.X), rowOf(linear[1], origin.Y), rowOf(linear[2], origin.Z),
		rowOf(cofactors[0].Scale(normalScale), maxScale),
		rowOf(cofactors[1].Scale(normalScale), g.diagonal),
		rowOf(cofactors[2].Scale(normalScale), maxDisplacement),
		rowOf(objectEye, sign(determinant)),
		{float32(firstSlot), float32(g.uvDensity)},
	}
}

// writeSlot describes one material of an instance: how to turn an edge's length into repeats, and the error at each length.
func (w *instanceWriter) writeSlot(at int, materials *gpumaterial.Table, index int, g *geometry, maxScale float64) {
	m := materials.Material(index)
	var perMetre, perUnit, perUV float64
	tileSize := m.TileSize
	switch {
	case m.Function != nil:
		perUnit = 1 / m.TileSize
	case hasCubeMap(m): // its octahedral map is about as wide as the mesh's diagonal
		perUnit, tileSize = 1/g.diagonal, g.diagonal*maxScale
	case !m.Mapping.Projected() && g.uvDensity > 0:
		perUV = g.uvDensity * max(math.Abs(m.UV.Scale[0]), math.Abs(m.UV.Scale[1]), 1e-9)
		tileSize = maxScale / perUV
	case m.Triplanar.Space == material.SpaceObject:
		perUnit, tileSize = 1/m.TileSize, m.TileSize*maxScale
	default:
		perMetre = 1 / m.TileSize
	}
	// Instances of nearly the same size share a table. The size is rounded up, since a wider tile has gentler slopes and so a larger error.
	const sizesPerOctave = 4
	roundedSize := math.Exp2(math.Ceil(math.Log2(max(tileSize, 1e-12))*sizesPerOctave) / sizesPerOctave)
	table := w.errorTable(materials, errorTableKey{index, roundedSize, perUV > 0})
	w.rows[at] = row{float32(index), float32(table), float32(materials.MaxDisplacement(index)), float32(1 / tileSize)}
	w.rows[at+1] = row{float32(perMetre), float32(perUnit), float32(perUV)}
}

// errorTable returns a table's first row. It appends the table if it is new.
func (w *instanceWriter) errorTable(materials *gpumaterial.Table, key errorTableKey) int {
	if first, ok := w.errorTables[key]; ok {
		return first
	}
	errorAt := materials.DisplacementError
	if key.byUV {
		errorAt = materials.UVDisplacementError
	}
	first := len(w.rows)
	var previous float64
	for i := range errorTableEntries {
		length := math.Exp2(errorTableFirstLog2+float64(i)/errorTableEntriesPerOctave) * key.tileSize
		// The tessellator needs the error to fall with every bisection.
		next := max(previous*tess.Nesting, errorAt(key.material, length, key.tileSize))
		w.rows, previous = append(w.rows, row{float32(previous), float32(next)}), next
	}
	w.errorTables[key] = first
	return first
}

func hasCubeMap(m *material.Material) bool {
	return m.Textures != nil && m.Textures.HeightCube[0] != nil
}

// matrix3 is a 3x3 matrix, by columns.
type matrix3 [3]vec.V3

func linearPart(t mesh.Transform) matrix3 {
	return matrix3{{X: t[0], Y: t[1], Z: t[2]}, {X: t[4], Y: t[5], Z: t[6]}, {X: t[8], Y: t[9], Z: t[10]}}
}

// maxScale bounds the largest singular value, by Gershgorin's theorem on the Gram matrix. It is exact if the columns are orthogonal.
func (m matrix3) maxScale() float64 {
	var squared float64
	for _, column := range m {
		squared = max(squared, math.Abs(column.Dot(m[0]))+math.Abs(column.Dot(m[1]))+math.Abs(column.Dot(m[2])))
	}
	return math.Sqrt(squared)
}

func sign(x float64) float64 {
	if x == 0 {
		return 0
	}
	return math.Copysign(1, x)
}
