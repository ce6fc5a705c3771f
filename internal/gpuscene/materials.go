package gpuscene

import (
	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
)

func (s *Scene) updateMaterials(r *Request) error {
	list, options := s.snapshot.materials, gpumaterial.Options{TextureMB: r.TextureMB, OnTerrain: s.snapshot.terrainMaterials}
	table, err := s.materials.Get(s.device,
		func(t *gpumaterial.Table) bool { return t.Fits(list, options) },
		func(scope *gpu.Scope) (*gpumaterial.Table, error) { return gpumaterial.NewWith(scope, list, options) })
	if err != nil {
		return err
	}
	if table.OverBudget() {
		s.demandTextures(r, table)
	} else {
		s.textureDemand = textureDemand{}
	}
	return table.Update(list, r.Camera.Eye)
}

// Translucent reports whether a material lets light through from behind, as of the last update.
func (s *Scene) Translucent() bool { return s.materials.Value().Translucent() }
