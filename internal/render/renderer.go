package render

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// Renderer keeps the GPU objects that frames need.
type Renderer struct {
	// Timer, if set, gets a mark after each pass.
	Timer *gpu.Timer

	device *gpu.Device
	scope  *gpu.Scope
	sizes  kernelsize.Sizes

	constants, casterConstants, scales, lighting *gpu.Buffer

	world       world
	environment owned[environment.Environment]
	daylight    owned[daylight]
	shadows     owned[shadowMaps]
	targets     owned[targets]
	raster      owned[raster]
	sifting     sifting
	bindings    owned[bindings]
	plan        lampPlan
	lamps       lightingConstants

	// Room for the recording and for the lists of one pass, so that a frame allocates nothing.
	commands    gpu.Commands
	groups      []*gpu.Bindings
	attachments []gpu.Target
	formats     []gpu.Format

	fixedShaders, worldShaders shaders
	extractor                  owned[gpu.Kernel]
	compiledFor                wgsl.Program // what the last two know of the world
}

// New returns a renderer that holds nothing large yet.
func New(device *gpu.Device) (*Renderer, error) {
	r := &Renderer{device: device, scope: device.NewScope(), sizes: kernelsize.For(device.Info()), fixedShaders: newShaders(), worldShaders: newShaders()}
	r.constants = r.scope.Buffer("frame", frameBytes, gpu.Uniform)
	r.casterConstants = r.scope.Buffer("shadow map", frameBytes, gpu.Uniform)
	r.scales = r.scope.Buffer("budget scales", 16*(MaxLamps+2), gpu.Uniform)
	r.lighting = r.scope.Buffer("lighting", int(unsafe.Sizeof(r.lamps)), gpu.Uniform)
	r.world = world{device: device, nothing: r.scope.Bindings()}
	return r, r.scope.Err()
}

// Release frees everything.
func (r *Renderer) Release() {
	r.fixedShaders.release()
	r.worldShaders.release()
	r.extractor.release()
	r.bindings.release()
	r.raster.release()
	r.targets.release()
	r.shadows.release()
	r.daylight.release()
	r.environment.release()
	r.world.release()
	r.scope.Release()
}

// placeObjects finishes updating the world, and drops the shaders that were made for another.
func (r *Renderer) placeObjects(f *Frame, volumes [][]plane) error {
	if err := r.world.place(f, volumes); err != nil {
		return err
	}
	if now := r.world.programs.look; !now.Equal(r.compiledFor) {
		r.worldShaders.release()
		r.extractor.release()
		r.compiledFor = now
	}
	return nil
}

// prepareLight brings the sky, the lamps and their shadow maps in line with a frame. Update the world first.
func (r *Renderer) prepareLight(c *gpu.Commands, f *Frame) error {
	err := r.environment.renew(r.device, func(e *environment.Environment) bool { return e.Holds(f.Sky.Image) },
		func(scope *gpu.Scope) (*environment.Environment, error) {
			return environment.New(scope, f.Sky.Image), scope.Err()
		})
	if err != nil {
		return err
	}
	var sun Lamp
	if f.Lit() {
		view := environment.View{Sun: f.Sun, Eye: f.Eye}
		if f.Terrain != nil {
			view.Low, view.High = f.Terrain.Altitudes()
			view.Extent = math.Hypot(f.Terrain.Extent())
		}
		r.environment.value.Update(c, f.Sky, view)
		toward, irradiance := r.environment.value.Sun()
		sun = Lamp{Axis: toward.Scale(-1), Color: irradiance, Shadows: f.Shadows && irradiance != vec.V3{}}
	}
	if err := r.plan.update(f, sun, r.world.extent(f)); err != nil {
		return err
	}

	ground := r.world.ground.value
	err = r.daylight.renew(r.device, func(d *daylight) bool { return d.ground == ground },
		func(scope *gpu.Scope) (*daylight, error) { return newDaylight(scope, f.Terrain, ground) })
	if err != nil {
		return err
	}
	return r.shadows.renew(r.device, func(s *shadowMaps) bool { return s.fit(&r.plan) },
		func(scope *gpu.Scope) (*shadowMaps, error) { return newShadowMaps(scope, &r.plan) })
}

// prepare brings the GPU objects in line with a frame, which may go over a host's picture.
func (r *Renderer) prepare(c *gpu.Commands, f *Frame, over bool) error {
	if !slices.Contains(views, f.View) {
		return fmt.Errorf("there is no view %q", f.View)
	}
	if err := r.world.update(f); err != nil {
		return err
	}
	if err := r.prepareLight(c, f); err != nil {
		return err
	}
	if err := r.placeObjects(f, r.plan.volumes(f)); err != nil {
		return err
	}
	orders := r.world.content.orders
	spec := targetSpec{f.window().Size(), r.geometryVariant(f).has(marked | deep), len(orders) > 0 && f.Lit(), !f.Lit() || f.ForwardPath || over}
	if t := r.targets.value; t != nil && t.spec.size == spec.size { // picking alternates with drawing
		spec.wholeShapes = spec.wholeShapes || t.spec.wholeShapes
	}
	err := r.targets.renew(r.device, func(t *targets) bool { return t.spec == spec },
		func(scope *gpu.Scope) (*targets, error) { return newTargets(scope, spec) })
	if err != nil {
		return err
	}
	if err := r.prepareRaster(f); err != nil {
		return err
	}
	now := bound{r.targets.value, r.raster.value, r.world.tessellator.value, r.environment.value, r.world.baked.value, r.daylight.value, r.shadows.value}
	err = r.bindings.renew(r.device, func(b *bindings) bool { return b.bound == now },
		func(scope *gpu.Scope) (*bindings, error) { return r.newBindings(scope, now) })
	if err != nil {
		return err
	}
	r.shadows.value.reuse(&r.plan, f, r.world.version)
	r.plan.write(&r.lamps, f.Eye)
	c.Fail(r.lighting.Write(0, gpu.BytesOf(&r.lamps)))
	constants := f.constants(orders, r.sifting)
	constants.SmallPx = r.smallPx(r.sifting.pixels)
	constants.FillWorkgroups = uint32(fillWorkgroups(r.sifting.pixels))
	return r.constants.Write(0, gpu.BytesOf(&constants))
}

// Draw submits a frame. With a nil target it stops short of the display pass.
func (r *Renderer) Draw(f *Frame, target gpu.Target) error { return r.DrawOver(f, target, nil) }

// DrawOver is Draw that, given a depth texture, leaves the pixels that hold something nearer.
func (r *Renderer) DrawOver(f *Frame, target gpu.Target, depth *gpu.Texture) error {
	r.commands = *r.device.Begin()
	c := &r.commands
	if err := r.prepare(c, f, depth != nil); err != nil {
		c.Fail(err)
		r.world.changed() // shadow maps may count as drawn
		return c.Submit()
	}
	c.Mark(r.Timer, "start")
	if f.Lit() {
		r.daylight.value.bake(c)
		r.drawShadows(c, f)
		c.Mark(r.Timer, "shadows")
	}
	r.tessellate(c, f)
	c.Mark(r.Timer, "tessellate")
	r.drawOpaque(c, f)
	c.Mark(r.Timer, "geometry")
	r.shade(c, f)
	if target != nil {
		r.display(c, f, target, depth)
	}
	err := c.Submit()
	if err != nil { // not all of it ran, so nothing can be reused
		r.world.changed()
		r.daylight.release()
	}
	return err
}
