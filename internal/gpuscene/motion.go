package gpuscene

import (
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// Motion follows the objects from one live frame to the next, whatever else the scene is updated for in between.
type Motion struct {
	snapshot, moves   int
	current, previous []mesh.Transform // by object. The previous ones hold only for those that have moved
	moved             []int            // in ascending order
}

// Advance takes the scene's transforms as the current ones. It reports whether any object has moved, and whether one has jumped:
// it is large in the request's picture, and has crossed much of that.
func (m *Motion) Advance(s *Scene, r *Request) (moved, jumped bool) {
	instances := s.snapshot.instances
	candidates, known := s.moves.since(m.moves)
	m.moves, m.moved = s.moves.count, m.moved[:0]
	if m.snapshot != s.snapshots {
		m.snapshot, m.current, m.previous = s.snapshots, m.current[:0], nil
		for i := range instances {
			m.current = append(m.current, instances[i].Transform)
		}
		return false, false
	}
	if !known {
		for i := range instances {
			m.moved = append(m.moved, i)
		}
		candidates, m.moved = m.moved, m.moved[:0] // filtered in place
	}
	for _, i := range candidates {
		if instances[i].Transform == m.current[i] {
			continue
		}
		if m.previous == nil {
			m.previous = make([]mesh.Transform, len(instances))
		}
		m.previous[i], m.current[i], m.moved = m.current[i], instances[i].Transform, append(m.moved, i)
		jumped = jumped || m.hasJumped(i, s.instanceLeaf(&instances[i], r.Tessellation.Smoothing).box, &r.Camera)
	}
	return len(m.moved) > 0, jumped
}

func (m *Motion) hasJumped(object int, box vec.Box, c *camera.Camera) bool {
	const jump = 0.125 // of the picture's height, for both the object's size and its step
	centre := box.Centre()
	step := m.displacement(object, centre)
	shift := vec.V3{X: step[0].Offset, Y: step[1].Offset, Z: step[2].Offset}
	distance := min(centre.Sub(c.Eye).Len(), centre.Add(shift).Sub(c.Eye).Len())
	return min(shift.Len(), box.Diagonal()) > jump*c.HeightAt(distance)
}

// displacement returns the rows of the affine map from a point of an object, relative to some origin, to the vector from there
// to the point's previous place. It is zero for an object that has been flattened.
func (m *Motion) displacement(object int, origin vec.V3) (rows [3]vec.Plane) {
	column := func(t *mesh.Transform, i int) vec.V3 { return vec.Of([3]float64(t[4*i:])) }
	now, before := &m.current[object], &m.previous[object]
	determinant := now.Determinant()
	if determinant == 0 {
		return rows
	}
	for i := range 4 {
		coordinate := vec.Plane{Offset: 1} // the point's coordinate i in object space
		if i < 3 {
			coordinate = vec.PlaneThrough(column(now, 3).Sub(origin), column(now, (i+1)%3).Cross(column(now, (i+2)%3)).Scale(1/determinant))
		}
		for row := range rows {
			rows[row] = rows[row].Add(coordinate.Scale(before[4*i+row] - now[4*i+row]))
		}
	}
	return rows
}

// ClusterRoot is CLUSTER_ROOT in wgsl/gpuscene/roots.wgsl.
const ClusterRoot = 1 << 31

// EachMoved visits the objects that have moved: for each range of root patches that one has, and for ClusterRoot plus its slot
// in a scene with clusters. The displacement is as described above, for positions from an eye.
func (m *Motion) EachMoved(s *Scene, eye vec.V3, visit func(firstRoot, endRoot int, displacement [3][4]float32)) {
	if len(m.moved) == 0 {
		return
	}
	add := func(object, first, end int) {
		rows := m.displacement(object, eye)
		visit(first, end, [3][4]float32{rows[0].Float32(), rows[1].Float32(), rows[2].Float32()})
	}
	s.eachPlaced(func(object, first, end int) {
		if _, hasMoved := slices.BinarySearch(m.moved, object); hasMoved {
			add(object, first, end)
		}
	})
	for i := 0; i < len(m.moved) && s.snapshot.kinds != nil; i++ {
		slot := s.bounds.tree.slotOf(m.moved[i])
		add(m.moved[i], ClusterRoot+slot, ClusterRoot+slot+1)
	}
}
