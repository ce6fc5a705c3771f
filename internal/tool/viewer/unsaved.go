package viewer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// Unsaved reports whether the scene has edits that were made since it was opened or last saved, or its file is gone.
// Looking around is no edit, and nor are the settings that the scene was opened with.
func (v *Viewer) Unsaved() bool {
	if v.want == nil {
		return false
	}
	if doc, clean := v.want.doc, v.want.origin.clean; doc != v.compared.doc || clean != v.compared.clean {
		v.compared = comparison{doc, clean, !maps.Equal(valuesOf(doc), valuesOf(clean))}
	}
	return v.compared.differ || v.want.origin.missing
}

// comparison is the last that [Viewer.Unsaved] made, since it is called for every frame.
type comparison struct {
	doc, clean *scenefile.Document
	differ     bool
}

// MarkSaved is for a front end that has stored what [Viewer.WriteScene] has just given it, as in a download.
func (v *Viewer) MarkSaved() {
	if v.want != nil {
		v.want.origin.clean = v.want.doc
	}
}

// DropReplaces reports whether [Viewer.Drop] would put another scene in place of the open one, and not add to it.
// A front end asks before such a drop if there is [Viewer.Unsaved] work.
func (v *Viewer) DropReplaces(paths []string) bool {
	if len(paths) == 0 || v.want == nil {
		return false
	}
	d, err := sortDrop(paths)
	return err == nil && (d.input != "" || d.dresses && v.want.origin.input == "")
}

// SuggestedName returns a file name, with no folder, for the scene (".toml"), a screenshot (".png") or an exported mesh.
// The last two never share a name with a file that the scene reads, in any letter case or with any extension.
func (v *Viewer) SuggestedName(extension string) string {
	name := "scene"
	if v.want != nil {
		name = v.want.origin.title()
	}
	if extension == ".toml" {
		return name + extension
	}
	kind := "-export"
	if extension == ".png" {
		kind = "-screenshot"
	}
	inputs := v.Files()
	if v.want != nil {
		inputs = append(inputs, v.want.origin.input) // which may be a URL
	}
	stem := name
	for n := 1; slices.ContainsFunc(inputs, func(path string) bool { return !isBuiltIn(path) && strings.EqualFold(nameOf(path), stem) }); n++ {
		if stem = name + kind; n > 1 {
			stem = fmt.Sprint(stem, "-", n)
		}
	}
	return stem + extension
}

func isBuiltIn(input string) bool {
	return input == "" || strings.HasPrefix(input, "builtin:") || strings.HasPrefix(input, "shape:")
}
