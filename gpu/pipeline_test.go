package gpu

import (
	"testing"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

const counters = `
@group(0) @binding(0) var<storage, read_write> count: u32;
@compute @workgroup_size(1) fn add_one() { count += 1u; }
@compute @workgroup_size(1) fn add_ten() { count += 10u; }
`

// compiledKernels counts the compute pipelines that a device has compiled, or started to.
func compiledKernels(d *Device) (count int) {
	for _, entry := range d.cache.entries {
		if _, ok := entry.object.(*driver.ComputePipeline); ok {
			count++
		}
	}
	return count
}

// dispatchOne makes a kernel of counters in a scope of its own, and dispatches it.
func dispatchOne(d *Device, count *Buffer, entry string) error {
	scope := d.NewScope()
	defer scope.Release()
	group, shader := scope.Bindings(ReadWrite(count)), scope.Shader("counters", counters)
	kernel := scope.Kernel(shader, entry, group)
	c := d.Begin()
	c.Fail(scope.Err())
	c.Dispatch(kernel, 1, group)
	return c.Submit()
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
