package gpu

import (
	"errors"
	"testing"
)

// newCounter returns a kernel that adds one to the word of each workgroup.
func newCounter(t *testing.T, scope *Scope, words int) (*Kernel, *Bindings, *Buffer) {
	t.Helper()
	return newCounterOf(t, scope, words, "@builtin(num_workgroups) size: vec3u", "id.y * size.x + id.x")
}

func newCounterOf(t *testing.T, scope *Scope, words int, parameter, word string) (*Kernel, *Bindings, *Buffer) {
	t.Helper()
	counts := scope.Buffer("counts", 4*words, Storage|Indirect)
	bindings := scope.Bindings(ReadWrite(counts))
	kernel := scope.Kernel(scope.Shader("count", `
		@group(0) @binding(0) var<storage, read_write> counts: array<u32>;
		@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u, `+parameter+`) {
			counts[`+word+`] += 1u;
		}`), "main", bindings)
	must(t, scope.Err())
	return kernel, bindings, counts
}

func TestDispatchesSeeEachOther(t *testing.T) {
	device, scope := newScope(t)
	kernel, bindings, counts := newCounter(t, scope, 7)
	c := device.Begin()
	c.Dispatch2D(kernel, 3, 2, bindings)
	c.Dispatch(kernel, 2, bindings)
	c.Dispatch(kernel, 0, bindings)
	must(t, c.Submit())
	wantWords(t, counts, 2, 2, 1, 1, 1, 1, 0)
}

func TestDispatchIndirect(t *testing.T) {
	device, scope := newScope(t)
	kernel, bindings, counts := newCounterOf(t, scope, 5, "", "id.x")
	_, argBindings, args := newCounter(t, scope, 4)
	must(t, args.Write(0, Bytes([]uint32{0, 2, 1, 1})))
	c := device.Begin()
	c.Dispatch(kernel, 2, argBindings) // the GPU itself makes that 3 workgroups
	c.DispatchIndirect(kernel, args, 4, bindings)
	must(t, c.Submit())
	wantWords(t, counts, 1, 1, 1, 0, 0)
}

func TestErrReturnsTheFirstFailure(t *testing.T) {
	device, _ := newScope(t)
	c := device.Begin()
	must(t, c.Err())
	first := errors.New("first")
	c.Fail(first)
	c.Fail(errors.New("second"))
	if before, submitted := c.Err(), c.Submit(); !errors.Is(before, first) || !errors.Is(submitted, first) {
		t.Errorf("Err gives %v, and Submit %v", before, submitted)
	}
}
