package gpu

import (
	"errors"
	"testing"
)

const counters = `
@group(0) @binding(0) var<storage, read_write> count: u32;
@compute @workgroup_size(1) fn add_one() { count += 1u; }
@compute @workgroup_size(1) fn add_ten() { count += 10u; }
`

// compiledKernels counts the compute pipelines that a device has compiled, or started to.
func compiledKernels(d *Device) (count int) {
	for _, entry := range d.cache.entries {
		if kernel, ok := entry.object.(*sharedKernel); ok && kernel.raw != nil {
			count++
		}
	}
	return count
}

// dispatchOne makes both kernels of counters in a scope of its own, and dispatches one.
func dispatchOne(d *Device, count *Buffer, entry string) error {
	scope := d.NewScope()
	defer scope.Release()
	group, shader := scope.Bindings(ReadWrite(count)), scope.Shader("counters", counters)
	scope.Kernel(shader, "add_ten", group)
	kernel := scope.Kernel(shader, entry, group)
	c := d.Begin()
	c.Fail(scope.Err())
	c.Dispatch(kernel, 1, group)
	return c.Submit()
}

func TestOnlyDispatchedKernelsAreCompiled(t *testing.T) {
	device, scope := newScope(t)
	count := scope.Buffer("count", 4, Storage)
	must(t, dispatchOne(device, count, "add_one"))
	wantWords(t, count, 1)
	if got := compiledKernels(device); got != 1 {
		t.Errorf("%d kernels are compiled", got)
	}
	wantOneLine(t, errors.Join(dispatchOne(device, count, "missing"), device.Wait()), "missing")
}

func TestPrecompileRunsNothingAndLeavesItsPipelines(t *testing.T) {
	device, scope := newScope(t)
	count := scope.Buffer("count", 4, Storage)
	device.Precompile(func() {
		must(t, dispatchOne(device, count, "add_one"))
		_ = dispatchOne(device, count, "missing") // a browser does not know yet
	})
	wantWords(t, count, 0)
	before := compiledKernels(device)
	must(t, dispatchOne(device, count, "add_one"))
	wantWords(t, count, 1)
	if after := compiledKernels(device); before == 0 || after != before {
		t.Errorf("%d kernels were precompiled, and %d are there after the work", before, after)
	}
	must(t, dispatchOne(device, count, "add_ten"))
	wantWords(t, count, 11)
	wantOneLine(t, dispatchOne(device, count, "missing"), "missing")
}
