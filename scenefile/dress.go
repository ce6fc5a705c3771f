package scenefile

import (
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

// dress applies the material settings to the materials of a model's objects, which are replaced by one if
// that is asked for or a source is given. It returns each object's list, and by reason the settings that do nothing.
func (l *loader) dress(objects []*scarp.Object, model *mesh.Model, f fit, replace bool) (lists []*[]material.Material, idle map[string][]string, err error) {
	projected, err := l.checkMapping(f.source, model)
	if err != nil {
		return nil, nil, err
	}
	outfit, err := l.outfit()
	if err != nil {
		return nil, nil, err
	}
	if replace = replace || outfit.source != nil; !replace {
		l.noteLosses(model.Materials)
	}
	worn, flat := l.fitted(outfit, f), true
	done := map[*material.Material]*[]material.Material{} // objects share their lists
	for _, object := range objects {
		var first *material.Material
		list := []material.Material{worn}
		if !replace && len(object.Materials) > 0 {
			first, list = &object.Materials[0], object.Materials
		}
		if done[first] == nil {
			for i := range list {
				l.finish(&list[i], outfit, worn)
				flat = flat && list[i].Function == nil && list[i].Top == nil && !hasHeights(list[i].Textures)
			}
			done[first] = &list
		}
		lists = append(lists, done[first])
	}

	idle = map[string][]string{}
	if flat {
		idle["without a height map; see material.source"] = []string{"material.relief", "material.midlevel", "material.height_channel"}
	}
	if projected == everywhere {
		idle["where textures are projected"] = []string{"material.uv."}
	} else if projected == nowhere && outfit.function == nil && !worn.Mapping.Projected() {
		idle["where textures lie by UVs; see material.mapping"] = []string{"material.tile_size", "material.triplanar.", "material.top"}
	}
	return lists, idle, nil
}

func hasHeights(set *material.Set) bool {
	return set != nil && (set.Height != nil || set.HeightCube[0] != nil)
}

// extent is how much of a model something applies to.
type extent int

const (
	nowhere extent = iota
	inParts
	everywhere
)

// checkMapping holds the mapping against the model's UVs.
func (l *loader) checkMapping(input string, model *mesh.Model) (projected extent, err error) {
	with := slices.ContainsFunc(model.Meshes, func(m *mesh.Mesh) bool { return m.HasUV })
	without := slices.ContainsFunc(model.Meshes, func(m *mesh.Mesh) bool { return !m.HasUV })
	switch mapping := l.mapping(); {
	case mapping == material.MappingUV && !with:
		return nowhere, settingErrorf("material.mapping: %s has no UVs; use auto or triplanar", input)
	case mapping.Projected() || !with:
		return everywhere, nil
	case !without:
		return nowhere, nil
	case mapping == material.MappingUV:
		l.notef("parts of %s have no UVs, and are mapped by projection", input)
	}
	return inParts, nil
}

// fitted returns the outfit's material with defaults that suit a model.
func (l *loader) fitted(outfit *outfit, f fit) material.Material {
	share := func(of, least, most float64) float64 { return min(max(twoDigits(of*f.size), least), most) }
	m, depth := outfit.material(), reliefShare
	if outfit.builtin != nil {
		depth = m.Relief / m.TileSize
	}
	m.Variation = 0 // it hides repeats across a landscape, and a model has few
	m.TileSize, m.Relief = share(tileShare, 0.001, 1e6), share(depth, 0, 1e4)
	if f.repeats != [2]float64{} && outfit.source != nil {
		m.UV.Scale = f.repeats
	}
	if f.stretched {
		m.Mapping = material.MappingTriplanar
	}
	if m.Alpha.Mode != material.AlphaOpaque {
		m.Cull = material.CullNone // the far side shows through
	}
	if outfit.function != nil && !l.given.has("material.tile_size") {
		m.TileSize = share(wavelengthShare, 0.001, 1e6)
		l.notef("taking the shortest wavelength in %s to be material.tile_size=%g", outfit.function.Path, m.TileSize)
	}
	return m
}

// finish gives a material the outfit and the settings. New heights take their scale from a fitted material.
func (l *loader) finish(m *material.Material, outfit *outfit, fitted material.Material) {
	outfit.putOn(m)
	if outfit.function != nil || outfit.cube[0] != nil {
		m.TileSize, m.Relief, m.Midlevel = fitted.TileSize, fitted.Relief, fitted.Midlevel
	}
	l.given.applyTo("material", m)
}
