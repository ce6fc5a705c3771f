package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// SettingError is a setting that does not exist, or a value that it does not take.
// A mistake in a scene file is not one.
type SettingError struct{ error }

func (e SettingError) Error() string { return weburl.RedactText(e.error.Error()) }
func (e SettingError) Unwrap() error { return e.error }

func settingErrorf(format string, args ...any) error {
	return SettingError{fmt.Errorf(format, args...)}
}

// loadOptions holds the settings that control loading.
type loadOptions struct {
	Material materialFiles `key:"material" level:"advanced"`
	Terrain  string        `key:"terrain.source" file:"true" when:"$terrain" level:"advanced" help:"The elevation data, or builtin:landscape"`
	Camera   string        `key:"camera.name" when:"$saved_cameras" help:"The saved camera of a scene file to look through"`
	Unit     float64       `key:"mesh.unit" range:"0.000000001,1000000" unit:"m" when:"$mesh_file" help:"Length of one unit of a mesh"`
	Up       mesh.Axis     `key:"mesh.up" oneof:"y,z" when:"$mesh_file" help:"The axis that is up in a mesh's file"`
}

func defaultLoadOptions() loadOptions {
	return loadOptions{
		Material: materialFiles{HeightChannel: "auto", Convention: "auto"},
		Unit:     1, Up: mesh.YUp,
	}
}

// allSettings lists every setting, with its default where that does not depend on the input.
func allSettings() []settings.Setting {
	flat, _ := terrain.NewGrid(2, 2, make([]float32, 4))
	scene, _ := scarp.NewScene(terrain.New(flat, 1, 1))
	r := defaultLoadOptions()
	list := settings.Of("", &struct {
		Scene    scarp.Scene       `key:"."`
		Terrain  terrain.Terrain   `key:"terrain" when:"$terrain"`
		Material material.Material `key:"material" level:"advanced"`
	}{*scene, *scene.Terrain, material.New(nil)})
	for _, declared := range extensionSettings {
		list = append(list, declared()...)
	}
	return append(list, settings.Of("", &r)...)
}

// overrides are keys and values that have been checked, in order.
type overrides [][2]string

// under lists the given keys that start with any of some prefixes.
func (o overrides) under(prefixes ...string) (keys []string) {
	for _, pair := range o {
		if startsWithAny(pair[0], prefixes) && !slices.Contains(keys, pair[0]) {
			keys = append(keys, pair[0])
		}
	}
	return keys
}

func startsWithAny(key string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(key, p) })
}

func (o overrides) has(prefixes ...string) bool { return o.under(prefixes...) != nil }

// without returns the overrides whose keys start with none of some prefixes.
func (o overrides) without(prefixes ...string) overrides {
	return slices.DeleteFunc(slices.Clone(o), func(pair [2]string) bool { return startsWithAny(pair[0], prefixes) })
}

// applyTo sets those of the overrides that belong to a struct.
func (o overrides) applyTo(prefix string, target any) {
	list := settings.Of(prefix, target)
	for _, pair := range o {
		if s, ok := settings.Lookup(list, pair[0]); ok {
			_ = s.Set(pair[1])
		}
	}
}
