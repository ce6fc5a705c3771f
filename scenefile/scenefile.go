// Package scenefile makes scenes as the command line does: from a TOML scene file or any other input, and settings
// given as text. [Load] does it in one step:
//
//	scene, notes, err := scenefile.Load("alps.tif", []string{"sun.elevation=12"})
//
// Whatever the input and the settings leave open is guessed, and the notes say how. Show them to the user.
//
// To change the settings or save them in between, [Open] a [Document], which holds only keys and values, and
// then call [Document.Scene]. An editor calls [Document.Build] instead, which reads no file twice.
//
// Inside, a Document checks each key against a schema, which comes from the struct tags of the scene's types.
// A loader then reads the files that the keys name, makes the terrain and objects, and applies the remaining keys to them.
//
// A scene file can name any path or URL that its user can read. A mesh file can name only what is in its own folder.
//
// The functions may be called concurrently. A Document belongs to one goroutine at a time; give another a [Document.Clone].
package scenefile

import (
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
	Elevation  Kind = iota // elevation data, or the built-in landscape
	Model                  // a mesh file, a shape or a built-in model
	TextureSet             // a folder, a zip file or a built-in material
	SceneFile              // a TOML file
)

// Names of the inputs that need no file.
const (
	shapePrefix   = "shape:"
	builtinPrefix = "builtin:"
	landscape     = builtinPrefix + "landscape"
)

// KindOf tells an input's kind from its name, and that of a folder or a zip file from what it holds.
func KindOf(input string) Kind {
	info, err := os.Stat(input)
	switch extension := strings.ToLower(filepath.Ext(input)); {
	case input == landscape, strings.Contains(input, "://"):
		return Elevation
	case builtinModel(input) != nil && builtins[input].full == nil: // builtin:grass is both
		return Model
	case strings.HasPrefix(input, builtinPrefix):
		return TextureSet
	case err == nil && info.IsDir(), extension == ".zip":
		if containsElevation(input) {
			return Elevation
		}
		return TextureSet
	case extension == ".toml":
		return SceneFile
	case strings.HasPrefix(input, shapePrefix), meshfile.Is(input):
		return Model
	}
	return Elevation
}

// Load makes a scene of an input and applies settings of the form key=value. The input is a scene file, elevation data,
// a mesh file, one of shape:plane, shape:sphere, shape:box and shape:torus, a built-in model such as builtin:conifer,
// or a texture-set folder or zip, which is shown on a sphere. The empty input is the built-in landscape.
//
// The notes say what had to be guessed, what was left out, and which settings have no effect.
func Load(input string, sets []string) (scene *scarp.Scene, notes []string, err error) {
	d, err := Open(input, sets)
	if err != nil {
		return nil, nil, err
	}
	return d.Scene()
}
