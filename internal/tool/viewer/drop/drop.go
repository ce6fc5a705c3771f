// Package drop decides what files mean that the user drops on the viewer together.
//
// A scene, a model or elevation data replaces what is open. A texture set (a folder, a zip file or loose images) or a WGSL
// function is assigned to the scene's materials, and a panorama becomes its sky. A texture set that is dropped on the built-in
// landscape is shown on a sphere instead, and is carried over to the model that is dropped next.
package drop

import (
	"strings"

	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/scenefile"
)

// previewShape is what a texture set is shown on by itself.
const previewShape = "shape:sphere"

// Job returns the job that opens some dropped files, of which there must be at least one.
func Job(paths []string) document.Job {
	return document.Job{Name: paths[0], Changed: paths, Make: func(current *document.Step) (*document.Step, error) {
		return apply(current, paths)
	}}
}

// Replaces reports whether dropping some files would replace the current step's scene, and not add to it.
// A front end asks before such a drop if there is unsaved work.
func Replaces(current *document.Step, paths []string) bool {
	if len(paths) == 0 || current == nil {
		return false
	}
	d, err := classify(paths)
	return err == nil && (d.input != "" || d.replacesTextures && current.Source.Input == "")
}

// apply returns the step that follows from dropping files on a step, which may be nil.
func apply(from *document.Step, paths []string) (*document.Step, error) {
	d, err := classify(paths)
	switch {
	case err != nil:
		return nil, err
	case d.input != "":
		if from != nil && isTexturePreview(from.Source) && !d.replacesTextures && scenefile.KindOf(d.input) == scenefile.Model {
			for key, value := range from.Doc.Given() {
				if strings.HasPrefix(key, "material.") && namesTextures(key) {
					d.sets = append(d.sets, [2]string{key, value})
				}
			}
		}
		from, err = document.OpenStep(&document.Source{Input: d.input, Name: document.NameOf(d.input)}, nil)
	case from == nil, d.replacesTextures && from.Source.Input == "":
		from, err = document.OpenStep(&document.Source{Input: previewShape, Name: document.NameOf(paths[0])}, nil)
	}
	if err != nil {
		return nil, err
	}
	next := from.Clone()
	if d.replacesTextures {
		for key := range from.Doc.Given() {
			if namesTextures(key) {
				next.Doc.Unset(key)
			}
		}
	}
	for _, set := range d.sets {
		if err := next.Doc.Set(set[0], set[1]); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// isTexturePreview reports whether a source exists only to show a texture set.
func isTexturePreview(source *document.Source) bool {
	return source.Example.Name == "" && (source.Input == previewShape || scenefile.KindOf(source.Input) == scenefile.TextureSet)
}

func namesTextures(key string) bool {
	return strings.Contains(key, ".maps.") && !strings.HasPrefix(key, "scatter.") || key == "material.source"
}
