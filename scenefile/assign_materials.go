package scenefile

import (
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Default material scales for a model, as fractions of its longest side. They were chosen by eye.
const (
	tileShare       = 1.0
	reliefShare     = 0.036
	wavelengthShare = 1.0 / 32
)

// assignMaterials applies the material settings to the materials of a model's objects. If replace is set or a texture set is given,
// one new material replaces the model's own. It returns each object's list of materials, and the key prefixes
// of the settings that have no effect on this model, by the reason for that.
func (l *loader) assignMaterials(objects []*scarp.Object, model *mesh.Model, f modelFit, replace bool) (lists []*[]material.Material, noEffect map[string][]string, err error) {
	projected, err := l.checkMapping(f.source, model)
	if err != nil {
		return nil, nil, err
	}
	sources, err := l.loadMaterialSources()
	if err != nil {
		return nil, nil, err
	}
	replace = replace || sources.source != nil
	if !replace {
		l.noteLosses(model.Materials)
	}
	fitted, flat := l.fittedMaterial(sources, f), true
	done := map[*material.Material]*[]material.Material{} // objects share their lists
	for _, object := range objects {
		var first *material.Material
		list := []material.Material{fitted}
		if !replace && len(object.Materials) > 0 {
			first, list = &object.Materials[0], object.Materials
		}
		if done[first] == nil {
			for i := range list {
				l.applySources(&list[i], sources, fitted)
				flat = flat && list[i].Function == nil && list[i].Top == nil && !hasHeights(list[i].Textures)
			}
			done[first] = &list
		}
		lists = append(lists, done[first])
	}

	noEffect = map[string][]string{}
	if flat {
		noEffect["without a height map; see material.source"] = []string{"material.relief", "material.midlevel", "material.height_channel"}
	}
	if projected == everywhere {
		noEffect["where textures are projected"] = []string{"material.uv."}
	} else if projected == nowhere && sources.function == nil && !fitted.Mapping.Projected() {
		noEffect["where textures lie by UVs; see material.mapping"] = []string{"material.tile_size", "material.triplanar.", "material.top"}
	}
	return lists, noEffect, nil
}

func hasHeights(set *material.Set) bool {
	return set != nil && (set.Height != nil || set.HeightCube[0] != nil)
}

// coverage is how much of a model something applies to.
type coverage int

const (
	nowhere coverage = iota
	inParts
	everywhere
)

// checkMapping checks material.mapping against the model's UVs, and returns how much of the model is mapped by projection.
func (l *loader) checkMapping(input string, model *mesh.Model) (projected coverage, err error) {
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

// fittedMaterial returns a new material of the sources, with defaults that suit a model's size.
func (l *loader) fittedMaterial(sources *materialSources, f modelFit) material.Material {
	share := func(of, lowest, highest float64) float64 { return min(max(twoDigits(of*f.size), lowest), highest) }
	m, depth := sources.material(), reliefShare
	if sources.builtin != nil {
		depth = m.Relief / m.TileSize
	}
	m.Variation = 0 // variation hides repeats across a landscape, and a model has few
	m.TileSize, m.Relief = share(tileShare, 0.001, 1e6), share(depth, 0, 1e4)
	if f.repeats != [2]float64{} && sources.source != nil {
		m.UV.Scale = f.repeats
	}
	if f.stretched {
		m.Mapping = material.MappingTriplanar
	}
	if m.Alpha.Mode != material.AlphaOpaque {
		m.Cull = material.CullNone // the far side shows through
	}
	if sources.function != nil && !l.given.has("material.tile_size") {
		m.TileSize = share(wavelengthShare, 0.001, 1e6)
		l.notef("taking the shortest wavelength in %s to be material.tile_size=%g", sources.function.Path, m.TileSize)
	}
	return m
}

// applySources applies the loaded files and then the given settings to a material.
// If the files bring a displacement function or a cube map, its scale comes from the fitted material.
func (l *loader) applySources(m *material.Material, sources *materialSources, fitted material.Material) {
	sources.applyTo(m)
	if sources.function != nil || sources.cube[0] != nil {
		m.TileSize, m.Relief, m.Midlevel = fitted.TileSize, fitted.Relief, fitted.Midlevel
	}
	l.given.applyTo("material", m)
}
