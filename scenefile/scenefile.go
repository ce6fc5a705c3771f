// Package scenefile makes scenes from input files and from settings given as text, as the command line does.
package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/heightpng"
)

// SettingError is a setting that does not exist, or a value that it does not take.
type SettingError struct{ error }

func (e SettingError) Unwrap() error { return e.error }

// reading holds the settings that steer loading, and those that have one possible value.
type reading struct {
	Source    string `key:"material.source" help:"A texture-set folder or zip that replaces the terrain's natural layers"`
	Top       string `key:"material.top" help:"A second set, for where the surface faces up"`
	Mapping   string `key:"material.mapping" oneof:"auto,triplanar" help:"How textures lie on the surface; on terrain the two are the same"`
	Encoding  string `key:"terrain.encoding" oneof:"auto,gray" help:"How an image holds heights"`
	Occlusion string `key:"culling.occlusion" oneof:"false" help:"Hidden patches are left to the depth test"`
	Path      string `key:"render.path" oneof:"deferred" help:"Each pixel is shaded once, after all geometry"`
}

func defaultReading() reading {
	return reading{Mapping: "auto", Encoding: "auto", Occlusion: "false", Path: "deferred"}
}

// all lists every setting, with its default where that does not depend on the input.
func all() []settings.Setting {
	flat, _ := terrain.NewGrid(2, 2, make([]float32, 4))
	t := terrain.New(flat, 1, 1)
	scene, _ := scarp.NewScene(t)
	m, r := material.New(nil), defaultReading()
	return slices.Concat(settings.Of("", scene), settings.Of("terrain", t), settings.Of("material", &m), settings.Of("", &r))
}

// overrides are settings given as text, in order.
type overrides [][2]string

// parse checks every key and value before any file is read.
func parse(texts []string) (list overrides, err error) {
	known := all()
	for _, text := range texts {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, SettingError{fmt.Errorf("%q is not of the form key=value", text)}
		}
		setting, err := settings.Find(known, strings.TrimSpace(key))
		if err == nil {
			err = setting.Set(value)
		}
		if err != nil {
			return nil, SettingError{err}
		}
		list = append(list, [2]string{setting.Key, value})
	}
	return list, nil
}

func (o overrides) has(key string) bool {
	return slices.ContainsFunc(o, func(pair [2]string) bool { return pair[0] == key })
}

// applyTo sets those of the overrides that belong to a struct. They have been checked.
func (o overrides) applyTo(prefix string, target any) {
	list := settings.Of(prefix, target)
	for _, pair := range o {
		if setting, err := settings.Find(list, pair[0]); err == nil {
			_ = setting.Set(pair[1])
		}
	}
}

// Load makes a scene of an elevation file, or of the built-in landscape if input is empty, and applies
// settings of the form key=value. The notes say what had to be guessed.
func Load(input string, sets []string) (scene *scarp.Scene, notes []string, err error) {
	given, err := parse(sets)
	if err != nil {
		return nil, nil, err
	}
	if input == "" {
		scene, err = loadLandscape(given)
	} else {
		scene, notes, err = loadElevation(input, given)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := dress(scene.Terrain, given); err != nil {
		return nil, nil, err
	}
	given.applyTo("", scene)
	if err := scene.Validate(); err != nil {
		return nil, nil, SettingError{err}
	}
	return scene, notes, nil
}

func loadLandscape(given overrides) (*scarp.Scene, error) {
	scene := scarp.Landscape()
	given.applyTo("terrain", scene.Terrain)
	if given.has("terrain.cell_size") || given.has("terrain.height_scale") || given.has("terrain.height_offset") {
		return scarp.NewScene(scene.Terrain) // its own camera would be in the wrong place
	}
	return scene, nil
}

func loadElevation(path string, given overrides) (*scarp.Scene, []string, error) {
	t, notes, err := loadTerrain(path, given)
	if err != nil {
		return nil, nil, err
	}
	scene, err := scarp.NewScene(t)
	return scene, notes, err
}

// LoadTerrain is the part of [Load] that reads an elevation file and gives it a scale.
func LoadTerrain(path string, sets []string) (t *terrain.Terrain, notes []string, err error) {
	given, err := parse(sets)
	if err != nil {
		return nil, nil, err
	}
	return loadTerrain(path, given)
}

func loadTerrain(path string, given overrides) (*terrain.Terrain, []string, error) {
	grid, err := heightpng.Open(path)
	if err != nil {
		return nil, nil, err
	}
	t := terrain.New(grid, guessedCellSize, 1)
	given.applyTo("terrain", t)
	var notes []string
	if !given.has("terrain.cell_size") {
		notes = append(notes, fmt.Sprintf("%s has no cell size; using terrain.cell_size=%g", path, t.CellSize[0]))
	}
	if !given.has("terrain.height_scale") {
		t.HeightScale = guessHeightScale(t)
		notes = append(notes, fmt.Sprintf("%s has no unit of height; using terrain.height_scale=%g", path, t.HeightScale))
	}
	return t, notes, nil
}

// dress gives the terrain its layers, and applies the material settings to every one.
func dress(t *terrain.Terrain, given overrides) (err error) {
	r := defaultReading()
	given.applyTo("", &r)
	var source, top *material.Set
	if r.Top != "" {
		if top, err = material.Open(r.Top); err != nil {
			return err
		}
	}
	if r.Source == "" {
		t.Layers = t.NaturalLayers()
	} else {
		if source, err = material.Open(r.Source); err != nil {
			return err
		}
		t.Layers = []terrain.Layer{{Material: material.New(source)}}
	}
	for i := range t.Layers {
		t.Layers[i].Material.Top = top
		given.applyTo("material", &t.Layers[i].Material)
	}
	return nil
}
