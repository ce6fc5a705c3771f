package gpuscene

import (
	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
)

func (s *Scene) updateMaterials(r *Request) error {
	list := s.snapshot.materials
	table, err := s.materials.Get(s.device,
		func(t *gpumaterial.Table) bool { return t.Fits(list) },
		func(scope *gpu.Scope) (*gpumaterial.Table, error) { return gpumaterial.New(scope, list) })
	if err != nil {
		return err
	}
	return table.Update(list, r.Camera.Eye)
}

// Translucent reports whether a material lets light through from behind, as of the last update.
func (s *Scene) Translucent() bool { return s.materials.Value().Translucent() }
