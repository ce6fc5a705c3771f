package post

import (
	"cmp"
	"image"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/visibility"
)

const motionFormat = gpu.RGBA16F

// ObjectMotion is the pass that finds where each pixel of a moving object was in the previous frame.
// The camera's own motion follows from the depths, so a frame in which no object has moved does without it.
type ObjectMotion struct {
	list    []movedObject
	buffer  pass.Scratch[int, gpu.Buffer] // by its capacity
	target  pass.Scratch[image.Point, gpu.Texture]
	group   pass.Scratch[motionBindings, bind.Group]
	kernels pass.Shaders[pass.Entry]
}

// movedObject is MovedObject in wgsl/render/post/object_motion.wgsl.
type movedObject struct {
	Displacement                      [3][4]float32
	FirstRoot, EndRoot, Count, Unused uint32
}

type motionBindings struct {
	visible visibility.Buffer
	list    *gpu.Buffer
	target  *gpu.Texture
}

// Record returns the motion vectors in metres, or a placeholder of zeros. The wind moves objects too, if it has blown since the last frame.
func (p *ObjectMotion) Record(c *pass.Context, visible visibility.Buffer, motion *gpuscene.Motion, hasSwayed bool) *gpu.Texture {
	p.list = p.list[:0]
	motion.EachMoved(c.Scene, c.Camera.Eye, func(firstRoot, endRoot int, displacement [3][4]float32) {
		p.list = append(p.list, movedObject{Displacement: displacement, FirstRoot: uint32(firstRoot), EndRoot: uint32(endRoot)})
	})
	slices.SortFunc(p.list, func(a, b movedObject) int { return cmp.Compare(a.FirstRoot, b.FirstRoot) })
	if hasSwayed && len(p.list) == 0 {
		p.list = append(p.list, movedObject{})
	}
	if len(p.list) == 0 {
		return c.Placeholder(motionFormat)
	}
	p.list[0].Count = uint32(len(p.list))
	size, capacity := c.TargetSize(), max(p.buffer.Inputs(), cap(p.list))
	bound := motionBindings{
		visible,
		p.buffer.Get(c, capacity, func(scope *gpu.Scope) *gpu.Buffer {
			return scope.Buffer("moved objects", capacity*int(unsafe.Sizeof(movedObject{})), gpu.Storage)
		}),
		p.target.Get(c, size, func(scope *gpu.Scope) *gpu.Texture {
			return pass.NewTexture(scope, "objects' motion", size, motionFormat, gpu.Writable)
		}),
	}
	group := p.group.Get(c, bound, func(scope *gpu.Scope) *bind.Group {
		return bind.New(scope, c.FrameBindings(), visible.Bindings(), bind.Set{"moved_objects": gpu.ReadOnly(bound.list), "motion_out": gpu.Written(bound.target)})
	})
	if group == nil {
		return nil
	}
	c.Fail(bound.list.Write(0, gpu.Bytes(p.list)))
	p.kernels.Get(c, pass.Entry{Module: "render/post/object_motion", Kernel: "find_object_motion"}, group).DispatchPixels(c, c.Size())
	return bound.target
}
