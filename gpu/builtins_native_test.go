//go:build !js

package gpu

import (
	"slices"
	"strings"
	"testing"

	"github.com/cogentcore/webgpu/wgpu"
)

func TestReadersOfWorkgroupCount(t *testing.T) {
	got := readersOfWorkgroupCount(`
		struct Place { @builtin(workgroup_id) id: vec3u, @builtin( num_workgroups ) size: vec3u }
		struct Placed { @builtin(workgroup_id) id: vec3u }
		fn directly(@builtin(local_invocation_id) id: vec3u,
			@builtin(num_workgroups) size: vec3u) {}
		fn in_struct(place: Place) {}
		fn other_struct(place: Placed) {}
		fn in_comment(/* @builtin(num_workgroups) */) {} // fn gone(@builtin(num_workgroups) size: vec3u) {}
		fn by_name(num_workgroups: u32) {}`)
	if want := []string{"directly", "in_struct"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDirect3DRefusesWorkgroupCountInIndirectDispatch(t *testing.T) {
	device, scope := newScope(t)
	kernel, bindings, counts := newCounter(t, scope, 2)
	args := scope.BufferOf("arguments", Bytes([]uint32{2, 1, 1}), Indirect)
	defer func(info Info) { device.info = info }(device.info)
	device.info.Backend = wgpu.BackendTypeD3D12.String()

	c := device.Begin()
	c.Dispatch(kernel, 1, bindings)
	must(t, c.Submit())
	c = device.Begin()
	c.DispatchIndirect(kernel, args, 0, bindings)
	if err := c.Submit(); err == nil || !strings.Contains(err.Error(), "main: num_workgroups") {
		t.Errorf("got %v", err)
	}
	wantWords(t, counts, 1, 0)
}
