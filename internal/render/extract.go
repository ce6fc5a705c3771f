package render

import (
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// Point is an emitted vertex with what a file needs of it: ExtractedPoint in wgsl/export/extract.wgsl.
type Point struct {
	Position [3]float32 // from the frame's eye
	Material uint32     // into Piece.Materials
	Normal   [3]float32 // of the base surface
	Flags    uint32
	Color    [3]float32 // linear: the whole albedo if Projected, else just the vertex colour
	Root     uint32
	UV       [2]float32 // the mesh's own
	Unused   [2]uint32
}

// Flags of a point.
const (
	OnTerrain = 1 << iota
	Projected // not mapped by UVs
	Flipped   // its triangles must be reversed to face outward
)

// Piece is the triangles of one run of the tessellator.
type Piece struct {
	Points    []Point
	Indices   []uint32
	Materials []material.Material
	Scale     float64 // above 1 if the budget bound
}

// Emitted is what the tessellator left of one run.
type Emitted struct {
	Vertices []tess.Vertex
	Indices  []uint32
	Scale    float64 // above 1 if the budget bound
}

// Tessellate tessellates for a view, as modelled, and reads the result back.
func (r *Renderer) Tessellate(f *Frame, view tess.View) (Emitted, error) {
	if err := r.world.update(f); err != nil {
		return Emitted{}, err
	}
	if err := r.placeObjects(f, nil); err != nil {
		return Emitted{}, err
	}
	view.AsModelled, view.Tolerance = true, f.Tolerance
	tessellator, c := r.world.tessellator.value, r.device.Begin()
	r.world.geometry = Geometry{}
	tessellator.Run(c, view, f.Tessellation, f.Culling)
	if err := c.Submit(); err != nil {
		return Emitted{}, err
	}
	stats, err := tessellator.Stats()
	if err != nil {
		return Emitted{}, err
	}
	vertices, indices, err := tessellator.Read()
	return Emitted{vertices, indices, stats.Scale}, err
}

// Extract is [Renderer.Tessellate] with what a file needs of each vertex.
func (r *Renderer) Extract(f *Frame, view tess.View) (Piece, error) {
	emitted, err := r.Tessellate(f, view)
	if err != nil {
		return Piece{}, err
	}
	piece := Piece{unresolvedPoints(emitted.Vertices, emitted.Indices), emitted.Indices, r.world.content.materials, emitted.Scale}
	for batch := range slices.Chunk(piece.Points, gpu.MaxStorageBinding/int(unsafe.Sizeof(Point{}))) {
		if err := r.resolve(batch, f.Eye); err != nil {
			return Piece{}, err
		}
	}
	return piece, nil
}

// unresolvedPoints gives each point the length of its shortest edge, which its colour is averaged over.
func unresolvedPoints(vertices []tess.Vertex, indices []uint32) []Point {
	points := make([]Point, len(vertices))
	for i, v := range vertices {
		points[i] = Point{Position: v.Position, Normal: v.Data, Root: v.Root}
	}
	for i, index := range indices {
		a, b := vertices[index].Position, vertices[indices[i-i%3+(i+1)%3]].Position
		length := float32(vec.V3{X: float64(a[0] - b[0]), Y: float64(a[1] - b[1]), Z: float64(a[2] - b[2])}.Len())
		if spacing := &points[index].UV[0]; *spacing == 0 || (length > 0 && length < *spacing) {
			*spacing = length
		}
	}
	return points
}

func (r *Renderer) resolve(points []Point, eye vec.V3) error {
	scope := r.device.NewScope()
	defer scope.Release()
	origin := [4]float32{float32(eye.X), float32(eye.Y), float32(eye.Z)}
	buffer := scope.BufferOf("extracted points", gpu.Bytes(points), gpu.Storage)
	groups := r.world.groups(scope.Bindings(gpu.Constants(scope.BufferOf("eye", gpu.BytesOf(&origin), gpu.Uniform)), gpu.ReadWrite(buffer)))
	if err := scope.Err(); err != nil {
		return err
	}
	err := r.extractor.ensure(r.device, func(scope *gpu.Scope) (*gpu.Kernel, error) {
		shader := r.world.programs.look.With(wgsl.Program{Imports: []string{"export/extract"}}).Compile(scope)
		return scope.Kernel(shader, "extract", groups...), scope.Err()
	})
	if err != nil {
		return err
	}
	c := r.device.Begin()
	c.Dispatch(r.extractor.value, (len(points)+63)/64, groups...)
	if err := c.Submit(); err != nil {
		return err
	}
	data, err := buffer.Read(0, buffer.Size())
	copy(gpu.Bytes(points), data)
	return err
}
