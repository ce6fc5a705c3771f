package gpumesh

import (
	"fmt"
	"maps"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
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
}

// material returns the material table's index for a value of Face.Material.
func (i *Instance) material(value int) int {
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
	// AllRoots is the total over all the instances that were last uploaded.
	AllRoots int
	// TwoSided is set if any of those draws both sides of a face.
	TwoSided bool

	device    *gpu.Device
	smoothing tess.Smoothing

	geometries     map[*mesh.Mesh]*geometry // those in the geometry buffer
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
		geometries: map[*mesh.Mesh]*geometry{},
	}
	m.geometryBuffer.FreeWith(scope)
	m.instanceBuffer.FreeWith(scope)
	m.bindings.FreeWith(scope)
	return m
}

// Upload uploads the meshes of all of a scene's instances. It keeps the slice, in which only the transforms may change.
// Update the material table first, and call [Meshes.Place] afterwards.
func (m *Meshes) Upload(instances []Instance, materials *gpumaterial.Table) error {
	if err := m.uploadGeometry(instances); err != nil {
		m.geometryBuffer.Release() // it may be partly written
		return err
	}
	m.instances.reset(instances, m.geometries)
	m.AllRoots, m.TwoSided = 0, false
	for i := range instances {
		g := m.geometries[instances[i].Mesh]
		m.AllRoots += g.roots()
		for _, value := range g.slots {
			m.TwoSided = m.TwoSided || materials.Material(instances[i].material(value)).Cull == material.CullNone
		}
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

// Place gives root patches to some of the uploaded instances, in the order of the indexes that are given.
func (m *Meshes) Place(placed []int, materials *gpumaterial.Table) {
	totals := m.instances.place(placed, materials)
	m.Roots, m.Faces, m.Quads = totals.roots, totals.faces, totals.quads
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

// FaceCounts returns the faces of an uploaded mesh, and how many of them are quads, which are two root patches each.
func (m *Meshes) FaceCounts(of *mesh.Mesh) (faces, quads int) {
	return m.geometries[of].faces, m.geometries[of].quads
}

// uploadGeometry appends the meshes that are new. If they do not fit, it starts a new buffer with only the meshes in use.
func (m *Meshes) uploadGeometry(instances []Instance) error {
	const wordBytes = int(unsafe.Sizeof(word{}))
	inUse := map[*mesh.Mesh]*geometry{}
	var all, pending []*geometry
	var allWords, pendingWords int
	for i, instance := range instances {
		if inUse[instance.Mesh] != nil {
			continue
		}
		g := m.geometries[instance.Mesh]
		if g == nil {
			var err error
			g, err = newGeometry(instance.Mesh, m.smoothing)
			if err != nil {
				return fmt.Errorf("object %d: %w", i, err)
			}
			pending, pendingWords = append(pending, g), pendingWords+len(g.words)
		}
		inUse[instance.Mesh], all, allWords = g, append(all, g), allWords+len(g.words)
	}
	buffer, err := m.geometryBuffer.Get(m.device,
		func(b *gpu.Buffer) bool { return (m.usedWords+pendingWords)*wordBytes <= b.Size() },
		func(scope *gpu.Scope) (*gpu.Buffer, error) {
			clear(m.geometries)
			pending, m.usedWords = all, 0
			return newBuffer(scope, "meshes", allWords*wordBytes)
		})
	if err != nil {
		return err
	}
	for _, g := range pending {
		g.firstWord, m.usedWords = m.usedWords, m.usedWords+len(g.words)
		if err := buffer.Write(g.firstWord*wordBytes, gpu.Bytes(g.words)); err != nil {
			return err
		}
	}
	maps.Copy(m.geometries, inUse)
	return nil
}

// newBuffer returns a storage buffer of at least some bytes, with room to grow.
func newBuffer(scope *gpu.Scope, label string, size int) (*gpu.Buffer, error) {
	if size > gpu.MaxStorageBinding {
		return nil, fmt.Errorf("the scene's %s take %d MiB, and %d is the most", label, size>>20, gpu.MaxStorageBinding>>20)
	}
	spare := size/32*16 + 64<<10 // half as much again, in whole words, and 64 KiB
	return scope.Buffer(label, min(size+spare, gpu.MaxStorageBinding), gpu.Storage), nil
}
