package patchtree

import (
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/cut"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// unpackTriangle is unpack_triangle in format.wgsl. A cluster's triangle has the root gpuscene.ClusterRoot, and its instance's row for a vertex.
func unpackTriangle(packed [2]uint32) (vertices [3]uint32, root uint32) {
	const offsetBits, offsetBias, clusterTriangle = 10, 512, 7 << 29
	if packed[1] >= clusterTriangle {
		return [3]uint32{(packed[1] - clusterTriangle) >> 3}, gpuscene.ClusterRoot
	}
	first := packed[0] >> offsetBits
	offset := func(bits uint32) uint32 { return first + bits%(2*offsetBias) - offsetBias }
	return [3]uint32{first, offset(packed[0]), offset(packed[1])}, packed[1] >> offsetBits % pass.RootLimit
}

// Owner is what a triangle belongs to. One of the first three fields says so, and the others are -1.
type Owner struct {
	Root    int
	Slot    int // in the table of objects
	Scatter int
	Origin  vec.V3 // of a cluster's instance, from the eye
}

// OwnerOf waits for the GPU, and returns that of the triangle with some number. Number 0 stands for the terrain's water.
func (t Triangles) OwnerOf(number int) (Owner, error) {
	const isScattered = 1 << 31 // as in wgsl/render/cut/drawn_instance.wgsl
	owner := Owner{Slot: -1, Scatter: -1}
	if number == 0 {
		return owner, nil
	}
	var packed [2]uint32
	data, err := t.triangles.Read(number*triangleBytes, triangleBytes)
	copy(gpu.BytesOf(&packed), data)
	vertices, root := unpackTriangle(packed)
	if root != gpuscene.ClusterRoot {
		owner.Root = int(root)
		return owner, err
	}
	var rows [cut.Rows]packedVertex
	data, err = t.vertices.Read(int(vertices[0])*vertexBytes, cut.Rows*vertexBytes)
	copy(gpu.BytesOf(&rows), data)
	owner.Root, owner.Origin = -1, vec.Of(rows[3].Position)
	if identity := rows[2].Data; identity >= isScattered {
		owner.Scatter = int(identity-isScattered) >> 24
	} else {
		owner.Slot = int(identity)
	}
	return owner, err
}

// Read waits for the GPU, and returns the listed triangles, with the positions and roots of just the vertices that they use.
// Each of a cluster's triangles has vertices of its own.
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
	var ofClusters []packedVertex
	for i := range int(s.Listed[0] + s.Listed[1]) {
		number := 1 + i
		if i >= int(s.Listed[0]) {
			number += t.Capacity() - int(s.Listed[0]+s.Listed[1])
		}
		corners, root := unpackTriangle(listed[number])
		if root == gpuscene.ClusterRoot {
			ofClusters = append(ofClusters, packedVertex{Data: uint32(number)}, packedVertex{}, packedVertex{})
			continue
		}
		for _, v := range corners {
			if numbers[v] == 0 {
				vertices = append(vertices, tess.Vertex{Position: all[v].Position, Root: root})
				numbers[v] = uint32(len(vertices))
			}
			indices = append(indices, numbers[v]-1)
		}
	}
	for batch := range slices.Chunk(ofClusters, 3<<20) {
		if err == nil {
			err = t.readCorners(batch)
		}
		for _, v := range batch {
			indices, vertices = append(indices, uint32(len(vertices))), append(vertices, tess.Vertex{Position: v.Position, Root: gpuscene.ClusterRoot})
		}
	}
	return vertices, indices, err
}

// readCorners runs wgsl/render/cut/read_corners.wgsl in place.
func (t Triangles) readCorners(corners []packedVertex) error {
	scope := t.device.NewScope()
	defer scope.Release()
	buffer := scope.BufferOf("corners", gpu.Bytes(corners), gpu.Storage)
	group := bind.New(scope, t.Bindings(), bind.Set{"corners": gpu.ReadWrite(buffer)})
	own := wgsl.Program{Imports: []string{"render/cut/read_corners"}, Constants: map[string]any{"CLUSTERS": true}}
	kernel := scope.Kernel(own.With(pass.Program()).With(gpucluster.PoolProgram()).With(group.Numbers).Compile(scope), "read_corners", group.Bindings)
	c := t.device.Begin()
	c.Fail(scope.Err())
	c.Dispatch(kernel, (len(corners)/3+63)/64, group.Bindings)
	if err := c.Submit(); err != nil {
		return err
	}
	data, err := buffer.Read(0, buffer.Size())
	copy(gpu.Bytes(corners), data)
	return err
}
