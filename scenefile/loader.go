package scenefile

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/terrain"
)

// loader is the state of one load.
type loader struct {
	declared []settings.Setting // the settings outside the collections
	given    overrides
	loadOptions
	notes []string
	files []string // that the scene depends on, whether they were read or came from the cache
	cache map[any]cacheEntry
	BuildOptions
	assigned   []assignment
	isAssigned map[string]bool // by key

	// layers, unless nil, are the scene file's, which replace the terrain's own.
	layers []terrain.Layer
}

func newLoader(sets []string) (*loader, error) {
	d := newDocument()
	err := d.setAll(sets)
	return loaderOf(d), err
}

func loaderOf(d *Document) *loader {
	l := &loader{declared: d.schema.plain, cache: map[any]cacheEntry{}, isAssigned: map[string]bool{}}
	l.withSettings(d.plain())
	return l
}

// withSettings changes the settings in force, as for one part of the scene, until restore is called.
func (l *loader) withSettings(given overrides) (restore func()) {
	oldGiven, oldReading := l.given, l.loadOptions
	l.given, l.loadOptions = given, defaultLoadOptions()
	given.applyTo("", &l.loadOptions)
	return func() { l.given, l.loadOptions = oldGiven, oldReading }
}

func (l *loader) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); len(l.notes) < maxNotes && !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

// noteNoEffect notes that each of some settings has no effect, and why.
func (l *loader) noteNoEffect(why string, keys []string) {
	for _, key := range keys {
		l.notef("%s has no effect %s", key, why)
	}
}

// givenRequiring lists the given keys whose `when` tag requires a term, such as "$sky_image" or "fog.density!=0".
func (l *loader) givenRequiring(term string) (keys []string) {
	for _, pair := range l.given {
		if s, ok := settings.Lookup(l.declared, pair[0]); ok && s.Requires(term) {
			keys = append(keys, pair[0])
		}
	}
	return keys
}
