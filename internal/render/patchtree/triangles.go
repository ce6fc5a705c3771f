package patchtree

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
)

// Triangles is the output of a run, in the formats of wgsl/render/patchtree/format.wgsl. The value changes when the buffers are replaced.
type Triangles struct {
	device                               *gpu.Device
	vertices, triangles, topology, state *gpu.Buffer
	clusterPool                          *gpu.Texture // or nil
}

// Bindings returns the resources of wgsl/render/patchtree/triangles.wgsl.
func (t Triangles) Bindings() bind.Set {
	set := bind.Set{"vertices": gpu.ReadOnly(t.vertices), "triangles": gpu.ReadOnly(t.triangles)}
	if t.clusterPool != nil {
		set["cluster_pool"] = gpu.Sampled(t.clusterPool)
	}
	return set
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

// BinningWorkgroups is the same for a kernel whose loops are short. The room for clusters is mostly empty, so a workgroup takes more of it.
func (t Triangles) BinningWorkgroups(device *gpu.Device) int {
	if t.clusterPool == nil {
		return t.Workgroups(device)
	}
	return kernelsize.For(device.Info()).Grid(t.Capacity()/kernelsize.Workgroup, 192)
}

// CopyScale records a copy of one f32: the factor by which the budget has multiplied the error.
func (t Triangles) CopyScale(c *gpu.Commands, to *gpu.Buffer, offset int) {
	from := unsafe.Offsetof(state{}.Scale)
	if t.clusterPool != nil {
		from = unsafe.Offsetof(state{}.CutScale)
	}
	c.Copy(to, offset, t.state, int(from), wordBytes)
}

// CopyCount records a copy of one u32: the length of the first list. Without occlusion culling that has all the triangles.
func (t Triangles) CopyCount(c *gpu.Commands, to *gpu.Buffer, offset int) {
	c.Copy(to, offset, t.state, int(unsafe.Offsetof(state{}.Listed)), wordBytes)
}

func (t Triangles) readState() (state, error) {
	states, err := gpu.ReadAs[state](t.state, 1)
	return states[0], err
}
