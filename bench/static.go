//go:build linux && (amd64 || arm64)

package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/bench/internal/gl"
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/scarp3d/scarp/internal/vec"
)

const (
	chunkSegments        = 32
	chunkVertices        = (chunkSegments + 1) * (chunkSegments + 1)
	bandSegments         = 4  // triangles are ordered in strips this many segments wide, which suits small vertex caches
	maxTrianglesPerPixel = 50 // triangles in a whole static scene: 104 million at 1920x1080
)

// static draws a mesh that was subdivided and displaced beforehand: a terrain's chunks, or instances of a mesh.
type static struct {
	pipeline
	instanceSet       *instanceSet // or nil
	chunks            []box
	vertices, indices gl.Buffer
	indexType         uintptr
	indexCount        uint32
}

// staticSettings lists the settings, from the coarsest to the finest that is within maxTrianglesPerPixel.
func staticSettings(h *harness) (settings []bench.Setting) {
	maxTriangles := float64(maxTrianglesPerPixel * h.Width * h.Height)
	if g := h.heightfield; g != nil {
		// Whole steps and unit fractions put vertices on the samples, and may do better than a finer step.
		for _, step := range []float64{64, 48, 32, 24, 16, 12, 10, 8, 7, 6, 5, 4, 3.5, 3, 2.5, 2.25, 2, 1.75, 1.5, 1.35, 1.2, 1.1, 1, 0.9, 0.8, 0.75, 2.0 / 3, 0.6, 0.5, 0.45, 0.4, 1.0 / 3, 0.3, 0.25, 0.2, 1.0 / 6, 0.125} {
			if settings == nil || 2*float64((g.columns-1)*(g.rows-1))/(step*step) <= maxTriangles {
				settings = append(settings, bench.Setting{Size: step, Unit: "cells"})
			}
		}
		return settings
	}
	for n := 1; n == 1 || float64(n*n*len(h.instanceSet.faces)*len(h.instanceSet.offsets)) <= maxTriangles; n++ {
		settings = append(settings, bench.Setting{Size: float64(n), Unit: "segments", Mips: true}, bench.Setting{Size: float64(n), Unit: "segments"})
	}
	return settings
}

func newStatic(h *harness, setting bench.Setting) drawer {
	d := &static{pipeline: h.newPipeline(newLayout(1, true), false, false, "static.vert"), instanceSet: h.instanceSet}
	var indices []uint32
	if h.heightfield != nil {
		indices = d.buildTerrain(h, setting.Size)
	} else {
		indices = d.buildMesh(h, int(setting.Size), setting.Mips)
	}
	d.indexCount = uint32(len(indices))
	if slices.Max(indices) > math.MaxUint16 {
		d.indices, d.indexType = gl.NewBuffer(indices), gl.UnsignedInt
	} else {
		short := make([]uint16, len(indices))
		for i, index := range indices {
			short[i] = uint16(index)
		}
		d.indices, d.indexType = gl.NewBuffer(short), gl.UnsignedShort
	}
	gl.Call("glVertexArrayElementBuffer", d.layout, d.indices.Name)
	gl.Call("glVertexArrayVertexBuffer", d.layout, 1, d.vertices.Name, 0, 12)
	gl.Call("glEnableVertexArrayAttrib", d.layout, 1)
	gl.Call("glVertexArrayAttribFormat", d.layout, 1, 3, gl.Float, 0, 0)
	gl.Call("glVertexArrayAttribBinding", d.layout, 1, 1)
	return d
}

// displace computes the vertices on the GPU, relative to the origin and with full detail at any distance.
func (d *static) displace(h *harness, mips bool, u uniforms, vertices int, barycentrics gl.Buffer, across, down int) {
	u.cubicRange, u.reliefRange = 1e30, 1e30
	buffer := gl.NewBuffer([]uniforms{u})
	defer buffer.Delete()
	gl.Call("glBindBufferBase", gl.UniformBuffer, 0, buffer.Name)
	d.vertices = gl.EmptyBuffer(12 * vertices)
	h.compute(h.program(mips, false, "displace.comp"), d.vertices, barycentrics, across, down)
}

