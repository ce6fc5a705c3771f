// Package export holds what the mesh writers share: validation, double-precision positions and encoded images.
package export

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/mesh"
)

// BufferSize is how many bytes writers gather before each write.
const BufferSize = 1 << 16

// Check refuses a model that would make a broken file, before anything is written.
func Check(m *mesh.Model) error {
	if err := m.Validate(); err != nil {
		return err
	}
	if m.Triangles() == 0 {
		return errors.New("the model has no faces to write")
	}
	lo, hi := m.Bounds()
	if !(max(-slices.Min(lo[:]), slices.Max(hi[:])) <= math.MaxFloat32) {
		return errors.New("the model's instances reach beyond the range of single precision")
	}
	return nil
}

// maxFlattened is the most triangles in a file that has a copy of each instance.
const maxFlattened = 1_000_000_000

// CheckFlattened is [Check] for a format that has no instances.
func CheckFlattened(m *mesh.Model) error {
	if err := Check(m); err != nil {
		return err
	}
	if count := m.Triangles(); count > maxFlattened {
		return fmt.Errorf("%d triangles in all instances is over the limit of %d for a format without instances; write glTF", count, maxFlattened)
	}
	return nil
}

// HasNormals reports whether any vertex has a normal.
func HasNormals(m *mesh.Mesh) bool {
	for i := range m.Vertices {
		if m.Vertices[i].Normal != [3]float32{} {
			return true
		}
	}
	return false
}
