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

// own takes the results of one of the driver's constructors. The scope owns the object or, if there is an error, fails.
// It reports whether there was no error. Callers check s.err first, so that a failed scope creates nothing.
func (s *Scope) own(label string, object releaser, err error) bool {
	if err != nil {
		s.Fail(fmt.Errorf("%s: %w", label, err))
		return false
	}
	s.releases = append(s.releases, object.Release)
	return true
}

// trackBytes adds memory to [Device.Bytes] until the scope is released.
func (s *Scope) trackBytes(bytes int64) {
	s.device.liveBytes += bytes
	s.releases = append(s.releases, func() { s.device.liveBytes -= bytes })
}
