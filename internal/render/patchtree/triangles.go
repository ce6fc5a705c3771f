package patchtree

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

// Triangles is the output of a run, in the formats of wgsl/render/patchtree/format.wgsl. The value changes when the buffers are replaced.
type Triangles struct{ vertices, triangles, topology, state *gpu.Buffer }

// Bindings returns the resources of wgsl/render/patchtree/triangles.wgsl.
func (t Triangles) Bindings() bind.Set {
	return bind.Set{"vertices": gpu.ReadOnly(t.vertices), "triangles": gpu.ReadOnly(t.triangles)}
}

// DataBindings returns those, and the resource of vertex_data.wgsl.
func (t Triangles) DataBindings() bind.Set {
	set := t.Bindings()
	set["topology"] = gpu.ReadOnly(t.topology)
	return set
}

// CountBindings returns the resource of output.wgsl.
func (t Triangles) CountBindings() bind.Set { return bind.Set{"tree_output": gpu.ReadOnly(t.state)} }

// Vertices returns the vertex buffer.
func (t Triangles) Vertices() *gpu.Buffer { return t.vertices }

// Capacity returns the most triangles that the two lists hold together.
func (t Triangles) Capacity() int { return t.triangles.Size()/triangleBytes - 1 }

// Workgroups returns how many workgroups of kernelsize.Workgroup threads should take the triangles in turn.
func (t Triangles) Workgroups(device *gpu.Device) int {
	return kernelsize.For(device.Info()).Grid(t.Capacity()/kernelsize.Workgroup, 16)
}

// CopyScale records a copy of one f32: the factor by which the budget has multiplied the error.
func (t Triangles) CopyScale(c *gpu.Commands, to *gpu.Buffer, offset int) {
	c.Copy(to, offset, t.state, int(unsafe.Offsetof(state{}.Scale)), wordBytes)
}

// CopyCount records a copy of one u32: the length of the first list. Without occlusion culling that has all the triangles.
func (t Triangles) CopyCount(c *gpu.Commands, to *gpu.Buffer, offset int) {
	c.Copy(to, offset, t.state, int(unsafe.Offsetof(state{}.Listed)), wordBytes)
}

func (t Triangles) readState() (state, error) {
	states, err := gpu.ReadAs[state](t.state, 1)
	return states[0], err
}

// unpackTriangle is unpack_triangle in format.wgsl.
func unpackTriangle(packed [2]uint32) (vertices [3]uint32, root uint32) {
	const offsetBias = 512
	first := packed[0] % (1 << pass.VertexIndexBits)
	offset := func(bits uint32) uint32 { return first + bits%(2*offsetBias) - offsetBias }
	return [3]uint32{first, offset(packed[0] >> pass.VertexIndexBits), offset(packed[1] >> pass.RootBits)}, packed[1] % (1 << pass.RootBits)
}

// RootOf waits for the GPU, and returns the root patch of the triangle with some number. Number 0 stands for the terrain's water.
func (t Triangles) RootOf(number int) (int, error) {
	if number == 0 {
		return 0, nil
	}
	var packed [2]uint32
	data, err := t.triangles.Read(number*triangleBytes, triangleBytes)
	copy(gpu.BytesOf(&packed), data)
	_, root := unpackTriangle(packed)
	return int(root), err
}

// Read waits for the GPU, and returns the listed triangles, with the positions and roots of just the vertices that they use.
func (t Triangles) Read() (vertices []tess.Vertex, indices []uint32, err error) {
	s, err := t.readState()
	if err != nil {
		return nil, nil, err
	}
	listed, err := gpu.ReadAs[[2]uint32](t.triangles, 1+t.Capacity())
	if err != nil {
		return nil, nil, err
	}
	all, err := gpu.ReadAs[packedVertex](t.vertices, t.vertices.Size()/vertexBytes)
	numbers := make([]uint32, len(all)) // of each among those returned, plus 1
	for _, packed := range append(listed[1:1+s.Listed[0]], listed[len(listed)-int(s.Listed[1]):]...) {
		corners, root := unpackTriangle(packed)
		for _, v := range corners {
			if numbers[v] == 0 {
				vertices = append(vertices, tess.Vertex{Position: all[v].Position, Root: root})
				numbers[v] = uint32(len(vertices))
			}
			indices = append(indices, numbers[v]-1)
		}
	}
	return vertices, indices, err
}
