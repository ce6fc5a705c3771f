package scenefile

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/heightpng"
)

// LoadTerrain is the part of [Load] that reads an elevation file and gives it a scale.
func LoadTerrain(path string, sets []string) (t *terrain.Terrain, notes []string, err error) {
	l, err := newLoader(sets)
	if err != nil {
		return nil, nil, err
	}
	t, err = l.terrain(path)
	return t, l.notes, err
}

func (l *loader) terrain(path string) (*terrain.Terrain, error) {
	grid, err := heightpng.Open(path)
	if err != nil {
		return nil, err
	}
	t := terrain.New(grid, guessedCellSize, 1)
	l.given.applyTo("terrain", t)
	if !l.given.has("terrain.cell_size") {
		l.notef("%s has no cell size; using terrain.cell_size=%g", path, t.CellSize[0])
	}
	if !l.given.has("terrain.height_scale") {
		t.HeightScale = guessHeightScale(t)
		l.notef("%s has no unit of height; using terrain.height_scale=%g", path, t.HeightScale)
	}
	return t, nil
}

func (l *loader) terrainScene(path string) (*scarp.Scene, error) {
	if keys := l.given.under("material.cube_map", "material.function"); keys != nil {
		return nil, settingErrorf("%s displaces meshes, not terrain", keys[0])
	}
	if l.mapping() == material.MappingUV {
		return nil, settingErrorf("material.mapping: terrain has no UVs; use auto or triplanar")
	}
	l.noteIdle("on terrain", "mesh.", "material.uv.", "material.cull", "material.front_face", "tessellation.smoothing")
	scene, err := l.bareTerrainScene(path)
	if err != nil {
		return nil, err
	}
	outfit, err := l.outfit()
	if err != nil {
		return nil, err
	}
	t := scene.Terrain
	if outfit.source != nil {
		t.Layers = []terrain.Layer{{Material: material.New(outfit.source)}}
	} else {
		t.Layers = t.NaturalLayers()
	}
	for i := range t.Layers {
		outfit.putOn(&t.Layers[i].Material)
		l.given.applyTo("material", &t.Layers[i].Material)
	}
	return scene, nil
}

func (l *loader) bareTerrainScene(path string) (*scarp.Scene, error) {
	if path != "" {
		t, err := l.terrain(path)
		if err != nil {
			return nil, err
		}
		return scarp.NewScene(t)
	}
	scene := scarp.Landscape()
	l.given.applyTo("terrain", scene.Terrain)
	if l.given.has("terrain.cell_size", "terrain.height_scale", "terrain.height_offset") {
		return scarp.NewScene(scene.Terrain) // its own camera would be in the wrong place
	}
	return scene, nil
}