func (d *static) buildTerrain(h *harness, step float64) (indices []uint32) {
	g, side := h.heightfield, step*chunkSegments
	across, down := int(math.Ceil(float64(g.columns-1)/side)), int(math.Ceil(float64(g.rows-1)/side))
	for i := range across * down {
		x, z := float64(i%across)*side, float64(i/across)*side
		d.chunks = append(d.chunks, g.box(x, z, side, g.rangeOf(0, int(x), int(z), int(math.Ceil(x+side)), int(math.Ceil(z+side)))))
	}
	u := uniforms{staticStep: float32(step)}
	g.setEye(&u, vec.V3{}, h.Relief.TileSize)
	d.displace(h, false, u, len(d.chunks)*chunkVertices, gl.Buffer{}, across, down)
	for i := range uint32(chunkSegments * chunkSegments) {
		x, z := i/(bandSegments*chunkSegments)*bandSegments+i%bandSegments, i/bandSegments%chunkSegments
		north := z*(chunkSegments+1) + x
		south := north + chunkSegments + 1
		indices = append(indices, north, south, north+1, north+1, south, south+1)
	}
	return indices
}

// buildMesh subdivides each edge of each face into n segments. Faces share the vertices on their edges.
func (d *static) buildMesh(h *harness, n int, mips bool) (indices []uint32) {
	type cornerWeight struct{ corner, weight uint32 } // three of them identify a vertex, whichever face it is reached from
	var barycentrics [][4]float32
	vertexIndex := map[[3]cornerWeight]uint32{}
	for faceIndex, f := range d.instanceSet.shape.Faces {
		add := func(i, j int) {
			var key [3]cornerWeight
			for k, weight := range [3]int{n - i - j, i, j} {
				if weight > 0 {
					key[k] = cornerWeight{f.Corners[k] + 1, uint32(weight)}
				}
			}
			slices.SortFunc(key[:], func(a, b cornerWeight) int { return cmp.Compare(a.corner, b.corner) })
			vertex, known := vertexIndex[key]
			if !known {
				vertex, vertexIndex[key] = uint32(len(barycentrics)), uint32(len(barycentrics))
				barycentrics = append(barycentrics, [4]float32{float32(n-i-j) / float32(n), float32(i) / float32(n), float32(j) / float32(n), float32(faceIndex)})
			}
			indices = append(indices, vertex)
		}
		for j := range n {
			for i := range n - j {
				add(i, j)
				add(i+1, j)
				add(i, j+1)
				if i+j+1 < n {
					add(i+1, j)
					add(i+1, j+1)
					add(i, j+1)
				}
			}
		}
	}
	buffer := gl.NewBuffer(barycentrics)
	defer buffer.Delete()
	d.displace(h, mips, uniforms{staticStep: float32(d.instanceSet.meanEdge / float64(n))}, len(barycentrics), buffer, workgroupsFor(len(barycentrics)), 1)
	return indices
}

func (d *static) plan(v *view) frame {
	if d.instanceSet != nil {
		f := d.instanceSet.plan(v)
		f.commands = []command{{indices: d.indexCount, instances: uint32(len(f.attributes))}}
		return f
	}
	f := frame{uniforms: v.uniforms(), attributes: [][4]float32{vec4(v.eye.Scale(-1))}}
	for _, chunk := range v.nearToFar(d.chunks) {
		f.commands = append(f.commands, command{indices: d.indexCount, instances: 1, firstVertex: uint32(chunk * chunkVertices)})
	}
	return f
}

func (d *static) draw(f *frame) {
	gl.Call("glVertexArrayVertexBuffer", d.layout, 0, f.attributeBuffer.Name, 0, 16)
	gl.Call("glBindBuffer", gl.DrawIndirectBuffer, f.commandBuffer.Name)
	gl.Call("glMultiDrawElementsIndirect", gl.Triangles, d.indexType, 0, uintptr(len(f.commands)), 0)
}

func (d *static) bytes() int { return d.vertices.Bytes + d.indices.Bytes }

func (d *static) release() {
	d.pipeline.release()
	d.vertices.Delete()
	d.indices.Delete()
}
