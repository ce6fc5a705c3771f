package gpucluster

import (
	"fmt"
	"math"

	"github.com/scarp3d/scarp/gpu"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// CellObjects is the objects in a cell, and the cells in a block.
const CellObjects = 64

// MaxObjects is the most that a table holds.
const MaxObjects = 1 << 20

// An object's rows are the three columns of its transform, each with a coordinate of its origin; the rest of that origin and its radius;
// and its kind's record, its placement, its colour and its seed.
const objectRows = 5

// The placements of an object. Any other value is the row of a mask, with a bit for each group that must be refined.
const (
	notPlaced   = 0
	placedWhole = 1 // the tessellator has all of it
)

const mirroredFlag = 1 << 24

// Table is the objects that the GPU culls, in an order that keeps neighbours together. An object's place in that is called its slot.
// The scatters' rows come first, then two rows for each cell, then the objects, and then the masks.
type Table struct {
	Buffer                        *gpu.Buffer
	CellsRow, ObjectsRow, Objects int

	rows     []texel // from CellsRow on
	masksRow int
	masksEnd int
	isDirty  []bool // for each cell's objects
	anyDirty bool
	bounds   []objectBounds
}

type objectBounds struct {
	low, high [3]float32
	least     uint16 // triangles
}

// Object is what the table holds of one.
type Object struct {
	Mesh           *Mesh // or nil if it has no triangles
	Transform      *mesh.Transform
	Color          [3]float32
	Record         int     // of its kind
	Box            vec.Box // in the world
	LeastTriangles int
	Seed           int
}

// NewTable returns a table for some objects, which starts with some rows, and has room for masks. The scope owns it.
func NewTable(scope *gpu.Scope, first [][4]uint32, objects, maskRows int) (*Table, error) {
	if objects > MaxObjects {
		return nil, fmt.Errorf("the scene has %d objects, and %d is the most", objects, MaxObjects)
	}
	cells := (objects + CellObjects - 1) / CellObjects
	t := &Table{CellsRow: max(len(first), placedWhole+1), Objects: objects, isDirty: make([]bool, cells), bounds: make([]objectBounds, objects)}
	t.ObjectsRow = t.CellsRow + 2*cells
	t.masksRow = t.ObjectsRow + objectRows*objects
	t.rows, t.masksEnd = make([]texel, t.masksRow+maskRows-t.CellsRow), t.masksRow
	t.Buffer = scope.Buffer("table of objects", (t.masksRow+maskRows)*texelBytes, gpu.Storage)
	if scope.Err() == nil {
		scope.Fail(t.Buffer.Write(0, gpu.Bytes(first)))
	}
	return t, scope.Err()
}

func (t *Table) objectAt(slot int) []texel {
	t.isDirty[slot/CellObjects], t.anyDirty = true, true
	return t.rows[t.ObjectsRow-t.CellsRow+objectRows*slot:][:objectRows]
}

// Set writes all of an object but its placement.
func (t *Table) Set(slot int, o Object) {
	rows, m := t.objectAt(slot), o.Transform
	if o.Mesh == nil {
		return
	}
	high, low := gpumesh.Split(vec.Of(m.Apply(o.Mesh.pivot)))
	for k, origin := range high.Float32() {
		rows[k] = floats(vec.Of([3]float64(m[4*k:])).Float32(), origin)
	}
	rows[3] = floats(low.Float32(), float32(o.Box.Diagonal()/2))
	rows[4] = texel{uint32(o.Record), rows[4][1], sharedExponent(o.Color), uint32(o.Seed)}
	if m.Determinant() < 0 {
		rows[4][0] |= mirroredFlag
	}
	t.bounds[slot] = objectBounds{o.Box.Min.Float32(), o.Box.Max.Float32(), uint16(o.LeastTriangles)}
}

// sharedExponent is pack_shared_exponent in wgsl/common/shared_exponent.wgsl.
func sharedExponent(color [3]float32) uint32 {
	exponent := min(max(math.Ceil(math.Log2(float64(max(color[0], color[1], color[2], 1e-9)))), -15), 16)
	packed := uint32(exponent+15) << 27
	for k, value := range color {
		packed |= uint32(min(math.Ldexp(float64(value), -int(exponent)), 1)*511+0.5) << (9 * k)
	}
	return packed
}

// SetPlaced says whether the tessellator has all of an object. It undoes [Table.SetMask].
func (t *Table) SetPlaced(slot int, placed bool) {
	placement := &t.objectAt(slot)[objectRows-1][1]
	*placement = notPlaced
	if placed {
		*placement = placedWhole
	}
}

// MaskRows returns the room that the mask of an instance of a mesh takes.
func (m *Mesh) MaskRows() int { return (len(m.Hierarchy.Groups) + 127) / 128 }

// ClearMasks frees the room of all masks. Call [Table.SetPlaced] for the objects that had them.
func (t *Table) ClearMasks() { t.masksEnd = t.masksRow }

// SetMask has the GPU refine some groups of an object, and leave those of them that are finest to the tessellator.
func (t *Table) SetMask(slot int, m *Mesh, groups []int32) {
	t.objectAt(slot)[objectRows-1][1] = uint32(t.masksEnd)
	mask := t.rows[t.masksEnd-t.CellsRow:][:m.MaskRows()]
	clear(mask)
	for _, g := range groups {
		mask[g/128][g/32%4] |= 1 << (g % 32)
	}
	t.masksEnd += len(mask)
}

// Flush uploads what has changed.
func (t *Table) Flush() (err error) {
	if !t.anyDirty {
		return nil
	}
	write := func(first, end int) {
		if err == nil {
			err = t.Buffer.Write(first*texelBytes, gpu.Bytes(t.rows[first-t.CellsRow:end-t.CellsRow]))
		}
	}
	first := 0
	for cell, isDirty := range t.isDirty {
		if !isDirty {
			first = cell + 1
			continue
		}
		t.measureCell(cell)
		if end := cell + 1; end == len(t.isDirty) || !t.isDirty[end] {
			write(t.CellsRow+2*first, t.CellsRow+2*end)
			write(t.ObjectsRow+objectRows*CellObjects*first, t.ObjectsRow+objectRows*min(CellObjects*end, t.Objects))
		}
	}
	write(t.masksRow, t.masksEnd)
	clear(t.isDirty)
	t.anyDirty = false
	return err
}

// measureCell writes a cell's centre and the mean of its objects' least triangles, and its half size and their greatest radius.
func (t *Table) measureCell(cell int) {
	box, radius, least := vec.EmptyBox(), 0.0, 0
	objects := t.bounds[CellObjects*cell : min(CellObjects*(cell+1), t.Objects)]
	for _, b := range objects {
		if own := (vec.Box{Min: vec.Of(b.low), Max: vec.Of(b.high)}); b.least > 0 {
			box, radius, least = box.Union(own), max(radius, own.Diagonal()/2), least+int(b.least)
		}
	}
	if least == 0 {
		box = vec.Box{}
	}
	const rounding = 3e-7 // of single precision, in the bounds and in the centre
	reach := box.Max.Sub(box.Min).Scale(0.5).Add(vec.Splat(rounding * box.Farthest(vec.V3{})))
	t.rows[2*cell], t.rows[2*cell+1] = floats(box.Centre().Float32(), float32(least)/float32(len(objects))), floats(reach.Float32(), float32(radius))
}
