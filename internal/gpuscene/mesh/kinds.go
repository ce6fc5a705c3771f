package gpumesh

import (
	"github.com/scarp3d/scarp/internal/cluster"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/mesh"
)

// Kind is a mesh with a list of materials, for all the instances of it that are drawn as clusters. They share one record,
// which is that of an untransformed instance, after a row that wgsl/render/cut/kind.wgsl reads.
type Kind struct {
	Mesh      *mesh.Mesh
	Hierarchy *cluster.Hierarchy
	Materials []int // as in an Instance

	Address  int // of the mesh in the pool of clusters
	Impostor int // the index of the kind that stands for it from afar, or 0 for none
	Sway     float64
}

// writeKinds appends the kinds' rows.
func (t *instanceTable) writeKinds(materials *gpumaterial.Table) {
	t.kindRecords = t.kindRecords[:0]
	for i := range t.kinds {
		k := &t.kinds[i]
		g := &geometry{frame: frameOf(k.Mesh, k.Hierarchy)}
		g.slots = k.Hierarchy.Materials
		at := t.reserve(1+g.recordRows()) + 1
		t.writeRecord(at, &Instance{Transform: mesh.Identity(), Materials: k.Materials}, g, 0, materials)
		t.kindRecords = append(t.kindRecords, at)
	}
	for i, k := range t.kinds {
		own := row{float32(k.Address), 0, 0, float32(k.Sway)}
		if k.Impostor != 0 {
			own[1], own[2] = float32(t.kinds[k.Impostor].Address), float32(t.kindRecords[k.Impostor])
		}
		t.rows[t.kindRecords[i]-1] = own
	}
	t.touch(listRow+t.listLength, len(t.rows))
}

// KindRecord returns the row at which the record of an uploaded kind starts.
func (m *Meshes) KindRecord(kind int) int { return m.instances.kindRecords[kind] }
