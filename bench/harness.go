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
	plan(*view) frame // culls on the CPU; it is called for many frames concurrently
	bind(output)
	draw(*frame)
	bytes() int // of its own data on the GPU
	release()
}

// frame is the data that is uploaded to draw from one camera.
type frame struct {
	uniforms   uniforms
	attributes [][4]float32 // of patches or of instances
	commands   []command

	uniformBuffer, attributeBuffer, commandBuffer gl.Buffer
}

// command is OpenGL's DrawElementsIndirectCommand. Its first index and first instance are 0.
type command struct{ indices, instances, _, firstVertex, _ uint32 }

const (
	batchFrames   = 16    // frames that are uploaded and timed together
	workgroupSize = 64    // of the compute shaders
	pixelBytes    = 4 + 4 // of a timed frame: a word and depth
)

// output is what a frame writes to each pixel, besides its depth.
type output int

const (
	positions output = iota // 16 bytes, from which the error is measured
	words                   // 4 bytes, as in a visibility buffer. Timed frames write these
)

var outputs = [...]struct {
	format uintptr
	shader string
}{positions: {gl.RGBA32F, "position.frag"}, words: {gl.R32F, "word.frag"}}

// harness holds a trial's scene and framebuffers on the GPU, and times and samples drawers there.
type harness struct {
	*bench.Trial
	software    bool
	heightfield *heightfield // or nil
	instanceSet *instanceSet // or nil

	framebuffers, pictures [len(outputs)]uintptr // they share one depth buffer
	output                 output                // the one that is bound
	counter                uintptr
	timers                 [batchFrames]uintptr
	programs               map[string]uintptr
	err                    error
}

func newHarness(t *bench.Trial, software bool) *harness {
	h := &harness{Trial: t, software: software, programs: map[string]uintptr{}}
	if r := t.Relief; r.Side > 0 {
		gl.Call("glBindTextureUnit", 1, gl.NewTexture(gl.R16, r.Side, r.Side, bits.Len(uint(r.Side)), r.Heights))
	}
	if t.Scene.Terrain != nil {
		h.heightfield = newHeightfield(t.Scene.Terrain, t.Relief.Reach())
		gl.Call("glBindTextureUnit", 0, gl.NewTexture(gl.R32F, h.heightfield.columns+padding, h.heightfield.rows+padding, 1, h.heightfield.padded))
	} else {
		h.instanceSet = newInstanceSet(t.Scene.Objects, t.Relief.Reach())
		gl.Call("glBindBufferBase", gl.ShaderStorageBuffer, 0, gl.NewBuffer(h.instanceSet.faces).Name)
	}
	depth := gl.NewTexture(gl.DepthComponent32F, t.Width, t.Height, 1, nil)
	for i, o := range outputs {
		h.framebuffers[i], h.pictures[i] = gl.Create("glCreateFramebuffers"), gl.NewTexture(o.format, t.Width, t.Height, 1, nil)
		gl.Call("glNamedFramebufferTexture", h.framebuffers[i], gl.ColorAttachment0, h.pictures[i], 0)
		gl.Call("glNamedFramebufferTexture", h.framebuffers[i], gl.DepthAttachment, depth, 0)
	}
	gl.Call("glViewport", 0, 0, uintptr(t.Width), uintptr(t.Height))
	gl.Call("glClipControl", gl.LowerLeft, gl.ZeroToOne)
	gl.Call("glDepthFunc", gl.Greater)
	gl.Call("glEnable", gl.DepthTest)
	gl.Call("glEnable", gl.CullFace)
	gl.Call("glPatchParameteri", gl.PatchVertices, 1)
	h.counter = gl.CreateFor("glCreateQueries", gl.PrimitivesGenerated)
	for i := range h.timers {
		h.timers[i] = gl.CreateFor("glCreateQueries", gl.TimeElapsed)
	}
	return h
}

// failure returns the first error. Work continues after an error, but its results are meaningless.
func (h *harness) failure() error {
	h.err = cmp.Or(h.err, gl.Err())
	return h.err
}

// reliefTexel returns the size of a texel of the relief map in metres.
func (h *harness) reliefTexel() float64 { return h.Relief.TileSize / float64(max(h.Relief.Side, 1)) }

// reliefBytes returns the size of the relief map: 2 bytes a texel, and a third more for its mips.
func (h *harness) reliefBytes() int { return len(h.Relief.Heights) * 2 * 4 / 3 }

// withFrames plans and uploads the frames of some cameras for the duration of a call.
func (h *harness) withFrames(d drawer, cameras []scarp.Camera, use func([]frame)) {
	frames := make([]frame, len(cameras))
	parallel.For(len(frames), func(i int) { frames[i] = d.plan(newView(h.Trial, cameras[i])) })
	for i := range frames {
		f := &frames[i]
		f.uniformBuffer, f.attributeBuffer, f.commandBuffer = gl.NewBuffer([]uniforms{f.uniforms}), gl.NewBuffer(f.attributes), gl.NewBuffer(f.commands)
		defer f.uniformBuffer.Delete()
		defer f.attributeBuffer.Delete()
		defer f.commandBuffer.Delete()
	}
	use(frames)
}

// bind prepares for a drawer's frames.
func (h *harness) bind(d drawer, o output) {
	h.output = o
	gl.Call("glBindFramebuffer", gl.Framebuffer, h.framebuffers[o])
	d.bind(o)
}

