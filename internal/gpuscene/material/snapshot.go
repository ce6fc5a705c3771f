package gpumaterial

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// snapshot is a copy of some materials and of the code that they point to, which may be changed in place.
type snapshot []copied

type copied struct {
	material material.Material
	function wgsl.File
	surface  material.SurfaceFunction
}

func snapshotOf(materials []material.Material) snapshot {
	s := make(snapshot, len(materials))
	for i, m := range materials {
		if s[i].material = m; m.Function != nil {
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

// matches is false for the nil snapshot.
func (s snapshot) matches(materials []material.Material) bool {
	if s == nil || len(s) != len(materials) {
		return false
	}
	for i := range s {
		was, is := &s[i], &materials[i]
		if was.material != *is || is.Function != nil && was.function != *is.Function {
			return false
		}
		// The snapshot's images are comparable, so comparing others with them cannot panic.
		if f := is.Surface; f != nil && (was.surface.File != f.File || !maps.Equal(was.surface.Textures, f.Textures) ||
			!maps.EqualFunc(was.surface.Parameters, f.Parameters, slices.Equal)) {
			return false
		}
	}
	return true
}
