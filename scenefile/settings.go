package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// SettingError is a setting that does not exist, or a value that it does not take.
type SettingError struct{ error }

func (e SettingError) Unwrap() error { return e.error }

func settingErrorf(format string, args ...any) error {
	return SettingError{fmt.Errorf(format, args...)}
}

// reading holds the settings that steer loading, and those that have one possible value.
type reading struct {
	Source        string    `key:"material.source" file:"true" help:"A texture-set folder or zip that replaces a terrain's natural layers or a mesh's materials"`
	Top           string    `key:"material.top" file:"true" help:"A second set, for where a projected surface faces up"`
	HeightChannel string    `key:"material.height_channel" oneof:"auto,red,green,blue,alpha" help:"The channel of the height map that holds heights; auto is green, or what a mesh's file says"`
	CubeMap       string    `key:"material.cube_map" file:"true" help:"A folder of images named px, nx, py, ny, pz and nz that replaces the height map on a mesh"`
	Function      string    `key:"material.function" file:"true" help:"A WGSL file that defines displacement(position, normal, uv), which replaces the height map on a mesh"`
	Unit          float64   `key:"mesh.unit" range:"0.000000001,1000000" unit:"m" help:"Length of one unit of a mesh"`
	Up            mesh.Axis `key:"mesh.up" oneof:"y,z" help:"The axis that is up in a mesh's file"`
	Occlusion     string    `key:"culling.occlusion" oneof:"false" help:"Hidden patches are left to the depth test"`
	Path          string    `key:"render.path" oneof:"deferred" help:"Each pixel is shaded once, after all geometry"`
}

func defaultReading() reading {
	return reading{HeightChannel: "auto", Unit: 1, Up: mesh.YUp, Occlusion: "false", Path: "deferred"}
}

// all lists every setting, with its default where that does not depend on the input.
func all() []settings.Setting {
	flat, _ := terrain.NewGrid(2, 2, make([]float32, 4))
	t := terrain.New(flat, 1, 1)
	scene, _ := scarp.NewScene(t)
	m, r := material.New(nil), defaultReading()
	list := slices.Concat(settings.Of("", scene), settings.Of("terrain", t), settings.Of("material", &m))
	for _, declared := range extensionSettings {
		list = append(list, declared()...)
	}
	for _, s := range settings.Of("", &r) {
		if !slices.ContainsFunc(list, func(other settings.Setting) bool { return other.Key == s.Key }) {
			list = append(list, s)
		}
	}
	return list
}

// overrides are settings given as text, in order.
type overrides [][2]string

// parse checks every key and value before any file is read.
func parse(texts []string) (list overrides, err error) {
	known := all()
	for _, text := range texts {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, settingErrorf("%q is not of the form key=value", text)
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

// under lists the given keys that start with any of some prefixes.
func (o overrides) under(prefixes ...string) (keys []string) {
	for _, pair := range o {
		if slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(pair[0], p) }) && !slices.Contains(keys, pair[0]) {
			keys = append(keys, pair[0])
		}
	}
	return keys
}

func (o overrides) has(prefixes ...string) bool { return o.under(prefixes...) != nil }

// applyTo sets those of the overrides that belong to a struct. They have been checked.
func (o overrides) applyTo(prefix string, target any) {
	list := settings.Of(prefix, target)
	for _, pair := range o {
		if i := slices.IndexFunc(list, func(s settings.Setting) bool { return s.Key == pair[0] }); i >= 0 {
			_ = list[i].Set(pair[1])
		}
	}
}
