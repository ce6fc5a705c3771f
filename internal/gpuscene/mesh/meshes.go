package gpumesh

import (
	"fmt"
	"maps"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/cluster"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// Instance is a mesh in the world.
type Instance struct {
	Mesh      *mesh.Mesh
	Transform mesh.Transform
	// Materials gives the material table's index for each value of Face.Material. The last is for all other values.
	Materials []int
	// Tint multiplies the albedo if IsTinted is set.
	Tint     [3]float32
	IsTinted bool
}

// Color returns the factor of the albedo.
func (i *Instance) Color() [3]float32 {
	if i.IsTinted {
		return i.Tint
	}
	return [3]float32{1, 1, 1}
}

// Material returns the material table's index for a value of Face.Material.
func (i *Instance) Material(value int) int {
	if value < 0 || value >= len(i.Materials) {
		value = len(i.Materials) - 1
	}
	return i.Materials[value]
}

// Meshes is all the meshes of a scene on the GPU. A mesh is uploaded once, and stays while others come and go.
type Meshes struct {
	// Bindings is the shaders' @group(3). A placement may replace it.
	Bindings *gpu.Bindings

	// The totals over the instances that were last placed.
	Roots, Faces, Quads int
	// AllRoots is the total over all the instances that were last uploaded, unless they have hierarchies.
	AllRoots int
	// TwoSided is set if any uploaded instance may draw both sides of a face.
	TwoSided bool

	device    *gpu.Device
	smoothing tess.Smoothing

	hierarchies  map[*mesh.Mesh]*cluster.Hierarchy
	pieceSources map[*mesh.Mesh]*pieceSource
	hasPieces    bool

	geometries     map[part]*geometry // those in the geometry buffer
	usedWords      int
	geometryBuffer cache.Slot[gpu.Buffer]

	instances      instanceTable
	instanceBuffer cache.Slot[gpu.Buffer]

	bindings cache.Resource[bufferIDs, gpu.Bindings]
}

type bufferIDs struct{ geometry, instances int }

// New returns an empty set of meshes. The scope owns it.
func New(scope *gpu.Scope, smoothing tess.Smoothing) *Meshes {
	m := &Meshes{
		device: scope.Device(), smoothing: smoothing,
		geometries: map[part]*geometry{}, pieceSources: map[*mesh.Mesh]*pieceSource{},
	}
	m.instances.geometries = m.geometries
	m.geometryBuffer.FreeWith(scope)
	m.instanceBuffer.FreeWith(scope)
	m.bindings.FreeWith(scope)
	return m
}

// Contents is what a scene uploads.
type Contents struct {
	// Instances is kept. Only the transforms and colours in it may change.
	Instances []Instance
	Kinds     []Kind
	// Hierarchies, if not nil, has those of the meshes. A mesh is then uploaded only once it is placed, and may be placed in pieces.
	Hierarchies map[*mesh.Mesh]*cluster.Hierarchy
	// MaxPieces is the most that will be placed.
	MaxPieces int
}

// Upload takes in all of a scene's instances. Update the material table first, and call [Meshes.Place] afterwards.
func (m *Meshes) Upload(c Contents, materials *gpumaterial.Table) error {
	m.instances.reset(c.Instances, c.Kinds, c.MaxPieces, materials)
	m.hierarchies, m.hasPieces = c.Hierarchies, c.MaxPieces > 0
	maps.DeleteFunc(m.pieceSources, func(of *mesh.Mesh, s *pieceSource) bool { return c.Hierarchies[of] != s.h })
	m.AllRoots, m.TwoSided = 0, false
	atOnce := len(c.Instances)
	if c.Hierarchies != nil {
		atOnce = 0
	}
	if _, err := m.uploadGeometry(atOnce, func(i int) (int, int) { return i, wholeMesh }); err != nil {
		return err
	}
	addSides := func(instance *Instance, slots []int) {
		for _, value := range slots {
			m.TwoSided = m.TwoSided || materials.Material(instance.Material(value)).Cull == material.CullNone
		}
	}
	for i := range atOnce {
		g := m.geometries[part{c.Instances[i].Mesh, wholeMesh}]
		m.AllRoots += g.counts().roots
		addSides(&c.Instances[i], g.slots)
	}
	for _, k := range c.Kinds {
		addSides(&Instance{Materials: k.Materials}, k.Hierarchy.Materials)
	}
	return nil
}

// Move takes in the new transforms of some of the uploaded instances, given by their indexes.
func (m *Meshes) Move(moved []int, materials *gpumaterial.Table) {
	for _, i := range moved {
		m.instances.move(i, materials)
	}
}

// MoveAll is for when any instance may have moved. Call [Meshes.Place] afterwards.
func (m *Meshes) MoveAll() { m.instances.forget() }

// Place gives root patches to some of the uploaded instances, in the order of the indexes that are given, and then to some pieces.
func (m *Meshes) Place(placed []int, pieces []Piece, materials *gpumaterial.Table) error {
	if m.hierarchies != nil {
		moved, err := m.uploadGeometry(len(placed)+len(pieces), func(i int) (int, int) {
			if i < len(placed) {
				return placed[i], wholeMesh
			}
			return pieces[i-len(placed)].Instance, pieces[i-len(placed)].Group
		})
		if moved {
			m.instances.forget()
		}
		if err != nil {
			return err
		}
	}
	totals := m.instances.place(placed, pieces, materials)
	m.Roots, m.Faces, m.Quads = totals.roots, totals.faces, totals.quads
	return nil
}

// Write uploads what moving and placing have changed, and the eye that the shaders' positions are measured from.
func (m *Meshes) Write(eye vec.V3) error {
	m.instances.setEye(eye)
	size := len(gpu.Bytes(m.instances.rows))
	buffer, err := m.instanceBuffer.Get(m.device,
		func(b *gpu.Buffer) bool { return size <= b.Size() },
		func(scope *gpu.Scope) (*gpu.Buffer, error) {
			m.instances.touch(0, len(m.instances.rows))
			return newBuffer(scope, "objects", size)
		})
	if err != nil {
		return err
	}
	m.Bindings, err = m.bindings.Get(m.device, bufferIDs{m.geometryBuffer.ID(), m.instanceBuffer.ID()}, func(scope *gpu.Scope) (*gpu.Bindings, error) {
		return scope.Bindings(gpu.ReadOnly(m.geometryBuffer.Value()), gpu.ReadOnly(buffer)), nil
	})
	if err != nil {
		return err
	}
	return m.instances.flush(buffer.Write)
}

// FaceCounts returns the faces of a mesh that is placed whole, and how many of them are quads, which are two root patches each.
func (m *Meshes) FaceCounts(of *mesh.Mesh) (faces, quads int) {
	g := m.geometries[part{of, wholeMesh}]
	return g.faces, g.quads
}

// HasPieces reports whether any of the uploaded instances may be placed in pieces. The shaders then differ.
func (m *Meshes) HasPieces() bool { return m.hasPieces }

// newBuffer returns a storage buffer of at least some bytes, with room to grow.
func newBuffer(scope *gpu.Scope, label string, size int) (*gpu.Buffer, error) {
	if size > gpu.MaxStorageBinding {
		return nil, fmt.Errorf("the scene's %s take %d MiB, and %d is the most", label, size>>20, gpu.MaxStorageBinding>>20)
	}
	spare := size/32*16 + 64<<10 // half as much again, in whole words, and 64 KiB
	return scope.Buffer(label, min(size+spare, gpu.MaxStorageBinding), gpu.Storage), nil
}
