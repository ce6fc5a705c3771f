package document

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/scenefile"
)

// sceneFile is the file that a scene was opened from or last saved as. It is immutable.
type sceneFile struct {
	path        string
	stored      *scenefile.Document // what the viewer last read from the file or wrote to it: the base of a three-way merge
	savedCamera map[string]string   // the file's [cameraPlacement], if the viewer wrote it; stored lacks it
}

// mergeResult is a document merged with its scene file's current contents.
type mergeResult struct {
	doc       *scenefile.Document
	file      *sceneFile
	conflicts []scenefile.Conflict // nil if there are none, or if the user has answered exactly these
}

// merge reads the file again and merges it with doc. A camera that the viewer itself saved there does not count as a change.
func (f *sceneFile) merge(doc *scenefile.Document, answered *Question) (r mergeResult, err error) {
	theirs, err := scenefile.Open(f.path, nil)
	if err != nil {
		return r, err
	}
	r.file = &sceneFile{path: f.path}
	if f.savedCamera != nil && maps.Equal(cameraPlacement(theirs), f.savedCamera) {
		theirs, r.file.savedCamera = withPoseOf(theirs, f.stored), f.savedCamera
	}
	r.file.stored, _ = scenefile.Merge(doc, doc, theirs, false) // the file's values, with doc's spelling where they are equal
	r.doc, r.conflicts = scenefile.Merge(f.stored, doc, r.file.stored, answered != nil && answered.keepMine)
	if answered != nil && slices.Equal(answered.Conflicts, r.conflicts) {
		r.conflicts = nil
	}
	return r, nil
}

// Question is a change to the scene file on disk that cannot be merged without asking the user.
type Question struct {
	Path       string
	Conflicts  []scenefile.Conflict
	Unreadable error // why the file cannot be merged at all, if there are no conflicts
	Saving     bool  // it came from [Files.Save], which must be called again after the answer

	source   *Source
	keepMine bool // the answer
}

// Question returns the question that awaits an answer, or nil.
func (f *Files) Question() *Question {
	if f.question == nil || f.question.source != f.history.current.Source {
		return nil
	}
	return f.question
}

// Answer settles the question in favour of the user's edits, or else of the file. Only keepMine can replace an unreadable file.
func (f *Files) Answer(keepMine bool) {
	q := f.Question()
	if q == nil {
		return
	}
	q.keepMine, q.source.answered, f.question = keepMine, q, nil
	if !q.Saving {
		f.Reload([]string{q.Path})
	}
}

// Postpone leaves the file and the edits as they are. The question comes again when the file next changes, or at a save.
func (f *Files) Postpone() { f.question = nil }
