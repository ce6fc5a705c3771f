package pass

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
)

// Context is the frame that is being recorded. It lasts from frame to frame, and tracks the passes' resources so as to free them.
type Context struct {
	*Frame
	Scene    *gpuscene.Scene
	Commands gpu.Commands
	// Timer, if not nil, takes the marks.
	Timer *gpu.Timer

	litFrames int // begun so far: the clock by which scratch resources age
	failures  int // frames that failed; see Result
	holders   []*holder

	uniform      Uniform[FrameConstants]
	frameBuffer  *gpu.Buffer
	placeholders map[gpu.Format]*Resource[struct{}, gpu.Texture]
	targets      []gpu.Target
	atomicDepths Scratch[atomicDepthsSize, gpu.Buffer]
}

// NewContext returns a context for frames of a scene.
func NewContext(scene *gpuscene.Scene) *Context {
	return &Context{Scene: scene, placeholders: map[gpu.Format]*Resource[struct{}, gpu.Texture]{}}
}

// Device returns the device that is drawn on.
func (c *Context) Device() *gpu.Device { return c.Scene.Device() }

// Begin starts recording a frame.
func (c *Context) Begin(f *Frame) {
	if f.Lit() {
		c.litFrames++
	}
	c.BeginRepeat(f)
}

// BeginRepeat starts recording a frame that only displays an earlier picture, and so leaves no pass idle.
func (c *Context) BeginRepeat(f *Frame) {
	c.Frame, c.Commands = f, *c.Device().Begin()
	c.frameBuffer = c.uniform.Write(c, "frame", f.constants())
}

// Submit sends the frame to the GPU, and frees the scratch resources that have fallen out of use.
func (c *Context) Submit() error {
	if err := c.Commands.Submit(); err != nil {
		c.failures++
		return err // with nothing freed, since the passes that it did not reach are still wanted
	}
	for _, h := range c.holders {
		h.freeIfIdle(c.litFrames)
	}
	return nil
}

// Release frees the resources of all passes.
func (c *Context) Release() {
	for _, h := range c.holders {
		h.slot.Release()
	}
}

// Fail makes err the frame's error, unless it is nil or the frame has one already.
func (c *Context) Fail(err error) { c.Commands.Fail(err) }

// Failed reports whether the frame has an error.
func (c *Context) Failed() bool { return c.Commands.Err() != nil }

// Mark ends a span of the timer.
func (c *Context) Mark(name string) { c.Commands.Mark(c.Timer, name) }

// Size returns the size of the viewport. It fills the top left of the passes' targets.
func (c *Context) Size() image.Point { return c.Camera.Viewport().Size() }

// TargetSize returns the size to make those targets. It stays the same when the render scale changes.
func (c *Context) TargetSize() image.Point {
	if c.Camera.Crop.Empty() {
		return c.Camera.Output
	}
	return c.Size()
}

// FrameUniform returns the camera's [FrameConstants]. It is the same buffer in every frame.
func (c *Context) FrameUniform() *gpu.Buffer { return c.frameBuffer }

// FrameBindings returns that buffer as wgsl/render/frame.wgsl names it.
func (c *Context) FrameBindings() bind.Set { return bind.Set{"frame": gpu.Constants(c.frameBuffer)} }

// Placeholder returns one texel of zeros, to bind in place of a texture that the frame does not need.
// Only the RGBA32F one can be bound as storage, and no shader may write to it.
func (c *Context) Placeholder(format gpu.Format) *gpu.Texture {
	if c.placeholders[format] == nil {
		c.placeholders[format] = new(Resource[struct{}, gpu.Texture])
	}
	return c.placeholders[format].Get(c, struct{}{}, func(scope *gpu.Scope) *gpu.Texture {
		var usage gpu.TextureUsage
		if format == gpu.RGBA32F {
			usage = gpu.Writable
		}
		return NewTexture(scope, "placeholder", image.Pt(1, 1), format, usage)
	})
}

type atomicDepthsSize struct {
	target image.Point
	bytes  int
}

// AtomicDepths returns a storage buffer of at least some bytes for a compute rasteriser to draw in. It is all zeros, and the pass
// must leave it so, since the shadows' rasteriser and the camera's take turns with it. It shrinks only when the targets' size changes.
func (c *Context) AtomicDepths(bytes int) *gpu.Buffer {
	size := atomicDepthsSize{c.TargetSize(), bytes}
	if held := c.atomicDepths.Inputs(); held.target == size.target && held.bytes >= bytes {
		size = held
	} else if held.target == size.target {
		c.Commands.Flush() // what has been recorded may use the buffer that is about to be freed
	}
	return c.atomicDepths.Get(c, size, func(scope *gpu.Scope) *gpu.Buffer { return scope.Buffer("atomic depths", bytes, gpu.Storage) })
}

// KeepAtomicDepths holds on to that buffer through a frame that has nothing to draw in it.
func (c *Context) KeepAtomicDepths() { c.atomicDepths.Keep(c) }

// Targets returns colour attachments in a slice that lasts until the next call, so that a render pass allocates nothing.
func (c *Context) Targets(targets ...gpu.Target) []gpu.Target {
	c.targets = append(c.targets[:0], targets...)
	return c.targets
}

// Clear sets a colour attachment to zero.
func (c *Context) Clear(t *gpu.Texture) {
	c.Commands.Render(gpu.PassSpec{Colors: c.Targets(t)}, func(gpu.Pass) {})
}

// NewTexture makes a texture of one layer and one mip.
func NewTexture(scope *gpu.Scope, label string, size image.Point, format gpu.Format, usage gpu.TextureUsage) *gpu.Texture {
	return scope.Texture(gpu.TextureSpec{Label: label, Width: size.X, Height: size.Y, Format: format, Usage: usage})
}
