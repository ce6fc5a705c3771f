package gpumaterial

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// snapshot is a deep copy of some materials. Users can change a function or its parameters in place, which only a comparison with a copy detects.
type snapshot []materialCopy

type materialCopy struct {
	material material.Material
	function wgsl.File
	surface  material.SurfaceFunction
}

func snapshotOf(materials []material.Material) snapshot {
	s := make(snapshot, len(materials))
	for i, m := range materials {
		s[i].material = m
		if m.Function != nil {
			s[i].function = *m.Function
		}
		if m.Surface != nil {
			s[i].surface = material.SurfaceFunction{File: m.Surface.File, Textures: maps.Clone(m.Surface.Textures), Parameters: map[string][]float64{}}
			for name, numbers := range m.Surface.Parameters {
				s[i].surface.Parameters[name] = slices.Clone(numbers)
			}
		}
	}
	return s
}

// matches reports whether some materials are the same as those that were copied. It is false for a nil snapshot.
func (s snapshot) matches(materials []material.Material) bool {
	if s == nil || len(s) != len(materials) {
		return false
	}
	for i := range s {
		old, m := &s[i], &materials[i]
		if old.material != *m || m.Function != nil && old.function != *m.Function {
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
