package gpumesh

import (
	"slices"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

func TestOnlyWhatChangedIsUploaded(t *testing.T) {
	scope, plain := gputest.Scope(t), []material.Material{material.New(nil)}
	materials, err := gpumaterial.New(scope, plain)
	if err != nil || materials.Update(plain, vec.V3{}) != nil {
		t.Fatal(err)
	}
	box, instances, placed := mesh.Box(1), make([]Instance, 1000), make([]int, 900)
	for i := range instances {
		instances[i], placed[i%len(placed)] = Instance{Mesh: box, Transform: mesh.Translate(float64(i), 0, 0), Materials: []int{0}}, i%len(placed)
	}
	m := New(scope, tess.Flat)
	if err := m.Upload(Contents{Instances: instances}, materials); err != nil {
		t.Fatal(err)
	}
	var onGPU []byte
	expect := func(when string, rows int) {
		t.Helper()
		written := 0
		onGPU = append(onGPU, make([]byte, len(m.instances.rows)*rowBytes-len(onGPU))...)
		_ = m.instances.flush(func(offset int, data []byte) error {
			written += copy(onGPU[offset:], data)
			return nil
		})
		if rows >= 0 && written != rows*rowBytes {
			t.Errorf("%s: %d rows are written, not %d", when, written/rowBytes, rows)
		}
		if !slices.Equal(onGPU, gpu.Bytes(m.instances.rows)) {
			t.Errorf("%s: the buffer is out of date", when)
		}
	}
	place := func(indexes []int) {
		if err := m.Place(indexes, nil, materials); err != nil {
			t.Fatal(err)
		}
	}
	const recordRows = instanceRows + slotRows
	place(placed)
	expect("at first", -1)
	m.instances.setEye(vec.V3{X: 5e6})
	expect("after the eye moved", 2)

	instances[300].Transform[13], instances[700].Transform[13], instances[950].Transform[13] = 1, 2, 3
	m.Move([]int{300, 700, 950}, materials)
	expect("after two placed instances moved", 2*recordRows)
	place(placed[:500])
	expect("after some were culled", listRow+500)

	instances[700].Transform[13] = 4
	m.Move([]int{700}, materials)
	expect("after a culled one moved", 0)
	place(placed)
	expect("after they came back", listRow+len(placed)+recordRows)
	if y := m.instances.rows[m.instances.records[700].first+2][3]; y != 4 {
		t.Errorf("the instance that moved while culled is at y = %g", y)
	}
}
