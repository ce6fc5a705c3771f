package document

import "github.com/scarp3d/scarp/scenefile"

// comparison caches the last result of [Files.Unsaved], which is called for every frame.
type comparison struct {
	doc, saved *scenefile.Document
	differ     bool
}

// Unsaved reports whether the scene has been edited since it was opened or last saved, or its file has been deleted.
// Moving the camera is not an edit, and nor are the settings that the scene was opened with.
func (f *Files) Unsaved() bool {
	step := f.history.current
	if step == nil {
		return false
	}
	if doc, saved := step.Doc, step.Source.saved; doc != f.lastCompared.doc || saved != f.lastCompared.saved {
		f.lastCompared = comparison{doc, saved, !sameValues(doc, saved)}
	}
	return f.lastCompared.differ || step.Source.deleted
}

// MarkSaved records that the current step has been stored by other means, as in a download.
func (f *Files) MarkSaved() {
	if step := f.history.current; step != nil {
		step.Source.saved = step.Doc
	}
}
