package tess

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
)

// Domain is the shape of a patch.
type Domain string

// Domains.
const (
	Tri  Domain = "tri"  // corners (0,0), (1,0), (0,1)
	Quad Domain = "quad" // corners (0,0), (1,0), (1,1), (0,1)
)

// sides is 0 for what is not a domain.
func (d Domain) sides() int { return map[Domain]int{Tri: 3, Quad: 4}[d] }

// PatchSpec is a patch and its factors, which count with the precision of a float32.
// They are clamped to the partition's range. An edge factor that is 0, negative or NaN culls the patch.
type PatchSpec struct {
	Domain    Domain
	Partition Partition
	// Edges are the factors of u=0, v=0, then w=0 for a triangle, or u=1, v=1 for a quad.
	Edges []float64
	// Inside is one factor for a triangle, or a quad's along u and along v.
	// If empty, it is the mean of the edge factors: for a quad, of the two that run the same way.
	Inside []float64
}

// Validate reports an unknown domain or partition, or a wrong number of factors.
func (s PatchSpec) Validate() error {
	sides := s.Domain.sides()
	switch {
	case sides == 0:
		return fmt.Errorf("domain %q: the domains are %s, %s", s.Domain, Tri, Quad)
	case !slices.Contains(partitions, s.Partition):
		return fmt.Errorf("partition %q: the partitions are %s, %s, %s, %s", s.Partition, Integer, Pow2, FractionalOdd, FractionalEven)
	case len(s.Edges) != sides:
		return fmt.Errorf("edges: a %s patch takes %d, not %d", s.Domain, sides, len(s.Edges))
	case len(s.Inside) != 0 && len(s.Inside) != sides-2:
		return fmt.Errorf("inside: a %s patch takes %d, not %d", s.Domain, sides-2, len(s.Inside))
	}
	return nil
}

// InsideFactors returns Inside, or its default. The spec must be valid.
func (s PatchSpec) InsideFactors() []float64 {
	switch e := s.Edges; {
	case len(s.Inside) > 0:
		return s.Inside
	case s.Domain == Tri:
		return []float64{(e[0] + e[1] + e[2]) / 3}
	default:
		return []float64{(e[1] + e[3]) / 2, (e[0] + e[2]) / 2}
	}
}

// DicePatch dices one patch with the GPU code of uniform mode, and waits for the result.
// The points are (u, v), each given once, and the triangles are counter-clockwise.
// Both are empty, but not nil, for a culled patch.
func DicePatch(device *gpu.Device, spec PatchSpec) (points [][2]float64, triangles [][3]int, err error) {
	if err := spec.Validate(); err != nil {
		return nil, nil, err
	}
	scope := device.NewScope()
	defer scope.Release()
	dicer, err := newListDicer(scope, 1)
	if err != nil {
		return nil, nil, err
	}
	diced, err := dicer.dice([]PatchSpec{spec})
	if err != nil {
		return nil, nil, err
	}
	return diced[0].points, diced[0].triangles, nil
}

// domainOne is DOMAIN_ONE in wgsl/tess/spacing.wgsl.
const domainOne = 1 << 30

// listedPatch is ListedPatch in wgsl/tess/listed.wgsl.
type listedPatch struct {
	Edges            [4]float32
	Inside           [2]float32
	Sides, Partition uint32
}

func (s PatchSpec) listed() listedPatch {
	l := listedPatch{Sides: uint32(s.Domain.sides()), Partition: uint32(slices.Index(partitions, s.Partition))}
	narrow := func(factor float64) float32 {
		if !(factor > 0) {
			return 0
		}
		return float32(min(max(factor, math.SmallestNonzeroFloat32), math.MaxFloat32)) // a tiny factor must not cull
	}
	for i, factor := range s.Edges {
		l.Edges[i] = narrow(factor)
	}
	for i, factor := range s.InsideFactors() {
		l.Inside[i] = narrow(factor)
	}
	return l
}

// slotShare is a Slot of wgsl/tess/store.wgsl, of which only the Share at its end is read.
type slotShare struct {
	_                                               [slotBytes - 16]byte
	FirstVertex, FirstTriangle, Vertices, Triangles uint32
}

// listDicer dices patches that each have factors of their own.
type listDicer struct {
	device                                  *gpu.Device
	list, state, slots, vertices, triangles *gpu.Buffer
	bindings                                *gpu.Bindings
	kernel                                  *gpu.Kernel
}

