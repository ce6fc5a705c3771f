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
	cache map[any]any

	// layers, unless nil, are the scene file's, which replace the terrain's own.
	layers []terrain.Layer
}

func newLoader(sets []string) (*loader, error) {
	d := &Document{schema: newSchema()}
	err := d.setAll(sets)
	return loaderOf(d.plain()), err
}

func loaderOf(given overrides) *loader {
	l := &loader{cache: map[any]any{}}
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

// cached makes a thing once in a load, so that the parts that name one file share it, also on the GPU.
// Keys for different things must be of different types.
func cached[T any](l *loader, key any, create func() (T, error)) (T, error) {
	if value, ok := l.cache[key]; ok {
		return value.(T), nil
	}
	value, err := create()
	if err == nil {
		l.cache[key] = value
	}
	return value, err
}

func (l *loader) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

// noteIdle notes that those of some settings that were given do nothing.
func (l *loader) noteIdle(why string, prefixes ...string) {
	for _, key := range l.given.under(prefixes...) {
		l.notef("%s has no effect %s", key, why)
	}
}
