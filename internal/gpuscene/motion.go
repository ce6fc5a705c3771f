package gpuscene

import (
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// Motion follows the objects from one live frame to the next, whatever else the scene is updated for in between.
type Motion struct {
	snapshot, moves   int
	current, previous []mesh.Transform // the previous ones are kept only for the objects that moved
	moved             []bool
	anyMoved          bool
}

// Advance takes the scene's transforms as the current ones. It reports whether any object has moved, and whether one has jumped:
// it is large in a camera's picture, and has crossed much of that.
func (m *Motion) Advance(s *Scene, r *Request) (moved, jumped bool) {
	instances := s.snapshot.instances
	isNew, mayHaveMoved := m.snapshot != s.snapshots, m.moves != s.moves
	m.snapshot, m.moves, m.anyMoved = s.snapshots, s.moves, false
	if isNew {
		m.current, m.previous, m.moved = m.current[:0], nil, nil
		for i := range instances {
			m.current = append(m.current, instances[i].Transform)
		}
	}
	if isNew || !mayHaveMoved {
		return false, false
	}
	if m.previous == nil {
		m.previous, m.moved = make([]mesh.Transform, len(instances)), make([]bool, len(instances))
	}
	boxes := s.instanceBounds(r).boxes
	for i := range instances {
		m.moved[i] = instances[i].Transform != m.current[i]
		if m.moved[i] {
			m.previous[i], m.current[i], m.anyMoved = m.current[i], instances[i].Transform, true
			jumped = jumped || m.hasJumped(i, boxes[i], &r.Camera)
		}
	}
	return m.anyMoved, jumped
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

// EachPlaced visits the placed objects that have moved, in the order of their root patches.
// The displacement is as described above, for positions from an eye.
func (m *Motion) EachPlaced(s *Scene, eye vec.V3, visit func(firstRoot, endRoot int, displacement [3][4]float32)) {
	if !m.anyMoved {
		return
	}
	first := gputerrain.Roots
	for _, object := range s.placement.objects {
		faces, quads := s.meshes.Value().FaceCounts(s.snapshot.instances[object].Mesh)
		if m.moved[object] {
			rows := m.displacement(object, eye)
			visit(first, first+faces+quads, [3][4]float32{rows[0].Float32(), rows[1].Float32(), rows[2].Float32()})
		}
		first += faces + quads
	}
}
