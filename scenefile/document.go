package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/settings"
)

// Document describes a scene by keys and values, as a scene file does, and holds none of its images or meshes.
// It is not safe for concurrent use.
type Document struct {
	path    string // of the scene file, if it came from one
	schema  *schema
	members []entry // of the collections, with no value
	entries []entry
}

// entry is a checked setting. A path in it is ready to open.
type entry struct {
	key, value string
	line       int  // in the scene file, or 0
	absolute   bool // it is a path that was given as an absolute one
}

// Open describes any input that [Load] takes, with settings of the form key=value on top.
// It reads no file but a scene file.
func Open(input string, sets []string) (*Document, error) {
	d := &Document{schema: newSchema()}
	var err error
	kind := KindOf(input)
	switch kind {
	case SceneFile:
		err = d.readFile(input)
	case TextureSet:
		err = errors.Join(d.Set("objects.0.source", shapePrefix+"sphere"), d.Set("material.source", input))
	case Model:
		err = d.Set("objects.0.source", input)
	default:
		err = d.Set("terrain.source", cmp.Or(input, landscape))
	}
	if err != nil {
		return nil, err
	}
	declared := len(d.members)
	if err := d.setAll(sets); err != nil {
		return nil, err
	}
	if kind == TextureSet && slices.ContainsFunc(sets, func(text string) bool { return strings.HasPrefix(text, "material.source=") }) {
		return nil, settingErrorf("material.source: the input %s is itself the texture set", input)
	}
	if err := cmp.Or(d.check(), d.checkNewNames(declared)); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Document) setAll(sets []string) error {
	for _, text := range sets {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return settingErrorf("%q is not of the form key=value", text)
		}
		if err := d.Set(strings.TrimSpace(key), value); err != nil {
			return err
		}
	}
	return nil
}

// Set changes a setting as --set does, and changes nothing if it is refused. A path is relative to the working folder.
//
// A material.* key overrides that of every material, and camera.name overrides what its camera has saved.
// Members of collections have keys such as materials.NAME.color, cameras.NAME.eye, lights.0.kind,
// terrain.layers.0.slope and objects.0.position, or objects.NAME.position. A new name, or the next index, adds one.
func (d *Document) Set(key, value string) error {
	c, member, rest := d.schema.split(key)
	var err error
	if c != nil && c.isList && rest != "" {
		member, err = d.indexOf(c, member)
		key = c.key + "." + member + "." + rest
	}
	setting, errFind := d.schema.find(key)
	if err = cmp.Or(err, errFind); err == nil {
		err = setting.Set(value)
	}
	if err == nil && c != nil {
		err = d.addMember(c, member, 0)
	}
	if err != nil {
		return SettingError{err}
	}
	overridden := d.overriddenBy(setting.Key, value)
	d.entries = slices.DeleteFunc(d.entries, func(e entry) bool { return overridden[e.key] })
	d.entries = append(d.entries, entry{key: setting.Key, value: value, absolute: setting.File && filepath.IsAbs(value)})
	return nil
}

// overriddenBy returns the keys that would otherwise win over a new setting.
func (d *Document) overriddenBy(key, value string) map[string]bool {
	keys := map[string]bool{key: true}
	switch group, rest, _ := strings.Cut(key, "."); {
	case key == "camera.name":
		for _, pair := range d.part(camerasKey+"."+value, "camera.") {
			keys[pair[0]] = true
		}
	case group == "material":
		for _, m := range d.membersOf(materialsKey) {
			keys[m.key+"."+rest] = true
		}
		for _, m := range slices.Concat(d.membersOf(objectsKey), d.membersOf(layersKey)) {
			keys[m.key+"."+key] = true
		}
	case group == "mesh":
		for _, m := range d.membersOf(objectsKey) {
			keys[m.key+"."+rest] = true
		}
	}
	return keys
}

// indexOf returns the index of a list's member, which may be the next one to add.
func (d *Document) indexOf(c *collection, member string) (string, error) {
	members := d.membersOf(c.key)
	var names []string
	for i, m := range members {
		if name := d.value(m.key + ".name"); name == member && name != "" {
			return strconv.Itoa(i), nil
		} else if name != "" {
			names = append(names, name)
		}
	}
	index, err := strconv.Atoi(member)
	switch {
	case err != nil && names != nil:
		return "", fmt.Errorf("none of the %s is named %q; the nearest is %s", c.key, member, settings.Nearest(member, names))
	case err != nil || index < 0 || index > len(members):
		return "", fmt.Errorf("there is no %s.%s; the scene has %d, counted from 0", c.key, member, len(members))
	}
	return strconv.Itoa(index), nil
}

func (d *Document) addMember(c *collection, name string, line int) error {
	if name == "" || strings.ContainsAny(name, ".=") {
		return fmt.Errorf("%s: a name cannot be empty or hold a dot or an equals sign, as %q does", c.key, name)
	}
	if key := c.key + "." + name; !d.hasMember(key) {
		d.members = append(d.members, entry{key: key, line: line})
	}
	return nil
}

func (d *Document) hasMember(key string) bool {
	return slices.ContainsFunc(d.members, func(m entry) bool { return m.key == key })
}

func (d *Document) membersOf(collection string) []entry {
	return slices.DeleteFunc(slices.Clone(d.members), func(m entry) bool { return !strings.HasPrefix(m.key, collection+".") })
}

// Cameras returns the names of the saved cameras, in order.
func (d *Document) Cameras() []string { return d.namesOf(camerasKey) }

func (d *Document) namesOf(collection string) []string {
	names := []string{}
	for _, m := range d.membersOf(collection) {
		names = append(names, strings.TrimPrefix(m.key, collection+"."))
	}
	return names
}

func (d *Document) entry(key string) entry {
	if i := slices.IndexFunc(d.entries, func(e entry) bool { return e.key == key }); i >= 0 {
		return d.entries[i]
	}
	return entry{key: key}
}

func (d *Document) value(key string) string { return d.entry(key).value }

// part returns the settings under a key, with a new prefix in its place.
func (d *Document) part(key, prefix string) (list overrides) {
	key += "."
	for _, e := range d.entries {
		if rest, ok := strings.CutPrefix(e.key, key); ok {
			list = append(list, [2]string{prefix + rest, e.value})
		}
	}
	return list
}

// plain returns the settings that belong to no collection, over those of the chosen camera.
func (d *Document) plain() overrides {
	list := d.part(camerasKey+"."+d.value("camera.name"), "camera.")
	for _, e := range d.entries {
		if c, _, _ := d.schema.split(e.key); c == nil {
			list = append(list, [2]string{e.key, e.value})
		}
	}
	return list
}
