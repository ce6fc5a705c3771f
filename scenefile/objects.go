package scenefile

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Defaults for a model, as shares of its longest side.
const (
	tileShare       = 1.0
	reliefShare     = 0.036
	wavelengthShare = 1.0 / 32
)

func (l *loader) textureSetScene(path string) (*scarp.Scene, error) {
	if l.Source != "" {
		return nil, settingErrorf("material.source: the input %s is itself the texture set", path)
	}
	l.Source = path
	return l.modelScene(shapePrefix + "sphere")
}

func (l *loader) modelScene(input string) (*scarp.Scene, error) {
	model, err := l.model(input)
	if err != nil {
		return nil, err
	}
	projected, err := l.checkMapping(input, model)
	if err != nil {
		return nil, err
	}
	l.noteIdle("on a mesh", "terrain.")
	outfit, err := l.outfit()
	if err != nil {
		return nil, err
	}
	if outfit.source == nil {
		l.noteLosses(model.Materials)
	}
	lo, hi := model.Bounds()
	size := max(hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2])
	objects := scarp.ObjectsOf(model)
	if l.dress(objects, outfit, size, shapes[input].repeats) {
		l.noteIdle("without a height map; see material.source", "material.relief", "material.midlevel", "material.height_channel")
	}
	if !projected && outfit.function == nil {
		l.noteIdle("where textures lie by UVs; see material.mapping", "material.tile_size", "material.triplanar.", "material.top")
	}

	scene, err := scarp.NewScene(nil, objects...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", input, err)
	}
	return scene, nil
}

// checkMapping holds the mapping against the model's UVs, and reports whether any of it is projected.
func (l *loader) checkMapping(input string, model *mesh.Model) (projected bool, err error) {
	with := slices.ContainsFunc(model.Meshes, func(m *mesh.Mesh) bool { return m.HasUV })
	without := slices.ContainsFunc(model.Meshes, func(m *mesh.Mesh) bool { return !m.HasUV })
	switch mapping := l.mapping(); {
	case mapping == material.MappingUV && !with:
		return false, settingErrorf("material.mapping: %s has no UVs; use auto or triplanar", input)
	case mapping == material.MappingUV && without:
		l.notef("parts of %s have no UVs, and are mapped by projection", input)
	case mapping == material.MappingTriplanar || !with:
		l.noteIdle("where textures are projected", "material.uv.")
		return true, nil
	}
	return without, nil
}

// dress applies the material settings to every material of every object, over defaults that suit a model's
// size. It reports whether none of them has heights.
func (l *loader) dress(objects []*scarp.Object, outfit *outfit, size float64, repeats [2]float64) (flat bool) {
	share := func(of, least, most float64) float64 { return min(max(twoDigits(of*size), least), most) }
	worn := material.New(outfit.source)
	worn.Variation = 0 // it hides repeats across a landscape, and a model has few
	worn.TileSize, worn.Relief = share(tileShare, 0.001, 1e6), share(reliefShare, 0, 1e4)
	if repeats != [2]float64{} && outfit.source != nil {
		worn.UV.Scale = repeats
	}
	if outfit.function != nil && !l.given.has("material.tile_size") {
		worn.TileSize = share(wavelengthShare, 0.001, 1e6)
		l.notef("taking the shortest wavelength in %s to be material.tile_size=%g", l.Function, worn.TileSize)
	}

	flat = true
	replacement := []material.Material{worn}
	done := map[*material.Material]bool{} // objects share their lists
	for _, object := range objects {
		if outfit.source != nil || len(object.Materials) == 0 {
			object.Materials = replacement
		}
		if done[&object.Materials[0]] {
			continue
		}
		done[&object.Materials[0]] = true
		for i := range object.Materials {
			m := &object.Materials[i]
			outfit.putOn(m)
			if outfit.function != nil || outfit.cube[0] != nil {
				m.TileSize, m.Relief, m.Midlevel, flat = worn.TileSize, worn.Relief, worn.Midlevel, false
			}
			flat = flat && outfit.top == nil && (m.Textures == nil || m.Textures.Height == nil)
			l.given.applyTo("material", m)
		}
	}
	return flat
}