func (h *harness) clear(attachment uintptr) {
	var zero [4]float32
	gl.Call("glClearNamedFramebufferfv", h.framebuffers[h.output], attachment, 0, uintptr(unsafe.Pointer(&zero)))
}

// draw clears only the depth, which shows the pixels that were drawn. It draws under a query, which leaves out the clear:
// Scarp resets only the depths that it used, and a baseline could do without by giving each frame its own range of depths.
func (h *harness) draw(d drawer, f *frame, target, query uintptr) {
	h.clear(gl.Depth)
	gl.Call("glBindBufferBase", gl.UniformBuffer, 0, f.uniformBuffer.Name)
	gl.Call("glBeginQuery", target, query)
	d.draw(f)
	gl.Call("glEndQuery", target)
}

// drawPatches draws all patches in one call, except on Mesa's software renderer, which garbles a draw of over 65,535 vertices.
func (h *harness) drawPatches(patches, instances int) {
	step := patches
	if h.software {
		step = math.MaxUint16 / ((maxFactor + 1) * (maxFactor + 1))
	}
	for first := 0; first < patches; first += step {
		gl.Call("glDrawArraysInstanced", gl.Patches, uintptr(first), uintptr(min(step, patches-first)), uintptr(instances))
	}
}

// time returns the GPU time of some frames along the path, and their time by the CPU's clock.
// Each batch is drawn once beforehand, so that no upload or compilation is timed.
func (h *harness) time(d drawer, count int) (gpu, wall bench.Timing) {
	var times, walls []float64
	for cameras := range slices.Chunk(h.Cameras(count), batchFrames) {
		h.withFrames(d, cameras, func(frames []frame) {
			h.bind(d, words)
			for i := range frames {
				h.draw(d, &frames[i], gl.TimeElapsed, h.timers[i])
			}
			gl.Call("glFinish")
			start := time.Now()
			for i := range frames {
				h.draw(d, &frames[i], gl.TimeElapsed, h.timers[i])
			}
			gl.Call("glFinish")
			walls = append(walls, time.Since(start).Seconds()*1000/float64(len(frames)))
			for i := range frames {
				times = append(times, float64(gl.QueryResult(h.timers[i]))/1e6)
			}
		})
	}
	if h.software { // its timer queries miss the work on vertices
		times = walls
	}
	return bench.TimingOf(times), bench.TimingOf(walls)
}

// gather reads some pixels of the last frame. Of positions, each is one relative to the eye and 1, or zero where nothing was drawn.
func (h *harness) gather(pixels []image.Point) [][4]float32 {
	flipped, points := make([][2]int32, len(pixels)), make([][4]float32, len(pixels))
	for i, p := range pixels {
		flipped[i] = [2]int32{int32(p.X), int32(h.Height - 1 - p.Y)}
	}
	in, out := gl.NewBuffer(flipped), gl.EmptyBuffer(16*len(points))
	defer in.Delete()
	defer out.Delete()
	gl.Call("glBindTextureUnit", 2, h.pictures[h.output])
	h.compute(h.program(false, false, "gather.comp"), out, in, workgroupsFor(len(pixels)), 1)
	gl.Read(out, points)
	return points
}

func workgroupsFor(threads int) int { return (threads + workgroupSize - 1) / workgroupSize }

func (h *harness) compute(program uintptr, out, in gl.Buffer, across, down int) {
	gl.Call("glUseProgram", program)
	gl.Call("glBindBufferBase", gl.ShaderStorageBuffer, 1, out.Name)
	gl.Call("glBindBufferBase", gl.ShaderStorageBuffer, 2, in.Name)
	gl.Call("glDispatchCompute", uintptr(across), uintptr(down), 1)
	gl.Call("glMemoryBarrier", gl.AllBarrierBits)
}

// sample draws the trial's sampled cameras, and returns their samples and the mean triangle count.
func (h *harness) sample(d drawer) (samples []bench.Sample, triangles int) {
	h.withFrames(d, h.SampledCameras, func(frames []frame) {
		for i := range frames {
			h.bind(d, positions)
			h.clear(gl.Color)
			h.draw(d, &frames[i], gl.PrimitivesGenerated, h.counter)
			for _, point := range h.gather(h.Pixels[i]) {
				if point[3] != 0 {
					samples = append(samples, h.Sample(h.SampledCameras[i], bench.Widen([3]float32(point[:3]))))
				}
			}
			triangles += int(gl.QueryResult(h.counter))
		}
	})
	return samples, triangles / len(h.SampledCameras)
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

// pipeline is a program for each output, and the layout of their vertices.
type pipeline struct {
	programs [len(outputs)]uintptr
	layout   uintptr
}

// newPipeline links the files of the stages before the rasteriser with each output's fragment shader.
func (h *harness) newPipeline(layout uintptr, mips, odd bool, files ...string) pipeline {
	p := pipeline{layout: layout}
	for i, o := range outputs {
		p.programs[i] = h.program(mips, odd, append(slices.Clip(files), o.shader)...)
	}
	return p
}

func (p pipeline) bind(o output) {
	gl.Call("glUseProgram", p.programs[o])
	gl.Call("glBindVertexArray", p.layout)
}

func (p pipeline) release() {
	layout := uint32(p.layout)
	gl.Call("glDeleteVertexArrays", 1, uintptr(unsafe.Pointer(&layout)))
}
