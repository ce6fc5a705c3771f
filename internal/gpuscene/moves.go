package gpuscene

import gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"

// moves records which objects have moved, so that what is derived from their transforms can follow at the cost of those alone.
type moves struct {
	count int   // how many updates have moved an object
	last  []int // the objects that the last of those moved
	found []int // the objects whose transforms or colours differ from the snapshot's
}

// apply validates and copies the transforms that were found to differ.
func (m *moves) apply(objects []*Object, instances []gpumesh.Instance) error {
	if len(m.found) == 0 {
		return nil
	}
	for _, i := range m.found {
		if err := objects[i].Validate(i); err != nil {
			return err
		}
	}
	for _, i := range m.found {
		objects[i].setInstance(&instances[i])
	}
	m.count, m.last, m.found = m.count+1, m.found, append(m.last[:0], m.found...) // both keep their capacity
	return nil
}

// since returns the objects that have moved since the count had some value. That is known only for the last update that moved any.
func (m *moves) since(count int) (objects []int, known bool) {
	if count == m.count-1 {
		return m.last, true
	}
	return nil, count == m.count
}
