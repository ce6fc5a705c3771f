package scenefile

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Document describes a scene by keys and values, as a scene file does, and holds none of its images or meshes.
// It is not safe for concurrent use.
type Document struct {
	path    string // of the scene file, if it came from one
	text    string // of that file, byte for byte
	schema  *schema
	members []entry // one for each member of a collection, such as objects.0; they have no value
	entries []entry // changed only by add and setEntries

	isMember map[string]bool    // by key
	owned    map[string][]entry // the entries, by their [schema.owner]
}

func newDocument() *Document { return &Document{schema: newSchema(), isMember: map[string]bool{}} }

// setEntries replaces the entries, and indexes them by owner.
func (d *Document) setEntries(entries []entry) {
	d.entries, d.owned = nil, nil
	for _, e := range entries {
		d.add(e)
	}
}

func (d *Document) add(e entry) {
	if d.owned == nil {
		d.owned = map[string][]entry{}
	}
	owner := d.schema.owner(e.key)
	d.entries, d.owned[owner] = append(d.entries, e), append(d.owned[owner], e)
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
	d := newDocument()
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

// Clone returns a copy that shares nothing with the document.
func (d *Document) Clone() *Document {
	clone := &Document{path: d.path, text: d.text, schema: newSchema(), members: slices.Clone(d.members), isMember: maps.Clone(d.isMember)}
	clone.setEntries(d.entries)
	return clone
}

// Given yields the key and the value of each setting that the document holds, in order.
func (d *Document) Given() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for _, e := range d.entries {
			if !yield(e.key, e.value) {
				return
			}
		}
	}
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
	owned := d.owned[d.schema.owner(key)]
	if i := slices.IndexFunc(owned, func(e entry) bool { return e.key == key }); i >= 0 {
		return owned[i]
	}
	return entry{key: key}
}

func (d *Document) value(key string) string { return d.entry(key).value }

// settingsUnder returns the settings whose keys are under a key, with that part replaced by a prefix.
func (d *Document) settingsUnder(key, prefix string) (list overrides) {
	for _, e := range d.owned[d.schema.owner(key)] {
		if rest, ok := strings.CutPrefix(e.key, key+"."); ok {
			list = append(list, [2]string{prefix + rest, e.value})
		}
	}
	return list
}

// plain returns the settings that belong to no collection, after those of the chosen saved camera, which they override.
func (d *Document) plain() overrides {
	list := d.settingsUnder(camerasKey+"."+d.value("camera.name"), "camera.")
	for _, e := range d.entries {
		if c, _, _ := d.schema.split(e.key); c == nil {
			list = append(list, [2]string{e.key, e.value})
		}
	}
	return list
}
