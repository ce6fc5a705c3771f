// Package scenefile makes scenes from input files and from settings given as text, as the command line does.
package scenefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// Kind is what an input holds.
type Kind int

// Kinds of input.
const (
	Elevation  Kind = iota // an elevation file, or the built-in landscape
	Model                  // a mesh file or a shape
	TextureSet             // a folder or a zip file
)

// KindOf tells an input's kind from its name, and from whether it is a folder.
func KindOf(input string) Kind {
	info, err := os.Stat(input)
	switch {
	case strings.Contains(input, "://"):
		return Elevation
	case err == nil && info.IsDir(), strings.EqualFold(filepath.Ext(input), ".zip"):
		if holdsElevation(input) {
			return Elevation
		}
		return TextureSet
	case strings.HasPrefix(input, shapePrefix), meshfile.Is(input):
		return Model
	}
	return Elevation
}

// Load makes a scene of an input and applies settings of the form key=value. The input is an elevation file,
// a mesh file, a texture-set folder or zip, which is shown on a sphere, or one of shape:plane, shape:sphere,
// shape:box and shape:torus. The empty input is the built-in landscape.
//
// The notes say what had to be guessed, what was left out, and which settings have no effect.
func Load(input string, sets []string) (scene *scarp.Scene, notes []string, err error) {
	l, err := newLoader(sets)
	if err != nil {
		return nil, nil, err
	}
	switch KindOf(input) {
	case TextureSet:
		scene, err = l.textureSetScene(input)
	case Model:
		scene, err = l.modelScene(input)
	default:
		scene, err = l.terrainScene(input)
	}
	if err != nil {
		return nil, nil, err
	}
	l.given.applyTo("", scene)
	for _, step := range extensionSteps {
		if err := step(l, scene); err != nil {
			return nil, nil, err
		}
	}
	if err := scene.Validate(); err != nil {
		return nil, nil, SettingError{err}
	}
	return scene, l.notes, nil
}

// loader is the state of one load.
type loader struct {
	given overrides
	reading
	notes []string
}

func newLoader(sets []string) (*loader, error) {
	given, err := parse(sets)
	l := &loader{given: given, reading: defaultReading()}
	given.applyTo("", &l.reading)
	return l, err
}

func (l *loader) notef(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

// noteIdle notes that those of some settings that were given do nothing.
func (l *loader) noteIdle(why string, prefixes ...string) {
	for _, key := range l.given.under(prefixes...) {
		l.notef("%s has no effect %s", key, why)
	}
}
