package viewer

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/scenefile"
)

// sceneFile is the file that a scene was opened from or last saved as. It never changes.
type sceneFile struct {
	path    string
	stored  *scenefile.Document // what the viewer last took from the file or put in it, which is the base of a merge
	written map[string]string   // where the file has the camera, if the viewer put it there; stored lacks that
}

// Question is a change to the scene file on disk that the viewer cannot merge without the user.
type Question struct {
	Path       string
	Conflicts  []scenefile.Conflict
	Unreadable error // why the file cannot be merged at all, if there are no conflicts
	Saving     bool  // it came from [Viewer.Save], which is to be called again after an answer

	origin   *origin
	keepMine bool // the answer
}

// Question returns the one that awaits an answer, or nil.
func (v *Viewer) Question() *Question {
	if v.question == nil || v.question.origin != v.want.origin {
		return nil
	}
	return v.question
}

// Answer settles the question for the viewer's edits or else for the file's. Only the former can replace an unreadable file.
func (v *Viewer) Answer(keepMine bool) {
	q := v.Question()
	if q == nil {
		return
	}
	if q.keepMine, v.question, q.origin.answered = keepMine, nil, q; !q.Saving {
		v.Reload([]string{q.Path})
	}
}

// Postpone leaves the file and the edits as they are. The question comes again when the file next changes, or at a save.
func (v *Viewer) Postpone() { v.question = nil }

// revision is a document merged with its scene file as that is now.
type revision struct {
	doc       *scenefile.Document
	file      *sceneFile
	conflicts []scenefile.Conflict // that no answer covers
}

// revise reads the file again. A camera that the viewer itself has written there is no news.
func (f *sceneFile) revise(doc *scenefile.Document, answered *Question) (r revision, err error) {
	theirs, err := scenefile.Open(f.path, nil)
	if err != nil {
		return r, err
	}
	r.file = &sceneFile{path: f.path}
	if f.written != nil && maps.Equal(placing(theirs), f.written) {
		theirs, r.file.written = withPlacing(theirs, f.stored), f.written
	}
	r.file.stored, _ = scenefile.Merge(doc, doc, theirs, false) // their values, spelled as doc spells those that it shares
	r.doc, r.conflicts = scenefile.Merge(f.stored, doc, r.file.stored, answered != nil && answered.keepMine)
	if answered != nil && slices.Equal(answered.Conflicts, r.conflicts) {
		r.conflicts = nil
	}
	return r, nil
}

// withPlacing returns a copy of a document that has its camera where another has.
func withPlacing(doc, other *scenefile.Document) *scenefile.Document {
	doc, values := doc.Clone(), valuesOf(other)
	for _, key := range placingKeys {
		if doc.Unset(key); values[key] != "" {
			_ = doc.Set(key, values[key]) // the other took it
		}
	}
	return doc
}

// inLayoutOf returns a document's settings with the text of another.
func inLayoutOf(doc, layout *scenefile.Document) *scenefile.Document {
	merged, _ := scenefile.Merge(layout, doc, layout, true) // only one side has changes
	return merged
}

// laidOut returns a step's document with the text that its scene file last had.
func (s *step) laidOut() *scenefile.Document {
	if f := s.origin.file; f != nil {
		return inLayoutOf(s.doc, f.stored)
	}
	return s.doc
}

// WriteScene writes the scene as a TOML file that is to lie in a folder, with the comments and layout of the scene file.
func (v *Viewer) WriteScene(w io.Writer, dir string) error {
	if v.want == nil {
		return errNoScene
	}
	return v.writeScene(w, dir, v.want.laidOut())
}

func (v *Viewer) writeScene(w io.Writer, dir string, doc *scenefile.Document) error {
	if v.savesCamera(doc) {
		doc = doc.Clone()
		if err := v.putCamera(doc); err != nil {
			return err
		}
	}
	return doc.Rewrite(w, dir)
}

// savesCamera reports whether a document is to be saved with the camera where it is now. A scene file keeps
// its own camera unless the user has moved away from that, and so does one whose new camera has yet to be shown.
func (v *Viewer) savesCamera(doc *scenefile.Document) bool {
	o := v.want.origin
	return (v.moved || extension(o.input) != ".toml") && v.shown.origin == o && maps.Equal(placing(doc), placing(v.shown.doc))
}

var errAsked = errors.New("the user has to answer a question first")

// saveScene writes the scene, merged with the file if that is its own and has changed.
func (v *Viewer) saveScene(guard *output.Guard, file output.File) error {
	s, o := v.want, v.want.origin
	doc, answered := s.laidOut(), o.answered
	if o.answered = nil; v.IsSceneFile(file.Path) {
		r, err := o.file.revise(s.doc, answered)
		switch {
		case errors.Is(err, fs.ErrNotExist), err != nil && answered != nil && answered.Unreadable != nil && answered.keepMine:
		case err != nil, r.conflicts != nil:
			v.question = &Question{Path: file.Path, Conflicts: r.conflicts, Unreadable: err, Saving: true, origin: o}
			return errAsked
		default:
			doc = r.doc
		}
	}
	if err := guard.Write(file, func(w io.Writer) error { return v.writeScene(w, filepath.Dir(file.Path), doc) }); err != nil {
		return err
	}
	written, err := scenefile.Open(file.Path, nil)
	if err != nil {
		return err
	}
	// What the merge has brought in stays a change in the file, and so arrives as any other does, once it has been built.
	o.file, o.missing, v.question = &sceneFile{path: file.Path, stored: inLayoutOf(s.doc, written)}, false, nil
	if v.savesCamera(doc) {
		o.file.written = placing(written)
	}
	v.want, o.clean = &step{o, s.doc, s.doc}, s.doc
	if !maps.Equal(valuesOf(doc), valuesOf(s.doc)) {
		v.Reload([]string{file.Path})
	}
	return nil
}

// IsSceneFile reports whether a path leads to the file that the scene was opened from or last saved as.
func (v *Viewer) IsSceneFile(path string) bool {
	own, known := v.ScenePath()
	a, errA := os.Stat(own)
	b, errB := os.Stat(path)
	return known && errA == nil && errB == nil && os.SameFile(a, b)
}

// ScenePath returns the file that the scene was opened from or last saved as, or else a suggestion for one.
func (v *Viewer) ScenePath() (path string, known bool) {
	if v.want != nil && v.want.origin.file != nil {
		return v.want.origin.file.path, true
	}
	return v.SuggestedName(".toml"), false
}
