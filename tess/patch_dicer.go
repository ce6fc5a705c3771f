package tess

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
)

// patchFactors is PatchFactors in wgsl/tess/pattern/dice_patch_list.wgsl.
type patchFactors struct {
	Edges               [4]float32
	Inside              [2]float32
	Sides, Partitioning uint32
}

func (s PatchSpec) gpuFactors() patchFactors {
	f := patchFactors{Sides: uint32(s.Domain.sides()), Partitioning: uint32(s.Partition.index())}
	toFloat32 := func(factor float64) float32 {
		if !(factor > 0) {
			return 0
		}
		return float32(min(max(factor, math.SmallestNonzeroFloat32), math.MaxFloat32)) // a tiny factor must not cull
	}
	for i, factor := range s.Edges {
		f.Edges[i] = toFloat32(factor)
	}
	for i, factor := range s.InsideFactors() {
		f.Inside[i] = toFloat32(factor)
	}
	return f
}

// patchDicer dices patches that each have their own factors, and reads the results back. It needs no source.
type patchDicer struct {
	device                                  *gpu.Device
	list, state, slots, vertices, triangles *gpu.Buffer
	bindings                                *gpu.Bindings
	kernel                                  *gpu.Kernel
}

// maxPatternParts is the most parts that any pattern has: the strips of the finest triangle.
func maxPatternParts() int { return patternSizeFor(3, maxPatternFactor).parts }

// newPatchDicer makes a dicer for up to some number of patches at a time.
func newPatchDicer(scope *gpu.Scope, patches int) (*patchDicer, error) {
	largest := patternSizeFor(4, maxPatternFactor)
	view := tessview.Uniform{
		PatchCapacity:    uint32(patches * maxPatternParts()),
		VertexCapacity:   uint32(patches * largest.vertices),
		TriangleCapacity: uint32(patches * largest.triangles),
	}
	d := &patchDicer{
		device:    scope.Device(),
		list:      scope.Buffer("patch factors", patches*int(unsafe.Sizeof(patchFactors{})), gpu.Storage),
		state:     scope.Buffer("tessellation state", stateBytes, gpu.Storage),
		slots:     scope.Buffer("patches", int(view.PatchCapacity)*patchSlotBytes, gpu.Storage),
		vertices:  scope.Buffer("vertices", int(view.VertexCapacity)*vertexBytes, gpu.Storage),
		triangles: scope.Buffer("triangles", int(view.TriangleCapacity)*localTriangleBytes, gpu.Storage),
	}
	d.bindings = scope.Bindings(gpu.Constants(scope.BufferOf("tessellation view", gpu.BytesOf(&view), gpu.Uniform)),
		gpu.ReadWrite(d.state), gpu.ReadWrite(d.slots), gpu.ReadWrite(d.vertices), gpu.ReadWrite(d.triangles), gpu.ReadOnly(d.list))
	d.kernel = scope.Kernel(patternProgram("tess/pattern/dice_patch_list").Compile(scope), "dice_patch_list", d.bindings)
	return d, scope.Err()
}

// dicedPatch is a pattern as [DicePatch] returns it.
type dicedPatch struct {
	points    [][2]float64
	triangles [][3]int
}

// dice returns the pattern of each spec. The specs must be valid.
func (d *patchDicer) dice(specs []PatchSpec) ([]dicedPatch, error) {
	list := make([]patchFactors, len(specs))
	for i, spec := range specs {
		list[i] = spec.gpuFactors()
	}
	c := d.device.Begin()
	c.Fail(d.list.Write(0, gpu.Bytes(list)))
	c.Clear(d.state)
	c.Dispatch2D(d.kernel, maxPatternParts()/workgroupSize+1, len(list), d.bindings)
	if err := c.Submit(); err != nil {
		return nil, err
	}
	corners, err := d.read(len(specs))
	if err != nil {
		return nil, err
	}
	diced := make([]dicedPatch, len(specs))
	for i := range diced {
		diced[i] = weld(corners[i])
	}
	return diced, nil
}

// read returns each patch's triangles, as the (u, v) of their corners.
func (d *patchDicer) read(patches int) ([][][3][2]float64, error) {
	corners := make([][][3][2]float64, patches)
	state, err := gpu.ReadAs[stateCounters](d.state, 1)
	if err != nil || state[0].Patches == 0 {
		return corners, err
	}
	slots, errSlots := gpu.ReadAs[patchSlot](d.slots, int(state[0].Patches))
	vertices, errVertices := gpu.ReadAs[Vertex](d.vertices, int(state[0].Vertices))
	triangles, errTriangles := gpu.ReadAs[uint32](d.triangles, int(state[0].Triangles))
	if err := cmp.Or(errSlots, errVertices, errTriangles); err != nil {
		return nil, err
	}
	for _, slot := range slots {
		own := vertices[slot.Output.FirstVertex:][:slot.Output.Vertices]
		for _, packed := range triangles[slot.Output.FirstTriangle:][:slot.Output.Triangles] {
			var triangle [3][2]float64
			for i := range triangle {
				triangle[i] = domainPoint(own[packed>>(i*localIndexBits)%(1<<localIndexBits)])
			}
			corners[own[0].Root] = append(corners[own[0].Root], triangle)
		}
	}
	return corners, nil
}

// domainPoint returns the (u, v) of a vertex that was never evaluated. write_domain_vertex stores the high and low 16 bits apart.
func domainPoint(v Vertex) (point [2]float64) {
	for axis := range point {
		point[axis] = (float64(v.Position[axis])*(1<<16) + float64(v.Data[axis])) / domainOne
	}
	return point
}

// weld joins equal corners. It sorts points and triangles, since the GPU's threads finish in any order.
func weld(corners [][3][2]float64) dicedPatch {
	indices := map[[2]float64]int{}
	for _, triangle := range corners {
		for _, point := range triangle {
			indices[point] = 0
		}
	}
	diced := dicedPatch{
		points:    slices.AppendSeq(make([][2]float64, 0, len(indices)), maps.Keys(indices)),
		triangles: make([][3]int, len(corners)),
	}
	slices.SortFunc(diced.points, func(a, b [2]float64) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) })
	for i, point := range diced.points {
		indices[point] = i
	}
	for i, triangle := range corners {
		diced.triangles[i] = [3]int{indices[triangle[0]], indices[triangle[1]], indices[triangle[2]]}
	}
	slices.SortFunc(diced.triangles, func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
	return diced
}
