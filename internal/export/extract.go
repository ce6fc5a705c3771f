package export

import (
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// point is a tessellated vertex with the attributes that a file needs. It matches ExtractedPoint in wgsl/export/extract.wgsl.
type point struct {
	Position [3]float32 // from the request's eye
	Material uint32     // an index into meshPiece.Materials
	Normal   [3]float32 // of the base surface
	Flags    uint32
	Color    [3]float32 // linear: the whole albedo if pointProjected, and otherwise just the vertex colour
	Root     uint32
	UV       [2]float32 // the mesh's own
	Unused   [2]uint32
}

// Flags of a point.
const (
	pointOnTerrain = 1 << iota
	pointProjected // its material is not mapped by UVs
	pointFlipped   // its triangles must be reversed to face outward
)

// meshPiece is the triangles of one run of the tessellator.
type meshPiece struct {
	Points      []point
	Indices     []uint32
	Materials   []material.Material
	BudgetScale float64 // the factor by which the budget raised the error: 1 if it was not reached
}

// extractor tessellates a scene and reads the result back.
type extractor struct {
	scene       *gpuscene.Scene
	tessellator *gpuscene.Tessellator
	kernel      cache.Resource[int, gpu.Kernel] // by the ID of the scene's program
}

// newExtractor returns an extractor that the scope owns.
func newExtractor(scope *gpu.Scope, scene *gpuscene.Scene) *extractor {
	e := &extractor{scene: scene, tessellator: scene.NewTessellator(scope)}
	e.kernel.FreeWith(scope)
	return e
}

// extract runs the tessellator once.
func (e *extractor) extract(r *gpuscene.Request, view tess.View) (meshPiece, error) {
	triangles, err := e.tessellator.Read(r, view)
	if err != nil {
		return meshPiece{}, err
	}
	piece := meshPiece{kernelInputs(triangles.Vertices, triangles.Indices), triangles.Indices, e.scene.Materials(), triangles.BudgetScale}
	for batch := range slices.Chunk(piece.Points, gpu.MaxStorageBinding/int(unsafe.Sizeof(point{}))) {
		if err := e.evaluate(batch, r.Camera.Eye); err != nil {
			return meshPiece{}, err
		}
	}
	return piece, nil
}

// kernelInputs returns points as the kernel takes them: with the vertex's data in Normal,
// and in UV[0] the length of its shortest edge, which its colour is filtered over.
func kernelInputs(vertices []tess.Vertex, indices []uint32) []point {
	points := make([]point, len(vertices))
	for i, v := range vertices {
		points[i] = point{Position: v.Position, Normal: v.Data, Root: v.Root}
	}
	for i, index := range indices {
		a, b := vertices[index].Position, vertices[indices[i-i%3+(i+1)%3]].Position
		length := float32(vec.Of([3]float32{a[0] - b[0], a[1] - b[1], a[2] - b[2]}).Len())
		if spacing := &points[index].UV[0]; *spacing == 0 || (length > 0 && length < *spacing) {
			*spacing = length
		}
	}
	return points
}

// evaluate runs the kernel on some points, in place.
func (e *extractor) evaluate(points []point, eye vec.V3) error {
	const workgroupSize = 64
	device := e.scene.Device()
	scope := device.NewScope()
	defer scope.Release()
	origin := [4]float32{float32(eye.X), float32(eye.Y), float32(eye.Z)}
	buffer := scope.BufferOf("extracted points", gpu.Bytes(points), gpu.Storage)
	own := scope.Bindings(gpu.Constants(scope.BufferOf("eye", gpu.BytesOf(&origin), gpu.Uniform)), gpu.ReadWrite(buffer))
	if err := scope.Err(); err != nil {
		return err
	}
	groups := append([]*gpu.Bindings{own}, e.scene.Groups()...)
	program, id := e.scene.Program()
	kernel, err := e.kernel.Get(device, id, func(scope *gpu.Scope) (*gpu.Kernel, error) {
		constants := map[string]any{"EXTRACT_WORKGROUP_SIZE": workgroupSize, "POINT_ON_TERRAIN": pointOnTerrain, "POINT_PROJECTED": pointProjected, "POINT_FLIPPED": pointFlipped}
		return scope.Kernel(program.With(wgsl.Program{Imports: []string{"export/extract"}, Constants: constants}).Compile(scope), "extract", groups...), nil
	})
	if err != nil {
		return err
	}
	c := device.Begin()
	c.Dispatch(kernel, (len(points)+workgroupSize-1)/workgroupSize, groups...)
	if err := c.Submit(); err != nil {
		return err
	}
	data, err := buffer.Read(0, buffer.Size())
	copy(gpu.Bytes(points), data)
	return err
}
