// Package gputest gives tests a device.
package gputest

import (
	"sync"
	"testing"

	"github.com/scarp3d/scarp/gpu"
)

var open = sync.OnceValues(gpu.Open)

// Device returns the one device of the test program. A machine without an adapter fails the test.
func Device(t testing.TB) *gpu.Device {
	t.Helper()
	device, err := open()
	if err != nil {
		t.Fatal(err)
	}
	return device
}

// Scope returns a scope on that device, which is released when the test ends.
func Scope(t testing.TB) *gpu.Scope {
	t.Helper()
	scope := Device(t).NewScope()
	t.Cleanup(scope.Release)
	return scope
}
