package gpumesh

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// Instance is a mesh in the world.
type Instance struct {
	Mesh      *mesh.Mesh
	Transform mesh.Transform
	// Materials gives the material table's index for each value of Face.Material. The last is for all other values.
	Materials []int
}

// Meshes is all the meshes of a scene on the GPU. Its shaders find it at @group(3).
// A mesh is uploaded once, however many instances it has, and stays while others come and go.
type Meshes struct {
	Bindings *gpu.Bindings

	// What was last placed.
	Roots, Faces, Quads int
	// Of all its instances, placed or not.
	AllRoots int
	TwoSided bool

	smoothing  tess.Smoothing
	geometries map[*mesh.Mesh]*geometry
	used       int // words of the geometry buffer
	records    records

	geometry, objects growing
	bindings          *gpu.Scope
	bound             [2]*gpu.Buffer
}

// growing is a storage buffer that is replaced when it is too small.
type growing struct {
	scope  *gpu.Scope
	buffer *gpu.Buffer
}

func (g *growing) holds(size int) bool { return g.buffer != nil && size <= g.buffer.Size() }

func (g *growing) replace(label string, size int) error {
	if size > gpu.MaxStorageBinding {
		return fmt.Errorf("the scene's %s take %d MiB, and %d is the most", label, size>>20, gpu.MaxStorageBinding>>20)
	}
	const least = 64 << 10
	g.scope.Release()
	g.buffer = g.scope.Buffer(label, min(size+size/32*16+least, gpu.MaxStorageBinding), gpu.Storage)
	return g.scope.Err()
}

// New returns a source with no meshes. The scope owns it.
func New(scope *gpu.Scope, smoothing tess.Smoothing) *Meshes {
	own := func() *gpu.Scope {
		inner := scope.Device().NewScope()
		scope.Adopt(inner)
		return inner
	}
	return &Meshes{
		smoothing: smoothing, geometries: map[*mesh.Mesh]*geometry{}, records: records{tables: map[tableKey]int{}},
		geometry: growing{scope: own()}, objects: growing{scope: own()}, bindings: own(),
	}
}

// Smoothing returns the smoothing that the source was made for.
func (s *Meshes) Smoothing() tess.Smoothing { return s.smoothing }

// Upload uploads the meshes of all instances. Update the material table first, and place some of them afterwards.
func (s *Meshes) Upload(instances []Instance, materialTable *gpumaterial.Table) error {
	if err := s.uploadGeometry(instances); err != nil {
		s.geometry.buffer = nil // whatever went up cannot be trusted
		return err
	}
	s.survey(instances, materialTable)
	return nil
}

// Place gives the shaders some of the loaded instances, measured from an eye.
func (s *Meshes) Place(placed []Instance, materialTable *gpumaterial.Table, eye vec.V3) error {
	s.writeRecords(placed, materialTable, eye)
	data := gpu.Bytes(s.records.values)
	if !s.objects.holds(len(data)) {
		if err := s.objects.replace("objects", len(data)); err != nil {
			s.objects.buffer = nil
			return err
		}
	}
	if now := [2]*gpu.Buffer{s.geometry.buffer, s.objects.buffer}; now != s.bound {
		s.bindings.Release()
		s.Bindings, s.bound = s.bindings.Bindings(gpu.ReadOnly(now[0]), gpu.ReadOnly(now[1])), now
	}
	return cmp.Or(s.bindings.Err(), s.objects.buffer.Write(0, data))
}

// uploadGeometry appends the meshes that are new. When the buffer is full, it starts another with just those in use.
func (s *Meshes) uploadGeometry(instances []Instance) error {
	const wordBytes = int(unsafe.Sizeof(word{}))
	live := map[*mesh.Mesh]*geometry{}
	var all, fresh []*geometry
	var allWords, freshWords int
	for i, instance := range instances {
		if live[instance.Mesh] != nil {
			continue
		}
		g := s.geometries[instance.Mesh]
		if g == nil {
			var err error
			if g, err = newGeometry(instance.Mesh, s.smoothing); err != nil {
				return fmt.Errorf("object %d: %w", i, err)
			}
			fresh, freshWords = append(fresh, g), freshWords+len(g.words)
		}
		live[instance.Mesh], all, allWords = g, append(all, g), allWords+len(g.words)
	}
	if !s.geometry.holds((s.used + freshWords) * wordBytes) {
		if err := s.geometry.replace("meshes", allWords*wordBytes); err != nil {
			return err
		}
		clear(s.geometries)
		fresh, s.used = all, 0
	}
	for _, g := range fresh {
		g.offset, s.used = s.used, s.used+len(g.words)
		if err := s.geometry.buffer.Write(g.offset*wordBytes, gpu.Bytes(g.words)); err != nil {
			return err
		}
	}
	for m, g := range live {
		s.geometries[m] = g
	}
	return nil
}
