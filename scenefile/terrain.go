package scenefile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// LoadElevation is the part of [Load] that reads an elevation file and gives it a scale.
func LoadElevation(path string, sets []string) (*elevation.Data, error) {
	l, err := newLoader(sets)
	if err != nil {
		return nil, err
	}
	return l.elevation(path)
}

func (l *loader) elevation(path string) (*elevation.Data, error) {
	var given terrain.Terrain
	l.given.applyTo("terrain", &given)
	values := terrainSettings.of(l)
	options := elevation.Options{CellSize: given.CellSize, HeightScale: given.HeightScale, Encoding: values.Encoding, Raw: values.Raw}
	for _, word := range strings.FieldsFunc(values.Nodata, func(r rune) bool { return r == ',' || r == ' ' }) {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return nil, settingErrorf("terrain.nodata: %q is not a number", word)
		}
		if !math.IsNaN(value) {
			options.Nodata = append(options.Nodata, float32(value))
		}
	}
	data, err := l.openElevation(path, options)
	if err == nil {
		l.given.applyTo("terrain", data.Terrain)
	}
	return data, err
}

func (l *loader) terrainScene(path string) (*scarp.Scene, error) {
	if keys := l.given.under("material.cube_map", "material.function"); keys != nil {
		return nil, settingErrorf("%s displaces meshes, not terrain", keys[0])
	}
	if l.mapping() == material.MappingUV {
		return nil, settingErrorf("material.mapping: terrain has no UVs; use auto or triplanar")
	}
	l.noteNoEffect("on terrain", l.given.under("mesh.", "material.uv.", "material.cull", "material.front_face", "tessellation.smoothing"))
	sources, err := l.loadMaterialSources()
	if err != nil {
		return nil, err
	}
	scene, realHeights, err := l.bareTerrainScene(path)
	if err != nil {
		return nil, err
	}
	t := scene.Terrain
	t.Draft = l.Draft
	switch {
	case l.layers != nil:
		t.Layers = l.layers
	case sources.source != nil:
		t.Layers = []terrain.Layer{{Material: sources.material()}}
	}
	if l.given.has("terrain.water.level") && !l.given.has("terrain.water.shown") {
		t.Overlay.Water.Shown = true
	}
	l.applyStyle(t, realHeights)
	for i := 0; l.layers == nil && i < len(t.Layers); i++ {
		sources.applyTo(&t.Layers[i].Material)
		l.given.applyTo("material", &t.Layers[i].Material)
	}
	if terrainSettings.of(l).View == "map" {
		scene.Camera, scene.Sky.Visibility = MapCamera(t, 0), 1e12
		scene.Sun.Azimuth, scene.Sun.Elevation = 315, 45 // the cartographic convention: lit from the south, ridges look like valleys
	}
	return scene, l.loadOverlay(t)
}

// bareTerrainScene makes a scene of a terrain alone. It also reports whether the file gave true heights, so that no scale was guessed.
func (l *loader) bareTerrainScene(path string) (scene *scarp.Scene, realHeights bool, err error) {
	if path != "" {
		data, err := l.elevation(path)
		if err != nil {
			return nil, false, err
		}
		l.notes = append(l.notes, data.Notes...)
		scene, err = scarp.NewScene(data.Terrain)
		if err != nil {
			return nil, false, fmt.Errorf("%s: %w", weburl.Redact(path), err)
		}
		return scene, data.Surveyed, nil
	}
	l.noteNoEffect("on the built-in landscape", l.givenRequiring("$elevation_file"))
	rescaled := l.given.has("terrain.cell_size", "terrain.height_scale", "terrain.height_offset", "terrain.exaggeration")
	scene, err = l.landscape(!rescaled && terrainSettings.of(l).View != "map")
	if err != nil {
		return nil, false, err
	}
	l.given.applyTo("terrain", scene.Terrain)
	if rescaled {
		scene, err = scarp.NewScene(scene.Terrain) // its own camera would be in the wrong place
	}
	return scene, false, err
}

// MapCamera returns the camera of camera.view=map, for a picture whose width is aspect times its height.
// A scene is loaded before that is known, and has the camera of aspect 0, which fits the terrain from north to south.
func MapCamera(t *terrain.Terrain, aspect float64) scarp.Camera {
	width, depth := t.Extent()
	low, high := t.Altitudes()
	span := depth
	if aspect > 0 {
		span = max(depth, width/aspect)
	}
	return scarp.Camera{Eye: scarp.Vec3{Y: high + max(width, depth)}, Target: scarp.Vec3{Y: low}, FOV: 40, Orthographic: true, Span: span}
}
