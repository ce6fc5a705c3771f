package trace

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// SurfaceQuery is a point of the tessellator's triangles. It and [SurfaceSample] match the structs of wgsl/trace/surface_query.wgsl.
type SurfaceQuery struct {
	Position    [3]float32 // from the scene's eye
	Root        uint32
	Data        [3]float32 // tess.Vertex.Data, interpolated
	FilterWidth float32    // the size of the area that the material is averaged over, in metres
}

// SurfaceSample is the material at a queried point.
type SurfaceSample struct {
	Normal      [3]float32 // of the base surface
	Alpha       float32
	Reflectance [3]float32 // diffuse
	UnusedA     uint32
	Emission    [3]float32
	UnusedB     uint32
}

// MaxQueries is the maximum number of queries in one batch.
const MaxQueries = 1 << 16

// SurfaceSampler evaluates a scene's materials at points of its triangles. It is valid until the scene's next update.
type SurfaceSampler struct {
	device                      *gpu.Device
	eye                         [3]float32
	constants, queries, samples *gpu.Buffer
	groups                      []*gpu.Bindings
	kernel                      *gpu.Kernel
}

// NewSurfaceSampler returns a sampler that the scope owns. The eye is the one that the scene was placed for.
func NewSurfaceSampler(scope *gpu.Scope, scene *gpuscene.Scene, eye vec.V3) (*SurfaceSampler, error) {
	s := &SurfaceSampler{
		device: scene.Device(), eye: eye.Float32(),
		constants: scope.Buffer("surface query batch", 16, gpu.Uniform),
		queries:   scope.Buffer("surface queries", MaxQueries*int(unsafe.Sizeof(SurfaceQuery{})), gpu.Storage),
		samples:   scope.Buffer("surface samples", MaxQueries*int(unsafe.Sizeof(SurfaceSample{})), gpu.Storage),
	}
	s.groups = append([]*gpu.Bindings{scope.Bindings(gpu.Constants(s.constants), gpu.ReadOnly(s.queries), gpu.ReadWrite(s.samples))}, scene.Groups()...)
	program, _ := scene.Program()
	program = program.With(wgsl.Program{Imports: []string{"trace/surface_query"}, Constants: map[string]any{"QUERY_WORKGROUP_SIZE": workgroupSize}})
	s.kernel = scope.Kernel(program.Compile(scope), "query_surface", s.groups...)
	return s, scope.Err()
}

// Sample waits for the answers to up to [MaxQueries] queries.
func (s *SurfaceSampler) Sample(queries []SurfaceQuery) ([]SurfaceSample, error) {
	c := s.device.Begin()
	c.Fail(s.constants.Write(0, gpu.Bytes(append(s.eye[:], float32(len(queries))))))
	c.Fail(s.queries.Write(0, gpu.Bytes(queries)))
	c.Dispatch(s.kernel, workgroups(len(queries)), s.groups...)
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return gpu.ReadAs[SurfaceSample](s.samples, len(queries))
}
