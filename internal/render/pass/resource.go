package pass

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
)

// Resource is a GPU object of a pass, which is built again when its inputs change. It lasts until the renderer is released,
// so it is for small things. [Scratch] is for the rest.
type Resource[Inputs comparable, T any] struct {
	holder holder
	inputs Inputs
}

// Get returns the object for some inputs, or nil if the frame has failed. The function build reports an error by failing its scope.
func (r *Resource[Inputs, T]) Get(c *Context, inputs Inputs, build func(*gpu.Scope) *T) *T {
	value, _ := r.holder.get(c, inputs == r.inputs, func(scope *gpu.Scope) any {
		r.inputs = inputs
		return build(scope)
	}).(*T)
	return value
}

// Scratch is a [Resource] that is also freed soon after frames stop asking for it, so that a feature that is turned off
// costs no memory. Use it for anything large, and for bind groups, whose inputs are the things that they bind: a bind group
// keeps those alive.
type Scratch[Inputs comparable, T any] struct{ resource Resource[Inputs, T] }

// Get is [Resource.Get].
func (s *Scratch[Inputs, T]) Get(c *Context, inputs Inputs, build func(*gpu.Scope) *T) *T {
	s.resource.holder.expires = true
	return s.resource.Get(c, inputs, build)
}

// Inputs returns the inputs of the object that is held, or the zero value. With them, a buffer can grow and not shrink.
func (s *Scratch[Inputs, T]) Inputs() (inputs Inputs) {
	if s.resource.holder.slot.Value() != nil {
		inputs = s.resource.inputs
	}
	return inputs
}

// Held returns the object, or nil if there is none. That does not count as a use.
func (s *Scratch[Inputs, T]) Held() *T {
	if held := s.resource.holder.slot.Value(); held != nil {
		return (*held).(*T)
	}
	return nil
}

// Keep counts as a use, for a feature that is on but has nothing to do in this frame.
func (s *Scratch[Inputs, T]) Keep(c *Context) { s.resource.holder.lastUsed = c.litFrames }

// holder is the part of a resource that does not depend on its types. Each instance of generic code adds to the page's download.
type holder struct {
	slot       cache.Slot[any]
	registered bool // with the context
	expires    bool
	lastUsed   int // the context's count of lit frames at the time
}

func (h *holder) get(c *Context, current bool, build func(*gpu.Scope) any) any {
	if c.Failed() {
		return nil
	}
	if !h.registered {
		c.holders, h.registered = append(c.holders, h), true
	}
	h.lastUsed = c.litFrames
	value, err := h.slot.Get(c.Device(), func(*any) bool { return current }, func(scope *gpu.Scope) (*any, error) { return new(build(scope)), nil })
	if err != nil {
		c.Fail(err)
		return nil
	}
	return *value
}

// maxIdleFrames counts only lit frames, so that picks, which draw data views, cost the lit passes nothing.
// It is above 0 so that a run of picks between lit frames keeps the data view's resources too.
const maxIdleFrames = 2

func (h *holder) freeIfIdle(litFrames int) {
	if h.expires && litFrames-h.lastUsed > maxIdleFrames {
		h.slot.Release()
	}
}

// Result records the inputs of GPU work whose output later frames can reuse. Include the resource that holds the output,
// or keep the Result inside it. A frame that fails may have run only in part, so it makes every result stale.
type Result[Inputs comparable] struct {
	inputs   Inputs
	recorded bool
	failures int // of the context, at the time
}

// Inputs returns what the output was made from, if there is one.
func (r *Result[Inputs]) Inputs(c *Context) (inputs Inputs, ok bool) {
	return r.inputs, r.recorded && r.failures == c.failures
}

// Stale reports whether the work must be recorded again for some inputs. If so the caller does that, and calls [Result.Set].
func (r *Result[Inputs]) Stale(c *Context, inputs Inputs) bool {
	held, ok := r.Inputs(c)
	return !ok || held != inputs
}

// Set says that this frame records the work for some inputs.
func (r *Result[Inputs]) Set(c *Context, inputs Inputs) {
	*r = Result[Inputs]{inputs, true, c.failures}
}

// Uniform is a uniform buffer that holds a T. All work that is submitted together sees the last value written.
type Uniform[T comparable] struct {
	buffer   Resource[struct{}, gpu.Buffer]
	uploaded Result[T]
}

// Write uploads a value if it has changed, and returns the buffer, which is the same in every frame. It is nil if the frame has failed.
func (u *Uniform[T]) Write(c *Context, label string, value T) *gpu.Buffer {
	buffer := u.buffer.Get(c, struct{}{}, func(scope *gpu.Scope) *gpu.Buffer {
		u.uploaded = Result[T]{}
		return scope.Buffer(label, int(unsafe.Sizeof(value)), gpu.Uniform)
	})
	if buffer != nil && u.uploaded.Stale(c, value) {
		u.uploaded.Set(c, value)
		c.Fail(buffer.Write(0, gpu.BytesOf(&u.uploaded.inputs)))
	}
	return buffer
}

// ScratchUniform is a large [Uniform], which is freed as a [Scratch] is. So its buffer can change.
type ScratchUniform[T comparable] struct{ uniform Uniform[T] }

// Write is [Uniform.Write].
func (u *ScratchUniform[T]) Write(c *Context, label string, value T) *gpu.Buffer {
	u.uniform.buffer.holder.expires = true
	return u.uniform.Write(c, label, value)
}

// Keep is [Scratch.Keep].
func (u *ScratchUniform[T]) Keep(c *Context) { u.uniform.buffer.holder.lastUsed = c.litFrames }
