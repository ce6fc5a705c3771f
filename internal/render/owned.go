package render

import "github.com/scarp3d/scarp/gpu"

// owned is a GPU object in a scope of its own.
type owned[T any] struct {
	scope *gpu.Scope
	value *T
}

// ensure makes the object if there is none.
func (o *owned[T]) ensure(device *gpu.Device, build func(*gpu.Scope) (*T, error)) (err error) {
	if o.value != nil {
		return nil
	}
	o.scope = device.NewScope()
	if o.value, err = build(o.scope); err != nil {
		o.release()
	}
	return err
}

// renew is ensure that first drops an object that no longer holds.
func (o *owned[T]) renew(device *gpu.Device, holds func(*T) bool, build func(*gpu.Scope) (*T, error)) error {
	if o.value != nil && !holds(o.value) {
		o.release()
	}
	return o.ensure(device, build)
}

func (o *owned[T]) release() {
	if o.scope != nil {
		o.scope.Release()
	}
	*o = owned[T]{}
}

// cache holds objects that are made when first asked for.
type cache[K comparable, T any] map[K]*owned[T]

func (c cache[K, T]) get(device *gpu.Device, key K, build func(*gpu.Scope, K) (*T, error)) (*T, error) {
	if c[key] == nil {
		c[key] = &owned[T]{}
	}
	err := c[key].ensure(device, func(scope *gpu.Scope) (*T, error) { return build(scope, key) })
	return c[key].value, err
}

func (c cache[K, T]) release() {
	for _, object := range c {
		object.release()
	}
}
