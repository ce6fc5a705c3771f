package cache

import (
	"errors"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
)

func TestMemoComputesOnlyWhatIsStale(t *testing.T) {
	var m Memo[int]
	failure := errors.New("failed")
	for i, step := range []struct {
		inputs   int
		err      error
		computes bool
	}{{0, nil, true}, {0, nil, false}, {1, failure, true}, {1, failure, true}, {0, nil, true}, {0, nil, false}} {
		computed := false
		err := m.Update(step.inputs, func() error { computed = true; return step.err })
		if computed != step.computes || err != step.err {
			t.Errorf("step %d: computed %t, with the error %v", i, computed, err)
		}
	}
}

func TestResourceFollowsItsInputs(t *testing.T) {
	device := gputest.Device(t)
	before, owner := device.Bytes(), device.NewScope()
	var r Resource[int, gpu.Buffer]
	r.FreeWith(owner)
	get := func(size int) (*gpu.Buffer, error) {
		return r.Get(device, size, func(scope *gpu.Scope) (*gpu.Buffer, error) {
			if size == 64 {
				scope.Fail(errors.New("failed"))
			}
			return scope.Buffer("test", size, gpu.Storage), nil
		})
	}
	first, _ := get(256)
	firstID := r.ID()
	if again, err := get(256); again != first || err != nil || r.ID() != firstID {
		t.Errorf("the same inputs gave another buffer, or %v", err)
	}
	if larger, _ := get(512); larger.Size() != 512 || r.ID() == firstID || device.Bytes() != before+512 {
		t.Errorf("new inputs gave %d bytes, with %d held", larger.Size(), device.Bytes()-before)
	}
	if _, err := get(64); err == nil || r.Value() != nil || r.ID() != 0 || r.Inputs() != 0 {
		t.Errorf("a failed build left ID %d and inputs %d, with the error %v", r.ID(), r.Inputs(), err)
	}
	if _, err := get(256); err != nil {
		t.Errorf("the failure lasted: %v", err)
	}
	owner.Release()
	if held := device.Bytes() - before; held != 0 {
		t.Errorf("%d bytes outlast the owner", held)
	}
}
