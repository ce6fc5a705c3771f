package scenefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/settings"
)

// errorAt places a mistake in the scene file, or with no line among the settings given on top.
func (d *Document) errorAt(line int, err error) error {
	if err = weburl.RedactError(err); line == 0 {
		return SettingError{err}
	}
	return fmt.Errorf("%s:%d: %w", d.path, line, err)
}

func (d *Document) errorf(at entry, format string, args ...any) error {
	return d.errorAt(at.line, fmt.Errorf("%s: %s", at.key, fmt.Sprintf(format, args...)))
}

// referent returns the collection whose member a setting names, or "".
func (d *Document) referent(e entry) string {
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

// check finds the mistakes that take more than one setting to make.
func (d *Document) check() error {
	for _, e := range d.entries {
		if collection := d.referent(e); collection != "" && !d.isMember[collection+"."+e.value] {
			return d.errorf(e, "%s", unknownName(collection, e.value, d.namesOf(collection)))
		}
		if weburl.Is(e.value) && !slices.Contains(urlKeys, e.key) {
			if setting, _ := d.schema.find(e.key); setting.File {
				return d.errorf(e, "%s: only elevation data, a drape and a splat map are read from a URL; download the file, and name that", weburl.Redact(e.value))
			}
		}
	}
	names := map[string]bool{}
	for _, object := range d.membersOf(objectsKey) {
		name, scale := d.entry(object.key+".name"), d.entry(object.key+".scale")
		p := placement{Scale: [3]float64{1, 1, 1}}
		d.part(object.key, "").applyTo("", &p)
		switch {
		case p.Source == "":
			return d.errorf(object, "it has no source, which is a mesh file or a shape such as shape:box")
		case slices.Contains(p.Scale[:], 0):
			return d.errorf(scale, "0 leaves nothing to see")
		case strings.ContainsAny(p.Name, ".="):
			return d.errorf(name, "a name cannot hold a dot or an equals sign")
		case p.Name != "" && names[p.Name]:
			return d.errorf(name, "another object is named %q", p.Name)
		}
		names[p.Name] = true
	}
	return nil
}

// checkNewNames takes a material or camera that was added after the first few members, and that nothing uses, for a slip.
func (d *Document) checkNewNames(declared int) error {
	old := Document{members: d.members[:declared]}
	for _, m := range d.members[declared:] {
		c, name, _ := d.schema.split(m.key)
		if !c.isList && !slices.ContainsFunc(d.entries, func(e entry) bool { return d.referent(e) == c.key && e.value == name }) {
			return d.errorf(m, "%s", unknownName(c.key, name, old.namesOf(c.key)))
		}
	}
	return nil
}

// locate says where in the scene file a failure to load comes from: at the plain setting, or that of some
// members, whose key or file it mentions, and else at the first of those members.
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
		if c != nil && !slices.ContainsFunc(members, func(m entry) bool { return strings.HasPrefix(e.key, m.key+".") }) {
			continue
		}
		if startsWithAny(text, []string{rest + ":", "material." + rest + ":"}) {
			line, best = e.line, len(text)
		} else if setting, _ := d.schema.find(e.key); setting.File && len(e.value) > best && strings.Contains(text, weburl.Redact(e.value)) {
			line, best = e.line, len(e.value)
		}
	}
	if best > 0 && line == 0 { // it was given on top of the file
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
