package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/settings"
)

// errorAt attributes an error to a line of the scene file, or for line 0 to the settings given on top.
func (d *Document) errorAt(line int, err error) error {
	err = weburl.RedactError(err)
	if line == 0 {
		return SettingError{err}
	}
	return fmt.Errorf("%s:%d: %w", d.path, line, err)
}

func (d *Document) errorf(at entry, format string, args ...any) error {
	return d.errorAt(at.line, fmt.Errorf("%s: %s", at.key, fmt.Sprintf(format, args...)))
}

// referencedCollection returns the collection whose member a setting names, or "".
func (d *Document) referencedCollection(e entry) string {
	switch c, _, rest := d.schema.split(e.key); {
	case e.value == "":
	case e.key == "camera.name":
		return camerasKey
	case c != nil && (rest == "material.name" || strings.HasPrefix(rest, "materials.")):
		return materialsKey
	}
	return ""
}

func unknownName(collection, name string, names []string) string {
	noun := strings.TrimSuffix(collection, "s")
	if len(names) == 0 {
		return fmt.Sprintf("there is no %s %q; a scene file names one with [%s.%s]", noun, name, collection, name)
	}
	return fmt.Sprintf("there is no %s %q; the nearest is %s", noun, name, settings.Nearest(name, names))
}

// urlKeys are the settings whose files may be on a server.
var urlKeys = []string{"terrain.source", "terrain.drape.source", "terrain.splat.source", "terrain.splat.second"}

// check finds the mistakes that validating each setting by itself cannot.
func (d *Document) check() error {
	for _, e := range d.entries {
		if collection := d.referencedCollection(e); collection != "" && !d.isMember[collection+"."+e.value] {
			return d.errorf(e, "%s", unknownName(collection, e.value, d.namesOf(collection)))
		}
		if weburl.Is(e.value) && !slices.Contains(urlKeys, e.key) {
			if setting, _ := d.schema.find(e.key); setting.File {
				return d.errorf(e, "%s: only elevation data, a drape and a splat map are read from a URL; download the file, and name that", weburl.Redact(e.value))
			}
		}
	}
	if scatters := d.membersOf(scatterKey); len(scatters) > maxScatters {
		return d.errorf(scatters[maxScatters], "the scene has %d scatters, and %d is the most", len(scatters), maxScatters)
	}
	return cmp.Or(d.checkModels(objectsKey), d.checkModels(scatterKey))
}

// checkModels checks the members of a list that each have a model.
func (d *Document) checkModels(collection string) error {
	names := map[string]bool{}
	for _, object := range d.membersOf(collection) {
		name, scale := d.entry(object.key+".name"), d.entry(object.key+".scale")
		p := defaultPlacement()
		d.settingsUnder(object.key, "").applyTo("", &p)
		switch {
		case p.Source == "":
			return d.errorf(object, "it has no source, which is a mesh file or a shape such as shape:box")
		case slices.Contains(p.Scale[:], 0):
			return d.errorf(scale, "0 leaves nothing to see")
		case strings.ContainsAny(p.Name, ".="):
			return d.errorf(name, "a name cannot hold a dot or an equals sign")
		case p.Name != "" && names[p.Name]:
			return d.errorf(name, "another %s is named %q", strings.TrimSuffix(collection, "s"), p.Name)
		}
		names[p.Name] = true
	}
	return nil
}

// checkNewNames reports a likely typo: a material or camera that nothing uses, and that was added after the scene file's own members.
func (d *Document) checkNewNames(declared int) error {
	old := Document{members: d.members[:declared]}
	for _, m := range d.members[declared:] {
		c, name, _ := d.schema.split(m.key)
		if !c.isList && !slices.ContainsFunc(d.entries, func(e entry) bool { return d.referencedCollection(e) == c.key && e.value == name }) {
			return d.errorf(m, "%s", unknownName(c.key, name, old.namesOf(c.key)))
		}
	}
	return nil
}

// locate adds a line of the scene file to an error from loading. It picks the setting whose key or file the error mentions,
// among those outside the collections and those of the given members. Failing that, it picks the first member.
func (d *Document) locate(err error, members ...entry) error {
	if d.path == "" || err == nil {
		return err
	}
	text, line, best := err.Error(), 0, 0
	if len(members) > 0 {
		line = members[0].line
	}
	for _, e := range d.entries {
		c, _, rest := d.schema.split(e.key)
		if c != nil && strings.HasPrefix(text, e.key+":") {
			line, best = e.line, len(text)
			break
		} else if c != nil && !slices.ContainsFunc(members, func(m entry) bool { return strings.HasPrefix(e.key, m.key+".") }) {
			continue
		}
		if startsWithAny(text, []string{rest + ":", "material." + rest + ":"}) {
			line, best = e.line, len(text)
		} else if setting, _ := d.schema.find(e.key); setting.File && len(e.value) > best && strings.Contains(text, weburl.Redact(e.value)) {
			line, best = e.line, len(e.value)
		}
	}
	if best > 0 && line == 0 { // the setting was given on top of the file
		return err
	}
	if setting := new(SettingError); errors.As(err, setting) {
		err = errors.New(text)
	}
	if line == 0 {
		return fmt.Errorf("%s: %w", d.path, err)
	}
	return d.errorAt(line, err)
}
