package render

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
)

// Renderer keeps the GPU objects that frames need.
type Renderer struct {
	// Timer, if set, gets a mark after each pass.
	Timer *gpu.Timer

	device    *gpu.Device
	scope     *gpu.Scope
	constants *gpu.Buffer
	world     world
	daylight  owned[daylight]
	targets   owned[targets]
	extractor owned[gpu.Kernel]
	pipelines cache[string, pipelines]
	displays  cache[displayKey, gpu.Pipeline]
}

// New returns a renderer that holds nothing large yet.
func New(device *gpu.Device) (*Renderer, error) {
	r := &Renderer{device: device, scope: device.NewScope(), pipelines: cache[string, pipelines]{}, displays: cache[displayKey, gpu.Pipeline]{}}
	r.constants = r.scope.Buffer("frame", int(unsafe.Sizeof(frameConstants{})), gpu.Uniform)
	r.world = world{device: device, nothing: r.scope.Bindings()}
	return r, r.scope.Err()
}

// Release frees everything.
func (r *Renderer) Release() {
	r.displays.release()
	r.extractor.release()
	r.pipelines.release()
	r.targets.release()
	r.daylight.release()
	r.world.release()
	r.scope.Release()
}

// prepareWorld updates the world, and drops whatever was made for parts of it that are gone.
func (r *Renderer) prepareWorld(f *Frame) error {
	ground, tessellator := r.world.ground.value, r.world.tessellator.value
	err := r.world.update(f)
	if ground != r.world.ground.value {
		r.daylight.release()
		r.targets.release()
	}
	if tessellator != r.world.tessellator.value { // it changes with the shaders' constants
		r.pipelines.release()
		r.extractor.release()
		r.targets.release()
	}
	return err
}

// prepare brings the GPU objects in line with a frame.
func (r *Renderer) prepare(f *Frame) error {
	if err := r.prepareWorld(f); err != nil {
		return err
	}
	if r.targets.value != nil && !r.targets.value.fit(f) {
		r.targets.release()
	}
	err := r.daylight.ensure(r.device, func(scope *gpu.Scope) (*daylight, error) {
		return newDaylight(scope, f.Terrain, r.constants, r.world.groups(nil)[1])
	})
	if err != nil {
		return err
	}
	if err := r.targets.ensure(r.device, func(scope *gpu.Scope) (*targets, error) { return r.newTargets(scope, f) }); err != nil {
		return err
	}
	constants := f.constants()
	return r.constants.Write(0, gpu.BytesOf(&constants))
}

// Draw submits a frame. With a nil target it stops short of the display pass.
func (r *Renderer) Draw(f *Frame, target gpu.Target) error { return r.DrawOver(f, target, nil) }

// DrawOver is Draw that, given a depth texture, leaves the pixels that hold something nearer.
func (r *Renderer) DrawOver(f *Frame, target gpu.Target, depth *gpu.Texture) error {
	if views[f.View] == nil {
		return fmt.Errorf("there is no view %q", f.View)
	}
	if err := r.prepare(f); err != nil {
		return err
	}
	passes, err := r.pipelines.get(r.device, f.View, r.newPipelines)
	var display *gpu.Pipeline
	if err == nil && target != nil {
		display, err = r.displays.get(r.device, displayKey{f.View, target.Format(), depth != nil}, r.newDisplay)
	}
	if err != nil {
		return err
	}

	c, t := r.device.Begin(), r.targets.value
	c.Mark(r.Timer, "start")
	if viewHas(f.View, "LIT") {
		r.daylight.value.bake(c, f.Sun)
	}
	c.Mark(r.Timer, "daylight")
	r.world.tessellate(c, f)
	c.Mark(r.Timer, "tessellate")
	r.drawGeometry(c, f.View, passes)
	c.Mark(r.Timer, "geometry")
	dispatchPixels(c, passes.shade, t.picture, r.world.groups(t.shading))
	c.Mark(r.Timer, "shade")
	if target != nil {
		c.Render(gpu.PassSpec{Colors: []gpu.Target{target}, Depth: depth, Keep: depth != nil}, func(pass gpu.Pass) {
			pass.Use(display, t.displaying)
			pass.Draw(3)
		})
		c.Mark(r.Timer, "display")
	}
	if err = c.Submit(); err != nil { // nothing ran, so nothing can be reused
		r.world.geometry = Geometry{}
		r.daylight.value.forget()
	}
	return err
}

// Picture waits for the last frame and returns its pixels: the view's three values,
// and the distance ahead of the eye, which is 0 for the sky.
func (r *Renderer) Picture() ([][4]float32, error) {
	data, err := r.targets.value.picture.Read()
	pixels := make([][4]float32, len(data)/int(unsafe.Sizeof([4]float32{})))
	copy(gpu.Bytes(pixels), data)
	return pixels, err
}

// Tessellator returns the tessellator of the last frame.
func (r *Renderer) Tessellator() (*tess.Tessellator, error) {
	if r.world.tessellator.value == nil {
		return nil, errors.New("no frame has been drawn")
	}
	return r.world.tessellator.value, nil
}
