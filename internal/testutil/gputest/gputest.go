// Package gputest gives tests a shared GPU device, and ways to inspect it.
package gputest

import (
	"sync"
	"testing"

	"github.com/scarp3d/scarp/gpu"
)

var open = sync.OnceValues(gpu.Open)

// Device returns the device that all tests in the process share. It fails the test if there is no adapter.
func Device(t testing.TB) *gpu.Device {
	t.Helper()
	device, err := open()
	if err != nil {
		t.Fatal(err)
	}
	return device
}

// Scope returns a scope on the shared device. The scope is released when the test ends.
func Scope(t testing.TB) *gpu.Scope {
	t.Helper()
	scope := Device(t).NewScope()
	t.Cleanup(scope.Release)
	return scope
}
