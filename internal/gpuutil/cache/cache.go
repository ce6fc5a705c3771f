// Package cache keeps results from one frame to the next.
//
// Nothing is invalidated by hand. A result names its inputs, as a comparable struct, and is stale when they differ from
// the ones that it was made from. So code that changes a thing need not know what depends on it.
package cache

import "github.com/scarp3d/scarp/gpu"

// Memo records the inputs of a result that is stored elsewhere, such as a buffer's contents. The zero value is stale.
type Memo[Inputs comparable] struct {
	inputs Inputs
	valid  bool
}

// Stale reports whether the result must be computed again for some inputs.
func (m *Memo[Inputs]) Stale(inputs Inputs) bool { return !m.valid || m.inputs != inputs }

// Set records that the result has been computed from some inputs.
func (m *Memo[Inputs]) Set(inputs Inputs) { m.inputs, m.valid = inputs, true }

// Inputs returns the recorded inputs, or the zero value.
func (m *Memo[Inputs]) Inputs() Inputs { return m.inputs }

// Update calls compute if the result is stale. After an error it stays stale, whatever the inputs.
func (m *Memo[Inputs]) Update(inputs Inputs, compute func() error) error {
	if !m.Stale(inputs) {
		return nil
	}
	err := compute()
	m.inputs, m.valid = inputs, err == nil
	return err
}

// Slot holds a GPU object in a scope of its own. It is for objects that judge for themselves whether they can serve,
// such as one with spare capacity. [Resource] is for the rest.
type Slot[T any] struct {
	scope  *gpu.Scope
	value  *T
	builds int
}

// Get returns the object. If there is none, or it no longer fits, it is freed and built again.
// An error that build leaves in its scope counts as returned.
func (s *Slot[T]) Get(device *gpu.Device, fits func(*T) bool, build func(*gpu.Scope) (*T, error)) (*T, error) {
	if s.value != nil && fits(s.value) {
		return s.value, nil
	}
	s.Release()
	if s.scope == nil {
		s.scope = device.NewScope()
	}
	value, err := build(s.scope)
	s.scope.Fail(err)
	if err := s.scope.Err(); err != nil {
		s.Release()
		return nil, err
	}
	s.value = value
	s.builds++
	return value, nil
}

// Value returns the object, or nil if there is none.
func (s *Slot[T]) Value() *T { return s.value }

// ID identifies the object among those that the slot has held, or is 0 if there is none.
// As an input of another result it is better than the pointer, which would keep a freed object's memory alive.
func (s *Slot[T]) ID() int {
	if s.value == nil {
		return 0
	}
	return s.builds
}

// Release frees the object.
func (s *Slot[T]) Release() {
	if s.scope != nil {
		s.scope.Release()
	}
	s.value = nil
}

// FreeWith has a scope's release free whatever the slot then holds. Call it before the first Get, and do not use the slot after that release.
func (s *Slot[T]) FreeWith(owner *gpu.Scope) {
	s.scope = owner.Device().NewScope()
	owner.Adopt(s.scope)
}

// Resource is a GPU object that is built again when its inputs change.
type Resource[Inputs comparable, T any] struct {
	Slot[T]
	inputs Inputs
}

// Get returns the object for some inputs.
func (r *Resource[Inputs, T]) Get(device *gpu.Device, inputs Inputs, build func(*gpu.Scope) (*T, error)) (*T, error) {
	same := inputs == r.inputs
	r.inputs = inputs
	return r.Slot.Get(device, func(*T) bool { return same }, build)
}

// Inputs returns the inputs of the object that is held, or the zero value.
func (r *Resource[Inputs, T]) Inputs() (inputs Inputs) {
	if r.value != nil {
		inputs = r.inputs
	}
	return inputs
}
