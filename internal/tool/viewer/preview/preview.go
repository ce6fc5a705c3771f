// Package preview draws a scene roughly, while the renderer's shaders are compiled and its data is prepared.
//
// A preview is one static mesh with a colour at each vertex, lit by the renderer's own sky. It has no textures, no tessellation
// and no lights but the sun, and its one small shader compiles in a fraction of the time that the renderer's take.
package preview

import (
	"image"
	"math"
	"unsafe"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// vertex is the input of the shader's surface_vertex.
type vertex struct {
	position [3]float32 // in metres from the origin
	normal   [3]float32
	albedo   [3]float32
	sunlit   float32 // 0 in shadow
}

// triangles is an indexed mesh.
type triangles struct {
	origin   vec.V3 // in the world; near the camera, so that float32 suffices
	vertices []vertex
	indices  []uint32
}

// view is View in wgsl/tool/viewer/preview.wgsl.
type view struct {
	ClipFromEye                [16]float32
	Origin, Forward, Right, Up [4]float32
}

// Preview is a scene's preview on the GPU.
type Preview struct {
	scope, targetScope *gpu.Scope
	scene              *scarp.Scene
	sky                *environment.Environment
	origin             vec.V3

	view, vertices, indices, drawArguments *gpu.Buffer
	group                                  *bind.Group

	// For the last target.
	size                image.Point
	format              gpu.Format
	depth               *gpu.Texture
	surface, background *gpu.Pipeline
}

// New makes the preview of a valid scene.
func New(device *gpu.Device, scene *scarp.Scene) (*Preview, error) {
	scope := device.NewScope()
	p := &Preview{scope: scope, targetScope: device.NewScope(), scene: scene, origin: scene.Camera.Target}
	scope.Adopt(p.targetScope)
	p.sky = environment.New(scope, nil) // the smallest panorama, whatever the sky's image
	if scope.Err() == nil {
		c := device.Begin()
		p.updateSky(c, scene.Camera.Eye)
		scope.Fail(c.Submit())
	}
	if scope.Err() == nil {
		p.upload()
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return p, nil
}

func (p *Preview) upload() {
	// The first vertex and triangle are empty, so that no buffer is.
	t := triangles{origin: p.origin, vertices: make([]vertex, 1), indices: make([]uint32, 3)}
	if p.scene.Terrain != nil {
		toSun, _ := p.sky.Sun()
		t.addTerrain(p.scene, toSun)
	}
	t.addObjects(p.scene.Objects)
	p.vertices = p.scope.BufferOf("preview vertices", gpu.Bytes(t.vertices), gpu.Vertex)
	p.indices = p.scope.BufferOf("preview indices", gpu.Bytes(t.indices), gpu.Index)
	p.drawArguments = p.scope.BufferOf("preview draw", gpu.Bytes([]uint32{uint32(len(t.indices)), 1, 0, 0, 0}), gpu.Indirect)
	p.view = p.scope.Buffer("preview view", int(unsafe.Sizeof(view{})), gpu.Uniform)
	p.group = bind.New(p.scope, p.sky.Bindings(), bind.Set{"view": gpu.Constants(p.view)})
}

// Release frees the preview's GPU memory.
func (p *Preview) Release() { p.scope.Release() }

func (p *Preview) updateSky(c *gpu.Commands, eye vec.V3) {
	v := environment.View{ToSun: vec.Bearing(p.scene.Sun.Azimuth, p.scene.Sun.Elevation), Eye: eye}
	if t := p.scene.Terrain; t != nil {
		v.MinAltitude, v.MaxAltitude = t.Altitudes()
		v.Diagonal = math.Hypot(t.Extent())
	}
	p.sky.Update(c, p.scene.Sky, v)
}

// Draw draws the preview from a camera, on a target whose format is not sRGB. It does not wait for the GPU.
func (p *Preview) Draw(target gpu.Target, from scarp.Camera) error {
	if err := p.prepareFor(target); err != nil {
		return err
	}
	resolved := camera.New(camera.Settings(from), p.size.X, p.size.Y)
	right, up := resolved.Axes()
	if resolved.Orthographic() {
		right, up = vec.V3{}, vec.V3{}
	}
	padded := func(v vec.V3) [4]float32 { return [4]float32{float32(v.X), float32(v.Y), float32(v.Z)} }
	v := view{resolved.TessView().Clip, padded(p.origin.Sub(from.Eye)), padded(resolved.Forward), padded(right), padded(up)}

	c := p.scope.Device().Begin()
	c.Fail(p.view.Write(0, gpu.BytesOf(&v)))
	p.updateSky(c, from.Eye)
	c.Render(gpu.PassSpec{Colors: []gpu.Target{target}, Depth: p.depth}, func(draws gpu.Pass) {
		draws.Use(p.surface, p.group.Bindings)
		draws.DrawIndexedIndirect(p.vertices, p.indices, p.drawArguments, 0)
		draws.Use(p.background, p.group.Bindings)
		draws.Draw(3)
	})
	return c.Submit()
}

// prepareFor makes what depends on a target's size and format.
func (p *Preview) prepareFor(target gpu.Target) error {
	scope, size := p.targetScope, image.Pt(target.Size())
	if size == p.size && target.Format() == p.format {
		return scope.Err()
	}
	scope.Release()
	p.size, p.format = size, target.Format()
	p.depth = scope.Texture(gpu.TextureSpec{Label: "preview depth", Width: size.X, Height: size.Y, Format: gpu.Depth32F, Usage: gpu.Attachment})
	program := wgsl.Program{Imports: []string{"tool/viewer/preview"}}.With(environment.Program()).With(p.group.Numbers)
	spec := gpu.PipelineSpec{
		Shader: program.Compile(scope), Vertex: "background_vertex", Fragment: "background_fragment",
		Groups: []*gpu.Bindings{p.group.Bindings}, Colors: []gpu.Format{p.format}, Depth: true, DepthTies: true,
	}
	p.background = scope.Pipeline(spec)
	spec.Vertex, spec.Fragment, spec.CullBack = "surface_vertex", "surface_fragment", true
	spec.Attributes = []gpu.Attribute{gpu.Float3, gpu.Float3, gpu.Float4}
	p.surface = scope.Pipeline(spec)
	return scope.Err()
}
