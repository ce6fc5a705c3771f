//go:build linux && (amd64 || arm64)

package main

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"
	"time"
	"unsafe"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bench/internal/gl"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/tool/bench"
)

// A drawer is a baseline at one setting.
type drawer interface {
	plan(*view) frame // on the CPU, for many frames at once
	bind()
	draw(*frame)
	bytes() int // of its own data on the GPU
	release()
}

// frame is all that the GPU needs to be told for one camera.
type frame struct {
	uniforms   uniforms
	attributes [][4]float32 // of patches or of instances
	commands   []command

	uniformBuffer, attributeBuffer, commandBuffer gl.Buffer
}

// command is an indirect indexed draw, from the first index and the first instance.
type command struct{ indices, instances, _, firstVertex, _ uint32 }

const (
	batchFrames = 16
	pixelBytes  = 16 + 4 // of the picture and its depth
)

// stage is a trial on the GPU, where drawers are timed and sampled.
type stage struct {
	*bench.Trial
	software bool
	ground   *ground // or nil
	herd     *herd   // or nil

	framebuffer, counter uintptr
	timers               [batchFrames]uintptr
	programs             map[string]uintptr
	err                  error
}

func newStage(t *bench.Trial, software bool) *stage {
	s := &stage{Trial: t, software: software, programs: map[string]uintptr{}, framebuffer: gl.Create("glCreateFramebuffers")}
	if r := t.Relief; r.Side > 0 {
		gl.Call("glBindTextureUnit", 1, gl.NewTexture(gl.R16, r.Side, r.Side, bits.Len(uint(r.Side)), r.Heights))
	}
	if t.Scene.Terrain != nil {
		s.ground = newGround(t.Scene.Terrain, t.Relief.Reach())
		gl.Call("glBindTextureUnit", 0, gl.NewTexture(gl.R32F, s.ground.columns+padding, s.ground.rows+padding, 1, s.ground.padded))
	} else {
		s.herd = newHerd(t.Scene.Objects, t.Relief.Reach())
		gl.Call("glBindBufferBase", gl.ShaderStorageBuffer, 0, gl.NewBuffer(s.herd.faces).Name)
	}
	picture := gl.NewTexture(gl.RGBA32F, t.Width, t.Height, 1, nil)
	gl.Call("glBindTextureUnit", 2, picture)
	gl.Call("glNamedFramebufferTexture", s.framebuffer, gl.ColorAttachment0, picture, 0)
	gl.Call("glNamedFramebufferTexture", s.framebuffer, gl.DepthAttachment, gl.NewTexture(gl.DepthComponent32F, t.Width, t.Height, 1, nil), 0)
	gl.Call("glBindFramebuffer", gl.Framebuffer, s.framebuffer)
	gl.Call("glViewport", 0, 0, uintptr(t.Width), uintptr(t.Height))
	gl.Call("glClipControl", gl.LowerLeft, gl.ZeroToOne)
	gl.Call("glDepthFunc", gl.Greater)
	gl.Call("glEnable", gl.DepthTest)
	gl.Call("glEnable", gl.CullFace)
	gl.Call("glPatchParameteri", gl.PatchVertices, 1)
	s.counter = gl.CreateFor("glCreateQueries", gl.PrimitivesGenerated)
	for i := range s.timers {
		s.timers[i] = gl.CreateFor("glCreateQueries", gl.TimeElapsed)
	}
	return s
}

// failure returns the first error. Work goes on after one, but gives nothing of use.
func (s *stage) failure() error {
	s.err = cmp.Or(s.err, gl.Err())
	return s.err
}

func (s *stage) reliefTexel() float64 { return s.Relief.TileSize / float64(max(s.Relief.Side, 1)) }

func (s *stage) reliefBytes() int { return len(s.Relief.Heights) * 2 * 4 / 3 }

// withFrames plans and uploads the frames of some cameras for the length of a call.
func (s *stage) withFrames(d drawer, cameras []scarp.Camera, use func([]frame)) {
	frames := make([]frame, len(cameras))
	parallel.For(len(frames), func(i int) { frames[i] = d.plan(newView(s.Trial, cameras[i])) })
	for i := range frames {
		f := &frames[i]
		f.uniformBuffer, f.attributeBuffer, f.commandBuffer = gl.NewBuffer([]uniforms{f.uniforms}), gl.NewBuffer(f.attributes), gl.NewBuffer(f.commands)
		defer f.uniformBuffer.Delete()
		defer f.attributeBuffer.Delete()
		defer f.commandBuffer.Delete()
	}
	use(frames)
}

func (s *stage) clear(attachment uintptr) {
	var zero [4]float32
	gl.Call("glClearNamedFramebufferfv", s.framebuffer, attachment, 0, uintptr(unsafe.Pointer(&zero)))
}

