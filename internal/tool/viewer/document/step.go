package document

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
)

// Source is one opening of an input. All the steps that were made from it by edits share it.
type Source struct {
	Input   string          // as the command line takes it; empty for the built-in landscape
	Name    string          // for the user, with no folder or extension
	Example gallery.Example // zero unless it was opened from the gallery

	saved    *scenefile.Document // as it was opened or last saved
	file     *sceneFile          // nil until it has a scene file
	deleted  bool                // the scene file is no longer on disk
	answered *Question           // about the scene file, until the answer has been acted on
}

// Title returns the name of the scene file, or else of the input.
func (s *Source) Title() string {
	if s.file != nil {
		return NameOf(s.file.path)
	}
	return s.Name
}

// Step is a state of the document that undo can return to. It is immutable.
type Step struct {
	Source *Source
	Doc    *scenefile.Document
	Base   *scenefile.Document // what a reset goes back to: the input's own settings, or those that were last saved
}

// Built is a step with its scene.
type Built struct {
	*Step
	*scenefile.Build
	// Draft marks a scene that is only to be previewed, while the real one is made: see [Loader.Drafts].
	Draft bool
}

// Sways reports whether any material of the scene's objects or scatter bends in the wind.
func (b *Built) Sways() bool {
	var last *material.Material // a model's objects share their list
	sways := func(list []material.Material) bool {
		if len(list) == 0 || &list[0] == last {
			return false
		}
		last = &list[0]
		return slices.ContainsFunc(list, func(m material.Material) bool { return m.Sway > 0 })
	}
	return slices.ContainsFunc(b.Scene.Scatter, func(s *scarp.Scatter) bool { return sways(s.Materials) }) ||
		slices.ContainsFunc(b.Scene.Objects, func(o *scarp.Object) bool { return sways(o.Materials) })
}

// build makes the step's scene. Unless that is a draft, it also builds the levels of detail of its large meshes, and reports that.
func (s *Step) build(ctx context.Context, options scenefile.BuildOptions, report func(status string)) (*Built, error) {
	build, err := s.Doc.Build(options)
	if err == nil && !options.Draft {
		reported := -1
		err = scarp.Prepare(ctx, build.Scene, func(share float64) {
			if percent := int(100 * share); percent != reported {
				reported = percent
				report("Building levels of detail: " + strconv.Itoa(percent) + "%")
			}
		})
	}
	return &Built{s, build, options.Draft}, err
}

// OpenStep reads a source's input, and returns its first step, with settings of the form key=value on top.
func OpenStep(source *Source, sets []string) (*Step, error) {
	doc, err := scenefile.Open(source.Input, slices.Concat(source.Example.Sets, sets))
	if err != nil {
		return nil, err
	}
	base, err := scenefile.Open(source.Input, source.Example.Sets)
	if err != nil { // the input is valid only with the settings
		base = doc
	}
	if scenefile.KindOf(source.Input) == scenefile.SceneFile {
		source.file = &sceneFile{path: source.Input, stored: base}
	}
	return &Step{source, doc, base}, nil
}

// Clone returns a step whose Doc may be edited until the step enters the history.
func (s *Step) Clone() *Step { return &Step{s.Source, s.Doc.Clone(), s.Base} }

// Edits returns the settings that differ from Base, as key=value, except for the camera's eye and target.
func (s *Step) Edits() (sets []string) {
	base := Values(s.Base)
	for key, value := range s.Doc.Given() {
		if old, ok := base[key]; (!ok || old != value) && key != "camera.eye" && key != "camera.target" {
			sets = append(sets, key+"="+value)
		}
	}
	return sets
}

// WithFileLayout returns Doc with the comments and layout that its scene file last had, if it has one.
func (s *Step) WithFileLayout() *scenefile.Document {
	if f := s.Source.file; f != nil {
		return withLayoutOf(s.Doc, f.stored)
	}
	return s.Doc
}

// withLayoutOf returns a document's settings with the text of another.
func withLayoutOf(doc, layout *scenefile.Document) *scenefile.Document {
	merged, _ := scenefile.Merge(layout, doc, layout, true) // only one side has changes, so there are no conflicts
	return merged
}

// Values returns the settings that a document gives, by key.
func Values(doc *scenefile.Document) map[string]string { return maps.Collect(doc.Given()) }

func sameValues(a, b *scenefile.Document) bool { return maps.Equal(Values(a), Values(b)) }

// NameOf returns the name of an input, without its folder, its extension or a prefix such as "shape:".
func NameOf(input string) string {
	name := filepath.Base(weburl.Redact(input))
	name = name[strings.LastIndex(name, ":")+1:]
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Extension returns a path's extension in lower case, with its dot.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsBuiltIn reports whether an input needs no file.
func IsBuiltIn(input string) bool {
	return input == "" || strings.HasPrefix(input, "builtin:") || strings.HasPrefix(input, "shape:")
}
