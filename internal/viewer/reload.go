package viewer

import (
	"maps"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// Files lists the files and folders whose change should be told to [Viewer.Reload].
func (v *Viewer) Files() []string {
	files := slices.Clone(v.missed)
	if b := v.shown; b != nil {
		files = append(append(files, b.Files...), b.origin.input)
	}
	files = slices.DeleteFunc(files, func(name string) bool {
		return isBuiltIn(name) || strings.Contains(name, "://")
	})
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// Reload reads files again that have changed, after any input that is being opened.
// Edits that have not been saved stay, on top of a scene file's new settings.
func (v *Viewer) Reload(paths []string) {
	v.changed = slices.Compact(slices.Sorted(slices.Values(append(v.changed, paths...))))
	switch v.overdue = v.opening != ""; {
	case v.overdue, len(v.changed) == 0:
	case v.want != nil:
		written := v.want.origin.written
		v.start(plan{input: v.changed[0], changed: slices.Clone(v.changed), quiet: true, make: func(from *step) (*step, error) {
			return from.reread(written)
		}})
	case v.last != nil:
		v.start(*v.last)
	}
}

// reread returns a step on top of its scene file as that is now. A camera that the viewer itself has written there is no news.
func (s *step) reread(written map[string]string) (*step, error) {
	if extension(s.origin.input) != ".toml" {
		return &step{s.origin, s.doc, s.base}, nil
	}
	base, err := scenefile.Open(s.origin.input, nil)
	if err != nil {
		return nil, err
	}
	if written != nil && maps.Equal(placing(base), written) {
		base = withPlacing(base, s.base)
	}
	return s.rebased(base), nil
}

// rebased returns a step's edits on top of a new version of its input. Where both changed a setting, the input wins.
func (s *step) rebased(base *scenefile.Document) *step {
	next := &step{s.origin, base.Clone(), base}
	before, after := valuesOf(s.base), valuesOf(base)
	for key, value := range s.doc.Given() {
		if value != before[key] && before[key] == after[key] && !lostMember(key, before, after) {
			_ = next.doc.Set(key, value) // one that the new version has no place for is left behind
		}
	}
	return next
}

// withPlacing returns a copy of a document that has its camera where another has.
func withPlacing(doc, other *scenefile.Document) *scenefile.Document {
	doc, values := doc.Clone(), valuesOf(other)
	for _, key := range placingKeys {
		if doc.Unset(key); values[key] != "" {
			_ = doc.Set(key, values[key]) // the other took it
		}
	}
	return doc
}

// lostMember reports whether a key is of an object or a light that a new version has dropped, or put another in place of.
func lostMember(key string, before, after map[string]string) bool {
	parts := strings.SplitN(key, ".", 3)
	if parts[0] != "objects" && parts[0] != "lights" {
		return false
	}
	member := parts[0] + "." + parts[1] + "."
	stays := slices.ContainsFunc(slices.Collect(maps.Keys(after)), func(k string) bool { return strings.HasPrefix(k, member) })
	return !stays || before[member+"source"] != after[member+"source"] || before[member+"name"] != after[member+"name"]
}
