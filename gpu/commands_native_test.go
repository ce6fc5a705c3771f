//go:build cgo

package gpu

import (
	"strings"
	"testing"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

func TestDirect3DRefusesWorkgroupCountInIndirectDispatch(t *testing.T) {
	device, scope := newScope(t)
	kernel, bindings, counts := newCounter(t, scope, 2)
	args := scope.BufferOf("arguments", Bytes([]uint32{2, 1, 1}), Indirect)
	defer func(info Info) { device.info = info }(device.info)
	device.info.Backend = driver.Direct3D12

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
