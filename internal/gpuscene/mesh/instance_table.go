package gpumesh

import (
	"cmp"
	"maps"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/vec"
)

// row is one element of the instance buffer. Integers are stored as floats.
type row = [4]float32

const rowBytes = int(unsafe.Sizeof(row{}))

// The parts of the instance buffer, by their first rows. The kinds come after these, and then the instances' records and the error tables,
// in the order in which they were first needed, and are found by their row numbers.
const (
	totalsRow = 0 // the numbers of placed instances, roots and faces, and the first of those instances' record
	eyeRow    = 1 // two rows that add up to the eye's position in the world
	listRow   = 3 // a row for each placed instance: its first root, its first face and its record. There is room for all instances and pieces
)

// instanceTable is the contents of the instance buffer. It reuses its memory, so that a steady frame allocates nothing.
type instanceTable struct {
	instances  []Instance
	geometries map[part]*geometry
	kinds      []Kind
	listLength int

	rows         []row
	dirty        []rowRange     // not yet uploaded
	records      []record       // for each instance
	pieceRecords map[[2]int]int // the first row of each piece that has been placed, by its instance and group
	kindRecords  []int
	fixedRows    int                   // that outlast forget
	errorTables  map[errorTableKey]int // the first row of each that has been written
	placements   int32                 // how many there have been
}

type rowRange struct{ from, to int }

// record is the state of an instance's rows.
type record struct {
	first     int32 // its first row, or 0 if it has none
	placement int32 // the last that included it
	stale     bool  // the instance has moved since the rows were written
}

type patchCounts struct{ roots, faces, quads int }

// reset starts a table for some instances, none of which is placed. It has room in its list for some pieces.
func (t *instanceTable) reset(instances []Instance, kinds []Kind, pieces int, materials *gpumaterial.Table) {
	t.instances, t.kinds, t.listLength, t.records = instances, kinds, len(instances)+pieces, make([]record, len(instances))
	t.errorTables, t.pieceRecords, t.rows, t.dirty = map[errorTableKey]int{}, map[[2]int]int{}, t.rows[:0], t.dirty[:0]
	t.reserve(listRow + t.listLength)
	t.touch(0, listRow)
	if len(kinds) > 0 {
		t.writeKinds(materials)
	}
	t.fixedRows = len(t.rows)
}

// forget drops all records and error tables but the kinds'.
func (t *instanceTable) forget() {
	clear(t.records)
	clear(t.pieceRecords)
	maps.DeleteFunc(t.errorTables, func(_ errorTableKey, first int) bool { return first >= t.fixedRows })
	t.rows = t.rows[:t.fixedRows]
	for i, r := range t.dirty {
		t.dirty[i] = rowRange{min(r.from, t.fixedRows), min(r.to, t.fixedRows)}
	}
}

// reserve appends rows of zeros, and returns the index of the first.
func (t *instanceTable) reserve(count int) int {
	first := len(t.rows)
	t.rows = slices.Grow(t.rows, count)[:first+count]
	clear(t.rows[first:])
	return first
}

// place lists some instances, and then some pieces. Of the instances, it writes the records of only those that are new or have moved.
func (t *instanceTable) place(placed []int, pieces []Piece, materials *gpumaterial.Table) (total patchCounts) {
	const maxKeptBytes = 16 << 20 // of records; beyond that, those of the instances that are not placed are dropped
	if (len(t.rows)-t.fixedRows)*rowBytes > maxKeptBytes {
		t.forget()
	}
	t.placements++
	listed := 0
	list := func(record int, g *geometry) {
		t.rows[listRow+listed] = row{float32(total.roots), float32(total.faces), float32(record)}
		own := g.counts()
		total, listed = patchCounts{total.roots + own.roots, total.faces + own.faces, total.quads + own.quads}, listed+1
	}
	for _, i := range placed {
		r, g := &t.records[i], t.geometries[part{t.instances[i].Mesh, wholeMesh}]
		if r.first == 0 {
			r.first, r.stale = int32(t.reserve(g.recordRows())), true
		}
		if r.stale {
			t.writeRecord(int(r.first), &t.instances[i], g, 0, materials)
		}
		r.placement, r.stale = t.placements, false
		list(int(r.first), g)
	}
	for _, p := range pieces {
		key, g := [2]int{p.Instance, p.Group}, t.geometries[part{t.instances[p.Instance].Mesh, p.Group}]
		if t.pieceRecords[key] == 0 {
			t.pieceRecords[key] = t.reserve(g.recordRows())
		}
		t.writeRecord(t.pieceRecords[key], &t.instances[p.Instance], g, p.FadingRelief, materials)
		list(t.pieceRecords[key], g)
	}
	t.rows[totalsRow] = row{float32(listed), float32(max(total.roots, 1)), float32(max(total.faces, 1))} // the shaders divide by the last two
	if listed > 0 {
		t.rows[totalsRow][3] = t.rows[listRow][2]
	}
	t.touch(totalsRow, listRow+listed)
	return total
}

// move takes in an instance's new transform: at once if it is placed, and otherwise when it next is.
func (t *instanceTable) move(i int, materials *gpumaterial.Table) {
	r, instance := &t.records[i], &t.instances[i]
	r.stale = r.first == 0 || r.placement != t.placements
	if !r.stale {
		t.writeRecord(int(r.first), instance, t.geometries[part{instance.Mesh, wholeMesh}], 0, materials)
	}
}

func (t *instanceTable) setEye(eye vec.V3) {
	high, low := Split(eye)
	if rows, old := [2]row{rowOf(high, 0), rowOf(low, 0)}, (*[2]row)(t.rows[eyeRow:]); rows != *old {
		*old = rows
		t.touch(eyeRow, listRow)
	}
}

// mergedGap is the most clean rows between two dirty ranges that are uploaded as one. A write of its own costs about as much.
const mergedGap = 256

// touch marks some rows for upload.
func (t *instanceTable) touch(from, to int) {
	if n := len(t.dirty) - 1; n >= 0 && from >= t.dirty[n].from && from <= t.dirty[n].to+mergedGap {
		t.dirty[n].to = max(t.dirty[n].to, to)
		return
	}
	t.dirty = append(t.dirty, rowRange{from, to})
}

// flush passes the dirty rows to a function that writes at an offset in bytes.
func (t *instanceTable) flush(write func(offset int, data []byte) error) error {
	ranges := t.dirty
	slices.SortFunc(ranges, func(a, b rowRange) int { return cmp.Compare(a.from, b.from) })
	t.dirty = t.dirty[:0]
	for _, r := range ranges { // in place, which merges them
		t.touch(r.from, r.to)
	}
	for _, r := range t.dirty {
		if err := write(r.from*rowBytes, gpu.Bytes(t.rows[r.from:r.to])); err != nil {
			return err
		}
	}
	t.dirty = t.dirty[:0]
	return nil
}
