package mesh

import (
	"fmt"
	"math"
)

// Instance places a mesh in a model.
type Instance struct {
	Mesh      int // An index into Model.Meshes.
	Transform Transform
	// Color, if not nil, is linear red, green and blue that multiply the base colour of this instance alone.
	Color *[3]float64
}

// Model is the contents of one file. Only its instances are drawn.
type Model struct {
	Meshes    []*Mesh
	Instances []Instance
	Materials []Material
	Files     []string // The files that the reader used, by their names in its file system.
	Notes     []string // Whatever the reader guessed or skipped, a line each.
}

// NewModel returns a model that shows each mesh once, untransformed.
func NewModel(meshes ...*Mesh) *Model {
	m := &Model{Meshes: meshes}
	for i := range meshes {
		m.Instances = append(m.Instances, Instance{Mesh: i, Transform: Identity()})
	}
	return m
}

// Validate applies [Mesh.Validate] to every mesh, and checks that transforms are finite and
// affine and that the meshes and materials referred to exist.
func (m *Model) Validate() error {
	for i, mesh := range m.Meshes {
		if mesh == nil {
			return fmt.Errorf("mesh %d is nil", i)
		}
		if err := mesh.Validate(); err != nil {
			return fmt.Errorf("mesh %d: %w", i, err)
		}
		for j, f := range mesh.Faces {
			if f.Material < -1 || f.Material >= len(m.Materials) {
				return fmt.Errorf("mesh %d: face %d: material %d is out of range (%d materials)", i, j, f.Material, len(m.Materials))
			}
		}
	}
	for i, in := range m.Instances {
		if in.Mesh < 0 || in.Mesh >= len(m.Meshes) {
			return fmt.Errorf("instance %d: mesh %d is out of range (%d meshes)", i, in.Mesh, len(m.Meshes))
		}
		t := in.Transform
		if !finite(t[:]) {
			return fmt.Errorf("instance %d: transform is not finite", i)
		}
		if in.Color != nil && !finite(in.Color[:]) {
			return fmt.Errorf("instance %d: colour %v is not finite", i, *in.Color)
		}
		if t[3] != 0 || t[7] != 0 || t[11] != 0 || t[15] != 1 {
			return fmt.Errorf("instance %d: transform is not affine: its last row must be 0 0 0 1", i)
		}
	}
	return nil
}

// Triangles returns the number of triangles drawn: every instance counts, and a quad is two.
func (m *Model) Triangles() int {
	perMesh := make([]int, len(m.Meshes))
	for i, mesh := range m.Meshes {
		perMesh[i] = mesh.Triangles()
	}
	n := 0
	for _, in := range m.Instances {
		n += perMesh[in.Mesh]
	}
	return n
}

// Axis names the direction that is up in a file.
type Axis string

// The up axes in common use. CAD and scanning tools mostly write Z up.
const (
	YUp Axis = "y"
	ZUp Axis = "z"
)

// Convert brings a model into metres with Y up, given the metres in one of its units and its up
// axis. With Z up, +Y becomes north (-Z). Only the instances' transforms change.
func (m *Model) Convert(unit float64, up Axis) error {
	if !(unit > 0) || math.IsInf(unit, 0) {
		return fmt.Errorf("unit %v is not a positive number of metres", unit)
	}
	if up != YUp && up != ZUp {
		return fmt.Errorf("up axis %q is neither y nor z", up)
	}
	t := Scale(unit, unit, unit)
	if up == ZUp {
		t = t.Mul(Rotate([3]float64{1, 0, 0}, -90))
	}
	for i := range m.Instances {
		m.Instances[i].Transform = t.Mul(m.Instances[i].Transform)
	}
	return nil
}
