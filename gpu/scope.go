package gpu

import (
	"fmt"
	"slices"
)

// Scope makes GPU objects and owns them until [Scope.Release].
//
// After the first failure its methods do nothing and return nil, so a sequence of calls needs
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

// Adopt makes the scope release another scope along with its own objects.
func (s *Scope) Adopt(other *Scope) { s.releases = append(s.releases, other.Release) }

// releaser is any of the driver's objects.
type releaser interface{ Release() }

// create runs one of the driver's constructors, and makes the scope own the result.
func create[T releaser](s *Scope, label string, construct func() (T, error)) (object T, ok bool) {
	object, ok = createUnowned(s, label, construct)
	if ok {
		s.releases = append(s.releases, object.Release)
	}
	return object, ok
}

// createUnowned runs one of the driver's constructors, unless the scope has failed. An error fails the scope.
func createUnowned[T any](s *Scope, label string, construct func() (T, error)) (object T, ok bool) {
	if s.err != nil {
		return object, false
	}
	object, err := construct()
	if err != nil {
		s.err = fmt.Errorf("%s: %w", label, err)
	}
	return object, err == nil
}

// trackBytes adds memory to [Device.Bytes] until the scope is released.
func (s *Scope) trackBytes(bytes int64) {
	s.device.liveBytes += bytes
	s.releases = append(s.releases, func() { s.device.liveBytes -= bytes })
}
