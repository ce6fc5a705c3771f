package gpumaterial

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// snapshot is a list of materials, with copies of their functions. Users can change a function or its parameters in place,
// which only a comparison with a copy detects.
type snapshot struct {
	materials []material.Material
	functions []functionCopy
}

type functionCopy struct {
	material int
	function wgsl.File
	surface  material.SurfaceFunction
}

func snapshotOf(materials []material.Material) *snapshot {
	s := &snapshot{materials: materials}
	for i := range materials {
		m, c := &materials[i], functionCopy{material: i}
		if m.Function != nil {
			c.function = *m.Function
		}
		if m.Surface != nil {
			c.surface = material.SurfaceFunction{File: m.Surface.File, Textures: maps.Clone(m.Surface.Textures), Parameters: map[string][]float64{}}
			for name, numbers := range m.Surface.Parameters {
				c.surface.Parameters[name] = slices.Clone(numbers)
			}
		}
		if m.Function != nil || m.Surface != nil {
			s.functions = append(s.functions, c)
		}
	}
	return s
}

// matches reports whether some materials are the same as the snapshot's. It is false for a nil snapshot.
// The list that it last matched is known by its address, so a frame spends nothing on materials without functions.
func (s *snapshot) matches(materials []material.Material) bool {
	if s == nil || len(s.materials) != len(materials) {
		return false
	}
	if len(materials) > 0 && &materials[0] != &s.materials[0] {
		if !slices.Equal(materials, s.materials) {
			return false
		}
		s.materials = materials
	}
	for i := range s.functions {
		old := &s.functions[i]
		m := &materials[old.material]
		if m.Function != nil && old.function != *m.Function {
			return false
		}
		// The snapshot's images are comparable, so comparing others with them cannot panic.
		if f := m.Surface; f != nil && (old.surface.File != f.File || !maps.Equal(old.surface.Textures, f.Textures) ||
			!maps.EqualFunc(old.surface.Parameters, f.Parameters, slices.Equal)) {
			return false
		}
	}
	return true
}
