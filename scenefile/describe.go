package scenefile

import (
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
)

// Setting is a key's declaration and its value. It has the fields Key, Unit, Help, Choices, Min and Max; Bool, File
// and Whole, which tell its type; Value, as [Document.Set] takes it; and the Numbers in that.
type Setting = settings.Description

// Worn is a material that is assigned to a part of a scene. If its key covers several materials, it is the first of them.
type Worn struct {
	Key       string // the prefix of its settings: material, materials.NAME or objects.0.material
	Material  *material.Material
	UV        bool // the surface that it is assigned to has UVs
	OnTerrain bool
}

// assignment is an assigned material, with the settings that it was made from.
type assignment struct {
	Worn
	given overrides
}

// recordMaterial records the first material under each key, for [Build.Materials].
func (l *loader) recordMaterial(key string, m *material.Material, withUV, onTerrain bool) {
	if !l.isAssigned[key] {
		l.isAssigned[key] = true
		l.assigned = append(l.assigned, assignment{Worn{key, m, withUV, onTerrain}, l.given})
	}
}

// materialKey returns the most specific key prefix whose settings make the material of an object or a layer.
func (d *Document) materialKey(member entry, alone bool) string {
	own := d.settingsUnder(member.key, "").without("material.name").has("material.")
	switch name := d.value(member.key + ".material.name"); {
	case name != "" && !own:
		return materialsKey + "." + name
	case alone && !own:
		return "material"
	}
	return member.key + ".material"
}

// describe lists the settings of a build's scene.
func (d *Document) describe(b *Build, assigned []assignment) {
	// A value comes from the scene if that holds it, else from what was given, else from the declaration.
	add := func(prefix string, declared []settings.Setting, given overrides, live ...settings.Setting) {
		note := func(s settings.Setting) {
			b.Settings = append(b.Settings, s.Moved("", prefix).Describe())
		}
		last := func(s settings.Setting) settings.Setting {
			for _, pair := range given {
				if pair[0] == s.Key {
					s = s.With(pair[1])
				}
			}
			return s
		}
		for _, s := range declared {
			if s.IsTable() {
				for _, key := range slices.Sorted(slices.Values(given.under(strings.TrimSuffix(s.Key, "NAME")))) {
					s.Key = key
					note(last(s))
				}
			} else if held, ok := settings.Lookup(live, s.Key); ok {
				note(s.BoundTo(held))
			} else {
				note(last(s))
			}
		}
	}
	defaults, scene := newSchema(), b.Scene // the document's own schema holds scratch values, not defaults
	ofMember := func(collection string) []settings.Setting {
		c, _, _ := defaults.split(collection)
		return slices.DeleteFunc(slices.Clone(c.settings), func(s settings.Setting) bool {
			return strings.HasPrefix(s.Key, "material.") && s.Key != "material.name"
		})
	}

	live := settings.Of("", scene)
	if scene.Terrain != nil {
		live = append(live, settings.Of("terrain", scene.Terrain)...)
	}
	add("", slices.DeleteFunc(slices.Clone(defaults.plain), func(s settings.Setting) bool {
		return startsWithAny(s.Key, []string{"material.", "mesh."})
	}), d.plain(), live...)
	for _, w := range assigned {
		b.Materials = append(b.Materials, w.Worn)
		var given overrides
		for _, pair := range w.given {
			if rest, ok := strings.CutPrefix(pair[0], "material."); ok {
				given = append(given, [2]string{rest, pair[1]})
			}
		}
		add(w.Key+".", ofMember(materialsKey), given, settings.Of("", w.Material)...)
	}
	for i := 0; scene.Terrain != nil && i < len(d.membersOf(layersKey)); i++ {
		key := d.membersOf(layersKey)[i].key
		add(key+".", ofMember(layersKey), d.settingsUnder(key, ""), settings.Of("", &scene.Terrain.Layers[i])...)
	}
	for _, m := range d.membersOf(objectsKey) {
		add(m.key+".", ofMember(objectsKey), slices.Concat(d.settingsUnder("mesh", ""), d.settingsUnder(m.key, "")))
	}
	for i, m := range d.membersOf(scatterKey) {
		add(m.key+".", ofMember(scatterKey), slices.Concat(d.settingsUnder("mesh", ""), d.settingsUnder(m.key, "")), settings.Of("", scene.Scatter[i])...)
	}
	for i, m := range d.membersOf(lightsKey) {
		add(m.key+".", ofMember(lightsKey), nil, settings.Of("", &scene.Lights[i])...)
	}
}