// draw leaves the colours of the last frame where it draws nothing, as Scarp does: the depth tells them apart.
func (s *stage) draw(d drawer, f *frame) {
	s.clear(gl.Depth)
	gl.Call("glBindBufferBase", gl.UniformBuffer, 0, f.uniformBuffer.Name)
	d.draw(f)
}

// drawPatches draws them all at once, except on Mesa's software renderer, which garbles a draw of over 65,535 vertices.
func (s *stage) drawPatches(patches, instances int) {
	step := patches
	if s.software {
		step = math.MaxUint16 / ((mostFactor + 1) * (mostFactor + 1))
	}
	for first := 0; first < patches; first += step {
		gl.Call("glDrawArraysInstanced", gl.Patches, uintptr(first), uintptr(min(step, patches-first)), uintptr(instances))
	}
}

// time returns the GPU time of some frames along the path, and their time by the CPU's clock.
// Each batch is drawn once beforehand, so that no upload or compilation is timed.
func (s *stage) time(d drawer, count int) (gpu, wall bench.Timing) {
	var times, walls []float64
	for cameras := range slices.Chunk(s.Cameras(count), batchFrames) {
		s.withFrames(d, cameras, func(frames []frame) {
			d.bind()
			for i := range frames {
				s.draw(d, &frames[i])
			}
			gl.Call("glFinish")
			start := time.Now()
			for i := range frames {
				gl.Call("glBeginQuery", gl.TimeElapsed, s.timers[i])
				s.draw(d, &frames[i])
				gl.Call("glEndQuery", gl.TimeElapsed)
			}
			gl.Call("glFinish")
			walls = append(walls, time.Since(start).Seconds()*1000/float64(len(frames)))
			for i := range frames {
				times = append(times, float64(gl.QueryResult(s.timers[i]))/1e6)
			}
		})
	}
	if s.software { // whose queries miss the work on vertices
		times = walls
	}
	return bench.TimingOf(times), bench.TimingOf(walls)
}

// gather returns what some pixels of the last frame show: a point from the eye and 1, or zeros.
func (s *stage) gather(pixels []image.Point) [][4]float32 {
	flipped, points := make([][2]int32, len(pixels)), make([][4]float32, len(pixels))
	for i, p := range pixels {
		flipped[i] = [2]int32{int32(p.X), int32(s.Height - 1 - p.Y)}
	}
	in, out := gl.NewBuffer(flipped), gl.EmptyBuffer(16*len(points))
	defer in.Delete()
	defer out.Delete()
	s.compute(s.program(false, false, "gather.comp"), out, in, (len(pixels)+63)/64, 1)
	gl.Read(out, points)
	return points
}

func (s *stage) compute(program uintptr, out, in gl.Buffer, across, down int) {
	gl.Call("glUseProgram", program)
	gl.Call("glBindBufferBase", gl.ShaderStorageBuffer, 1, out.Name)
	gl.Call("glBindBufferBase", gl.ShaderStorageBuffer, 2, in.Name)
	gl.Call("glDispatchCompute", uintptr(across), uintptr(down), 1)
	gl.Call("glMemoryBarrier", gl.AllBarrierBits)
}

// sample draws the judged frames, and returns their samples and the triangles of the mean one.
func (s *stage) sample(d drawer) (samples []bench.Sample, triangles int) {
	s.withFrames(d, s.SampledCameras, func(frames []frame) {
		for i := range frames {
			d.bind()
			s.clear(gl.Color)
			gl.Call("glBeginQuery", gl.PrimitivesGenerated, s.counter)
			s.draw(d, &frames[i])
			gl.Call("glEndQuery", gl.PrimitivesGenerated)
			for _, point := range s.gather(s.Pixels[i]) {
				if point[3] != 0 {
					samples = append(samples, s.Sample(s.SampledCameras[i], bench.Widen([3]float32(point[:3]))))
				}
			}
			triangles += int(gl.QueryResult(s.counter))
		}
	})
	return samples, triangles / len(s.SampledCameras)
}

// newLayout returns a vertex array whose first buffer holds some vec4s for each vertex, or for each instance.
func newLayout(attributes int, instanced bool) uintptr {
	layout := gl.Create("glCreateVertexArrays")
	for i := range uintptr(attributes) {
		gl.Call("glEnableVertexArrayAttrib", layout, i)
		gl.Call("glVertexArrayAttribFormat", layout, i, 4, gl.Float, 0, 16*i)
		gl.Call("glVertexArrayAttribBinding", layout, i, 0)
	}
	if instanced {
		gl.Call("glVertexArrayBindingDivisor", layout, 0, 1)
	}
	return layout
}

// pipeline is a program and the layout of its vertices.
type pipeline struct{ program, layout uintptr }

func (p pipeline) bind() {
	gl.Call("glUseProgram", p.program)
	gl.Call("glBindVertexArray", p.layout)
}

func (p pipeline) release() {
	layout := uint32(p.layout)
	gl.Call("glDeleteVertexArrays", 1, uintptr(unsafe.Pointer(&layout)))
}
