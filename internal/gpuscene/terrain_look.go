package gpuscene

import "github.com/scarp3d/scarp/material"

// TerrainLook identifies the terrain's shaded surface, apart from the pages of a streamed one. Moving an object does not change it.
type TerrainLook struct {
	terrain, edits              int
	materials, materialsVersion int
}

// TerrainLook returns the look as of the last update. There must be a terrain.
func (s *Scene) TerrainLook() TerrainLook {
	return TerrainLook{s.terrain.ID(), s.terrain.Value().Edits(), s.materials.ID(), s.materials.Value().Version()}
}

// TerrainRelief returns the greatest depth of any layer's relief in metres, and whether any layer is shaded with its triangles' normals.
func (s *Scene) TerrainRelief() (depth float64, faceted bool) {
	for layer := range s.snapshot.terrainMaterials {
		depth = max(depth, s.materials.Value().ReliefDepth(layer))
		faceted = faceted || s.snapshot.materials[layer].Normals == material.NormalsFlat
	}
	return depth, faceted
}
