package gpu

import (
	"fmt"
	"slices"
)

// Scope makes GPU objects and owns them until [Scope.Release].
//
// After the first failure its methods do nothing and return nil, so a run of calls needs
// one check of [Scope.Err], before any of the objects is used.
type Scope struct {
	device   *Device
	err      error
	releases []func()
}

// NewScope returns an empty scope.
func (d *Device) NewScope() *Scope { return &Scope{device: d} }

// Device returns the device that the scope's objects live on.
func (s *Scope) Device() *Device { return s.device }

// Err returns the first failure.
func (s *Scope) Err() error { return s.err }

// Fail makes err the scope's failure, unless it is nil or the scope has failed already.
func (s *Scope) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// Release frees the scope's objects and clears its failure. Work already submitted still completes.
// The scope can be used again.
func (s *Scope) Release() {
	for _, release := range slices.Backward(s.releases) {
		release()
	}
	s.releases, s.err = nil, nil
}

// Adopt has the scope release another along with its own objects.
func (s *Scope) Adopt(other *Scope) { s.releases = append(s.releases, other.Release) }

// create runs one of the binding's constructors and hands the result to the scope.
func create[T interface{ Release() }](s *Scope, label string, construct func() (T, error)) (object T, ok bool) {
	if object, ok = attempt(s, label, construct); ok {
		s.releases = append(s.releases, object.Release)
	}
	return object, ok
}

// attempt runs one of the binding's constructors, and fails the scope if that does.
func attempt[T any](s *Scope, label string, construct func() (T, error)) (object T, ok bool) {
	if s.err != nil {
		return object, false
	}
	err := s.device.checked(func() (err error) {
		object, err = construct()
		return err
	})
	if err != nil {
		s.err = fmt.Errorf("%s: %w", label, err)
		return object, false
	}
	return object, true
}

// account adds memory to the device's total until the scope is released, and then frees it at once.
func (s *Scope) account(bytes int64, free func()) {
	s.device.bytes += bytes
	s.releases = append(s.releases, func() {
		s.device.bytes -= bytes
		free()
	})
}
