package gpumesh

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// An instance's record is its own rows, and then those of its material slots. In a mesh with a pivot, a row with the offset of
// each slot's object space follows. The structs in wgsl/gpuscene/mesh/instance.wgsl document the fields.
const (
	instanceRows = 10
	slotRows     = 2
)

// RecordsFit reports whether some instances, with some material slots in all, can be placed at once.
func RecordsFit(instances, slots int) bool {
	return (instances*instanceRows+slots*(slotRows+1))*rowBytes <= gpu.MaxStorageBinding/2
}

func (g *geometry) recordRows() int {
	if g.filePivot != [3]float64{} {
		return instanceRows + (slotRows+1)*len(g.slots)
	}
	return instanceRows + slotRows*len(g.slots)
}

// An error table gives a material's displacement error by the logarithm of an edge's length in repeats.
// An entry is a row with the errors at the start and the end of its interval.
const (
	errorTableEntries          = 64
	errorTableEntriesPerOctave = 2
	errorTableFirstLog2        = -14 // at the end of the first entry
)

type errorTableKey struct {
	material int
	tileSize float64 // a repeat's width in metres
	byUV     bool
}

func rowOf(v vec.V3, w float64) row { return row{float32(v.X), float32(v.Y), float32(v.Z), float32(w)} }

// Split returns a position as two single-precision vectors that add up to it, to 48 bits (Dekker 1971).
func Split(v vec.V3) (high, low vec.V3) {
	high = vec.Of(v.Float32())
	return high, v.Sub(high)
}

// writeRecord fills the rows of an instance's record, which starts at some row. Nothing in it depends on the eye.
func (t *instanceTable) writeRecord(at int, instance *Instance, g *geometry, fadingRelief float64, materials *gpumaterial.Table) {
	linear := linearPart(instance.Transform)
	maxScale, determinant := linear.maxScale(), instance.Transform.Determinant()

	var maxDisplacement float64
	for k, value := range g.slots {
		index, slot := instance.Material(value), at+instanceRows+slotRows*k
		t.writeSlot(slot, materials, index, g, maxScale)
		if g.filePivot != [3]float64{} {
			offset := at + instanceRows + slotRows*len(g.slots) + k
			t.rows[slot+1][3], t.rows[offset] = float32(offset), rowOf(objectOffset(materials.Material(index), g.filePivot), 0)
		}
		maxDisplacement = max(maxDisplacement, materials.MaxDisplacement(index))
	}

	// The cofactor matrix is the inverse transpose times the determinant. It transforms normals even if there is no inverse.
	cofactors := matrix3{linear[1].Cross(linear[2]), linear[2].Cross(linear[0]), linear[0].Cross(linear[1])}
	normalScale := math.Copysign(1/max(maxScale*maxScale, 1e-60), determinant) // keeps normals outward, and within single precision
	inverseScale := 1 / max(normalScale*determinant, 1e-30)
	pivot := vec.Of(instance.Transform.Apply(g.pivot))
	high, low := Split(pivot)
	*(*[instanceRows]row)(t.rows[at:]) = [...]row{
		{float32(g.firstWord), float32(g.quads - g.ghostsBefore), float32(g.uvDensity), float32(inverseScale)},
		rowOf(linear[0], high.X), rowOf(linear[1], high.Y), rowOf(linear[2], high.Z),
		rowOf(cofactors[0].Scale(normalScale), maxScale),
		rowOf(cofactors[1].Scale(normalScale), g.diagonal),
		rowOf(cofactors[2].Scale(normalScale), maxDisplacement),
		rowOf(low, sign(determinant)),
		rowOf(variationOrigin(pivot), sign(variationOrigin(pivot).Len())),
		rowOf(vec.Of(instance.Color()), fadingRelief),
	}
	t.touch(at, at+g.recordRows())
}

// writeSlot describes one material of an instance: how to turn an edge's length into repeats, and the error at each length.
func (t *instanceTable) writeSlot(at int, materials *gpumaterial.Table, index int, g *geometry, maxScale float64) {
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
	key := errorTableKey{index, roundedSize, perUV > 0}
	if materials.MaxDisplacement(index) == 0 { // all such materials share a table of zeros
		key = errorTableKey{material: -1}
	}
	table := t.errorTable(materials, key)
	t.rows[at] = row{float32(index), float32(table), float32(materials.MaxDisplacement(index)), float32(1 / tileSize)}
	t.rows[at+1] = row{float32(perMetre), float32(perUnit), float32(perUV)}
}

// errorTable returns a table's first row. It appends the table if it is new.
func (t *instanceTable) errorTable(materials *gpumaterial.Table, key errorTableKey) int {
	if first, ok := t.errorTables[key]; ok {
		return first
	}
	errorAt := materials.DisplacementError
	if key.byUV {
		errorAt = materials.UVDisplacementError
	}
	if key.material < 0 {
		errorAt = func(int, float64, float64) float64 { return 0 }
	}
	first := len(t.rows)
	var previous float64
	for i := range errorTableEntries {
		length := math.Exp2(errorTableFirstLog2+float64(i)/errorTableEntriesPerOctave) * key.tileSize
		// The tessellator needs the error to fall with every bisection.
		next := max(previous*tess.Nesting, errorAt(key.material, length, key.tileSize))
		t.rows, previous = append(t.rows, row{float32(previous), float32(next)}), next
	}
	t.errorTables[key] = first
	t.touch(first, len(t.rows))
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

// MaxScale bounds how much a transform lengthens any vector.
func MaxScale(t *mesh.Transform) float64 { return linearPart(*t).maxScale() }

func sign(x float64) float64 {
	if x == 0 {
		return 0
	}
	return math.Copysign(1, x)
}
