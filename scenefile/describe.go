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

// Worn is a material of a scene. Where its key stands for several, it is the first.
type Worn struct {
	Key       string // that its settings are under: material, materials.NAME or objects.0.material
	Material  *material.Material
	UV        bool // what wears it has UVs
	OnTerrain bool
}

// wornBy adds the settings that made a material.
type wornBy struct {
	Worn
	given overrides
}

func (l *loader) noteWorn(key string, m *material.Material, withUV, onTerrain bool) {
	if !l.isWorn[key] {
		l.isWorn[key] = true
		l.worn = append(l.worn, wornBy{Worn{key, m, withUV, onTerrain}, l.given})
	}
}

// materialKey returns the key whose settings have the last word on the material of an object or a layer.
func (d *Document) materialKey(member entry, alone bool) string {
	own := d.part(member.key, "").without("material.name").has("material.")
	switch name := d.value(member.key + ".material.name"); {
	case name != "" && !own:
		return materialsKey + "." + name
	case alone && !own:
		return "material"
	}
	return member.key + ".material"
}

// describe lists the settings of a build's scene.
func (d *Document) describe(b *Build, worn []wornBy) {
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
	defaults, scene := newSchema(), b.Scene // the document's own schema holds whatever was last checked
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
	for _, w := range worn {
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
		add(key+".", ofMember(layersKey), d.part(key, ""), settings.Of("", &scene.Terrain.Layers[i])...)
	}
	for _, m := range d.membersOf(objectsKey) {
		add(m.key+".", ofMember(objectsKey), slices.Concat(d.part("mesh", ""), d.part(m.key, "")))
	}
	for i, m := range d.membersOf(lightsKey) {
		add(m.key+".", ofMember(lightsKey), nil, settings.Of("", &scene.Lights[i])...)
	}
}