// newListDicer makes room for a number of patches at a time.
func newListDicer(scope *gpu.Scope, patches int) (*listDicer, error) {
	largest, mostParts := evenPattern(4, 64), evenPattern(3, 64).parts
	view := viewConstants{
		PatchRoom:    uint32(patches * mostParts),
		VertexRoom:   uint32(patches * largest.vertices),
		TriangleRoom: uint32(patches * largest.triangles),
	}
	d := &listDicer{
		device:    scope.Device(),
		list:      scope.Buffer("listed patches", patches*int(unsafe.Sizeof(listedPatch{})), gpu.Storage),
		state:     scope.Buffer("tessellation state", stateBytes, gpu.Storage),
		slots:     scope.Buffer("patches", int(view.PatchRoom)*slotBytes, gpu.Storage),
		vertices:  scope.Buffer("vertices", int(view.VertexRoom)*vertexBytes, gpu.Storage),
		triangles: scope.Buffer("triangles", int(view.TriangleRoom)*4, gpu.Storage),
	}
	d.bindings = scope.Bindings(gpu.Constants(scope.BufferOf("tessellation view", gpu.BytesOf(&view), gpu.Uniform)),
		gpu.ReadWrite(d.state), gpu.ReadWrite(d.slots), gpu.ReadWrite(d.vertices), gpu.ReadWrite(d.triangles), gpu.ReadOnly(d.list))
	d.kernel = scope.Kernel(patternProgram("tess/listed").Compile(scope), "dice_listed", d.bindings)
	return d, scope.Err()
}

// dicedPatch is a pattern as [DicePatch] returns it.
type dicedPatch struct {
	points    [][2]float64
	triangles [][3]int
}

// dice takes valid specs.
func (d *listDicer) dice(specs []PatchSpec) ([]dicedPatch, error) {
	list := make([]listedPatch, len(specs))
	for i, spec := range specs {
		list[i] = spec.listed()
	}
	c := d.device.Begin()
	c.Fail(d.list.Write(0, gpu.Bytes(list)))
	c.Clear(d.state)
	c.Dispatch2D(d.kernel, evenPattern(3, 64).parts/workgroupSize+1, len(list), d.bindings)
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
func (d *listDicer) read(patches int) ([][][3][2]float64, error) {
	corners := make([][][3][2]float64, patches)
	state, err := gpu.ReadAs[stateHead](d.state, 1)
	if err != nil || state[0].Patches == 0 {
		return corners, err
	}
	shares, errShares := gpu.ReadAs[slotShare](d.slots, int(state[0].Patches))
	vertices, errVertices := gpu.ReadAs[Vertex](d.vertices, int(state[0].Vertices))
	triangles, errTriangles := gpu.ReadAs[uint32](d.triangles, int(state[0].Triangles))
	if err := cmp.Or(errShares, errVertices, errTriangles); err != nil {
		return nil, err
	}
	const localBits = 10 // as in wgsl/tess/store.wgsl
	for _, share := range shares {
		own := vertices[share.FirstVertex:][:share.Vertices]
		for _, packed := range triangles[share.FirstTriangle:][:share.Triangles] {
			var triangle [3][2]float64
			for i := range triangle {
				triangle[i] = unplaced(own[packed>>(i*localBits)%(1<<localBits)])
			}
			corners[own[0].Root] = append(corners[own[0].Root], triangle)
		}
	}
	return corners, nil
}

// unplaced returns the (u, v) of a vertex as write_vertex left it, in halves of 16 bits.
func unplaced(v Vertex) (point [2]float64) {
	for axis := range point {
		point[axis] = (float64(v.Position[axis])*(1<<16) + float64(v.Data[axis])) / domainOne
	}
	return point
}

// weld joins equal corners. It sorts points and triangles, since the GPU's threads finish in any order.
func weld(corners [][3][2]float64) dicedPatch {
	numbers := map[[2]float64]int{}
	for _, triangle := range corners {
		for _, point := range triangle {
			numbers[point] = 0
		}
	}
	diced := dicedPatch{
		points:    slices.AppendSeq(make([][2]float64, 0, len(numbers)), maps.Keys(numbers)),
		triangles: make([][3]int, len(corners)),
	}
	slices.SortFunc(diced.points, func(a, b [2]float64) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) })
	for i, point := range diced.points {
		numbers[point] = i
	}
	for i, triangle := range corners {
		diced.triangles[i] = [3]int{numbers[triangle[0]], numbers[triangle[1]], numbers[triangle[2]]}
	}
	slices.SortFunc(diced.triangles, func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
	return diced
}
