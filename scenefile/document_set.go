package scenefile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/settings"
)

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
// A material.* key overrides that of every material but a scatter's, and camera.name overrides what its camera has saved.
// Members of collections have keys such as materials.NAME.color, cameras.NAME.eye, lights.0.kind,
// terrain.layers.0.slope, scatter.0.density and objects.0.position, or objects.NAME.position. A new name, or the next index, adds one.
func (d *Document) Set(key, value string) error {
	c, member, rest := d.schema.split(key)
	var err error
	if c != nil && c.isList && rest != "" {
		member, err = d.indexOf(c, member)
		key = c.key + "." + member + "." + rest
	}
	setting, errFind := d.schema.find(key)
	err = cmp.Or(err, errFind)
	if err == nil {
		err = setting.Set(value)
	}
	if err == nil && c != nil {
		err = d.addMember(c, member, 0)
	}
	if err != nil {
		return SettingError{err}
	}
	overridden := d.overriddenBy(setting.Key, value)
	d.setEntries(slices.DeleteFunc(d.entries, func(e entry) bool { return overridden[e.key] }))
	d.add(entry{key: setting.Key, value: value, absolute: setting.File && filepath.IsAbs(value)})
	return nil
}

// Unset takes a setting away, which leaves it to its default. Its key is as [Document.Given] has it.
func (d *Document) Unset(key string) {
	d.setEntries(slices.DeleteFunc(d.entries, func(e entry) bool { return e.key == key }))
}

// overriddenBy returns the keys that would otherwise win over a new setting.
func (d *Document) overriddenBy(key, value string) map[string]bool {
	keys := map[string]bool{key: true}
	switch group, rest, _ := strings.Cut(key, "."); {
	case key == "camera.name":
		for _, pair := range d.settingsUnder(camerasKey+"."+value, "camera.") {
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
		for _, m := range slices.Concat(d.membersOf(objectsKey), d.membersOf(scatterKey)) {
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
	if key := c.key + "." + name; !d.isMember[key] {
		d.isMember[key] = true
		d.members = append(d.members, entry{key: key, line: line})
	}
	return nil
}
