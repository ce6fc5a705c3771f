package scenefile

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/terrain"
)

// loader is the state of one load.
type loader struct {
	given overrides
	reading
	notes []string
	files []string // that it has read, or would have but for the cache
	cache map[any]kept
	BuildOptions
	worn   []wornBy
	isWorn map[string]bool // by key

	// layers, unless nil, are the scene file's, which replace the terrain's own.
	layers []terrain.Layer
}

func newLoader(sets []string) (*loader, error) {
	d := newDocument()
	err := d.setAll(sets)
	return loaderOf(d.plain()), err
}

func loaderOf(given overrides) *loader {
	l := &loader{cache: map[any]kept{}, isWorn: map[string]bool{}}
	l.use(given)
	return l
}

// use changes the settings in force, as for one part of the scene, until restore is called.
func (l *loader) use(given overrides) (restore func()) {
	oldGiven, oldReading := l.given, l.reading
	l.given, l.reading = given, defaultReading()
	given.applyTo("", &l.reading)
	return func() { l.given, l.reading = oldGiven, oldReading }
}

func (l *loader) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); len(l.notes) < maxNotes && !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

// noteIdle notes that those of some settings that were given do nothing.
func (l *loader) noteIdle(why string, prefixes ...string) {
	for _, key := range l.given.under(prefixes...) {
		l.notef("%s has no effect %s", key, why)
	}
}
