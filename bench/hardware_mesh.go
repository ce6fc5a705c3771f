//go:build linux && (amd64 || arm64)

package main

import (
	"unsafe"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bench/internal/gl"
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// face is Face in face.glsl. The first corner's fourth value is how far the surface can be from the flat triangle.
type face struct {
	corners, normals, toNext, toPrevious [3][4]float32
	middle                               [4]float32
}

// instanceSet is the instances of one mesh, which differ only by translation.
type instanceSet struct {
	shape    *mesh.Mesh
	faces    []face
	meanEdge float64 // of the faces, in metres
	offsets  []vec.V3
	boxes    []box
}

// vec4 pads a vector to the four floats of std430.
func vec4(v vec.V3) [4]float32 { return [4]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// newFace computes the control points of a PN triangle (Vlachos et al. 2001) from its corners' positions and normals.
// It also returns a bound on the distance from the flat triangle, in metres.
func newFace(p, n [3]vec.V3) (f face, maxDeviation float64) {
	var sides, corners vec.V3
	control := func(from, to int) [4]float32 {
		alongNormal := n[from].Scale(p[from].Sub(p[to]).Dot(n[from]))
		point := p[from].Scale(2).Add(p[to]).Add(alongNormal)
		sides, maxDeviation = sides.Add(point), max(maxDeviation, alongNormal.Len()/2) // the centre control point is furthest from the flat triangle
		return vec4(point)
	}
	for k := range p {
		f.corners[k], f.normals[k], f.toNext[k], f.toPrevious[k] = vec4(p[k]), vec4(n[k]), control(k, (k+1)%3), control(k, (k+2)%3)
		corners = corners.Add(p[k])
	}
	f.middle = vec4(sides.Scale(0.5).Sub(corners))
	return f, maxDeviation
}

func newInstanceSet(objects []*scarp.Object, maxRelief float64) *instanceSet {
	h := &instanceSet{shape: objects[0].Mesh}
	margin := 0.0
	for _, flat := range h.shape.Faces {
		var p, n [3]vec.V3
		for k := range p {
			vertex := h.shape.Vertices[flat.Corners[k]]
			p[k], n[k] = bench.Widen(vertex.Position), bench.Widen(vertex.Normal)
		}
		h.meanEdge += p[1].Sub(p[0]).Len() / float64(len(h.shape.Faces))
		f, maxDeviation := newFace(p, n)
		f.corners[0][3] = float32(maxDeviation + maxRelief)
		h.faces, margin = append(h.faces, f), max(margin, maxDeviation+maxRelief)
	}
	low, high := mesh.NewModel(h.shape).Bounds()
	bounds := boxAround(vec.V3{X: low[0], Y: low[1], Z: low[2]}, vec.V3{X: high[0], Y: high[1], Z: high[2]}, margin)
	for _, object := range objects {
		offset := bench.Offset(object)
		h.offsets, h.boxes = append(h.offsets, offset), append(h.boxes, box{bounds.centre.Add(offset), bounds.half})
	}
	return h
}

// plan returns a frame with the instances in view, from near to far.
func (h *instanceSet) plan(v *view) frame {
	f := frame{uniforms: v.uniforms()}
	for _, i := range v.nearToFar(h.boxes) {
		f.attributes = append(f.attributes, vec4(h.offsets[i].Sub(v.eye)))
	}
	return f
}

// hardwareMesh tessellates each face of each instance as a patch.
type hardwareMesh struct {
	pipeline
	harness *harness
	edgePx  float64
}

func newHardwareMesh(s *harness, setting bench.Setting) drawer {
	return &hardwareMesh{s.newPipeline(newLayout(1, true), setting.Mips, setting.Odd, "mesh.vert", "mesh.tesc", "mesh.tese"), s, setting.Size}
}

func (h *hardwareMesh) bytes() int {
	return len(h.harness.instanceSet.faces)*int(unsafe.Sizeof(face{})) + h.harness.reliefBytes()
}

func (h *hardwareMesh) plan(v *view) frame {
	f := h.harness.instanceSet.plan(v)
	f.uniforms.segmentAngle = float32(h.edgePx * v.pixelAngle)
	return f
}

func (h *hardwareMesh) draw(f *frame) {
	gl.Call("glVertexArrayVertexBuffer", h.layout, 0, f.attributeBuffer.Name, 0, 16)
	h.harness.drawPatches(len(h.harness.instanceSet.faces), len(f.attributes))
}
