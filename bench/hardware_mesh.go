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
	corners, normals, onward, backward [3][4]float32
	middle                             [4]float32
}

// herd is the copies of one mesh.
type herd struct {
	shape    *mesh.Mesh
	faces    []face
	meanSide float64 // of the faces, in metres
	offsets  []vec.V3
	boxes    []box
}

func padded(v vec.V3) [4]float32 { return [4]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func newFace(p, n [3]vec.V3) (f face, bulge float64) {
	var sides, corners vec.V3
	control := func(from, to int) [4]float32 {
		lift := n[from].Scale(p[from].Sub(p[to]).Dot(n[from]))
		point := p[from].Scale(2).Add(p[to]).Add(lift)
		sides, bulge = sides.Add(point), max(bulge, lift.Len()/2) // the middle control point rises most
		return padded(point)
	}
	for k := range p {
		f.corners[k], f.normals[k], f.onward[k], f.backward[k] = padded(p[k]), padded(n[k]), control(k, (k+1)%3), control(k, (k+2)%3)
		corners = corners.Add(p[k])
	}
	f.middle = padded(sides.Scale(0.5).Sub(corners))
	return f, bulge
}

func newHerd(objects []*scarp.Object, reach float64) *herd {
	h := &herd{shape: objects[0].Mesh}
	margin := 0.0
	for _, flat := range h.shape.Faces {
		var p, n [3]vec.V3
		for k := range p {
			vertex := h.shape.Vertices[flat.Corners[k]]
			p[k], n[k] = bench.Widen(vertex.Position), bench.Widen(vertex.Normal)
		}
		h.meanSide += p[1].Sub(p[0]).Len() / float64(len(h.shape.Faces))
		f, bulge := newFace(p, n)
		f.corners[0][3] = float32(bulge + reach)
		h.faces, margin = append(h.faces, f), max(margin, bulge+reach)
	}
	low, high := mesh.NewModel(h.shape).Bounds()
	own := boxAround(vec.V3{X: low[0], Y: low[1], Z: low[2]}, vec.V3{X: high[0], Y: high[1], Z: high[2]}, margin)
	for _, object := range objects {
		offset := bench.Offset(object)
		h.offsets, h.boxes = append(h.offsets, offset), append(h.boxes, box{own.middle.Add(offset), own.half})
	}
	return h
}

// plan returns a frame whose instances are the copies in view, from near to far.
func (h *herd) plan(v *view) frame {
	f := frame{uniforms: v.uniforms()}
	for _, i := range v.nearToFar(h.boxes) {
		f.attributes = append(f.attributes, padded(h.offsets[i].Sub(v.eye)))
	}
	return f
}

// hardwareMesh tessellates each face of each copy as a patch.
type hardwareMesh struct {
	pipeline
	stage  *stage
	edgePx float64
}

func newHardwareMesh(s *stage, setting bench.Setting) drawer {
	program := s.program(setting.Mips, setting.Odd, "mesh.vert", "mesh.tesc", "mesh.tese", "position.frag")
	return &hardwareMesh{pipeline{program, newLayout(1, true)}, s, setting.Size}
}

func (h *hardwareMesh) bytes() int {
	return len(h.stage.herd.faces)*int(unsafe.Sizeof(face{})) + h.stage.reliefBytes()
}

func (h *hardwareMesh) plan(v *view) frame {
	f := h.stage.herd.plan(v)
	f.uniforms.segmentAngle = float32(h.edgePx * v.pixelAngle)
	return f
}

func (h *hardwareMesh) draw(f *frame) {
	gl.Call("glVertexArrayVertexBuffer", h.layout, 0, f.attributeBuffer.Name, 0, 16)
	h.stage.drawPatches(len(h.stage.herd.faces), len(f.attributes))
}
