package gpumaterial

import (
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/material"
)

// requirements is what some materials need of the texture arrays.
type requirements struct {
	layers     []layer
	layerSizes []image.Point // at which they lose nothing, within the device's limit
	layerIndex map[layer]int

	heightSets  []*material.Set // those that have heights
	heightSizes []image.Point
	heightIndex map[*material.Set]int

	terrainLayers, terrainHeights int // how many of the first of each list the terrain uses

	opacityRead    map[*material.Set]bool
	preciseHeights bool // heights keep 16 bits, for slopes or for exact parallax
	maxMipmaps     bool // for exact parallax
}

// requirementsOf checks the limits on the numbers of materials and maps. So many of the first materials are the terrain's.
func requirementsOf(materials []material.Material, onTerrain int) (*requirements, error) {
	if len(materials) > MaxMaterials {
		return nil, fmt.Errorf("the scene has %d materials, and %d is the most", len(materials), MaxMaterials)
	}
	r := &requirements{layerIndex: map[layer]int{}, heightIndex: map[*material.Set]int{}, opacityRead: map[*material.Set]bool{}}
	for i := range materials {
		if err := r.addMaterial(&materials[i]); err != nil {
			return nil, err
		}
		if i < onTerrain {
			r.terrainLayers, r.terrainHeights = len(r.layers), len(r.heightSets)
		}
	}
	if len(r.layers) > maxLayers {
		return nil, fmt.Errorf("the scene needs %d layers of textures, and %d is the most", len(r.layers), maxLayers)
	}
	if len(r.heightSets) > maxHeightMaps {
		return nil, fmt.Errorf("the scene has %d height maps, and %d is the most", len(r.heightSets), maxHeightMaps)
	}
	limited := func(size image.Point) image.Point {
		return image.Pt(min(size.X, gpu.MaxTextureSize), min(size.Y, gpu.MaxTextureSize))
	}
	for _, l := range r.layers {
		r.layerSizes = append(r.layerSizes, limited(l.size(r.opacityRead[l.set])))
	}
	for _, set := range r.heightSets {
		r.heightSizes = append(r.heightSizes, limited(losslessHeightSize(set)))
	}
	return r, nil
}

func (r *requirements) addMaterial(m *material.Material) error {
	for _, set := range sideAndTopSets(m) {
		if set == nil {
			continue
		}
		if main := (layer{set: set}); len(main.images(false)) > 0 {
			r.addLayer(main)
		}
		if readsOpacity(m, set) || set.Emission != nil || set.DetailMask != nil {
			r.addLayer(layer{set: set, group: extraMaps})
		}
		if hasDetailMaps(set) {
			r.addLayer(layer{set: set, group: detailMaps})
		}
		if _, known := r.heightIndex[set]; !known && hasHeights(set) {
			r.heightIndex[set], r.heightSets = len(r.heightSets), append(r.heightSets, set)
		}
		if readsOpacity(m, set) {
			r.opacityRead[set] = true
		}
		r.maxMipmaps = r.maxMipmaps || m.Parallax.Mode == material.ParallaxExact
		r.preciseHeights = r.preciseHeights || r.maxMipmaps || normalsFromHeights(m, set)
	}
	if m.Surface == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(m.Surface.Textures)) {
		texture := m.Surface.Textures[name]
		if texture.Image == nil || !reflect.TypeOf(texture.Image).Comparable() { // a layer is a map's key
			return fmt.Errorf("%s: texture %s needs a pointer to an image", m.Surface.File.Path, name)
		}
		r.addLayer(layer{texture: texture})
	}
	return nil
}

func (r *requirements) addLayer(l layer) {
	if _, known := r.layerIndex[l]; !known {
		r.layerIndex[l], r.layers = len(r.layers), append(r.layers, l)
	}
}

// include reports whether arrays that meet these requirements also meet some others.
func (r *requirements) include(other *requirements) bool {
	lacksLayer := func(l layer) bool {
		_, present := r.layerIndex[l]
		return !present || other.opacityRead[l.set] && !r.opacityRead[l.set]
	}
	lacksHeights := func(set *material.Set) bool {
		_, present := r.heightIndex[set]
		return !present
	}
	return (r.preciseHeights || !other.preciseHeights) && (r.maxMipmaps || !other.maxMipmaps) &&
		!slices.ContainsFunc(other.layers, lacksLayer) && !slices.ContainsFunc(other.heightSets, lacksHeights)
}
