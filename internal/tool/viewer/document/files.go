package document

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/scenefile"
)

// Files keeps the document in agreement with the disk. It saves the scene file, reloads files that change,
// and merges changes on disk with unsaved edits.
type Files struct {
	host    Host
	history *History
	loader  *Loader

	changed       []string // files that have changed since they were last read without an error
	reloadPending bool     // files changed while a job was under way
	question      *Question
	lastCompared  comparison
}

// ErrQuestion means that nothing was saved, because there is a [Files.Question] to answer first.
var ErrQuestion = errors.New("the user has to answer a question first")

// ScenePath returns the file that the scene was opened from or last saved as, if there is one.
func (f *Files) ScenePath() (path string, ok bool) {
	if step := f.history.current; step != nil && step.Source.file != nil {
		return step.Source.file.path, true
	}
	return "", false
}

// IsSceneFile reports whether a path leads to the same file as [Files.ScenePath].
func (f *Files) IsSceneFile(path string) bool {
	own, ok := f.ScenePath()
	a, errA := os.Stat(own)
	b, errB := os.Stat(path)
	return ok && errA == nil && errB == nil && os.SameFile(a, b)
}

// Guard returns a guard against overwriting any file that the scene reads. A scene must be open.
func (f *Files) Guard() *output.Guard {
	guard := new(output.Guard)
	for _, step := range []*Step{f.history.current, f.loader.shown.Step} {
		guard.ReadsDocument(step.Source.Input, step.Doc)
		if file := step.Source.file; file != nil {
			guard.ReadsDocument(file.path, step.Doc)
		}
	}
	guard.ReadsBuild(f.loader.shown.Build)
	return guard
}

// Save writes the open scene as a TOML file. If that is its own scene file, it first merges any changes on disk.
func (f *Files) Save(file output.File) error {
	step, source := f.history.current, f.history.current.Source
	doc, answered := step.WithFileLayout(), source.answered
	source.answered = nil
	if f.IsSceneFile(file.Path) {
		merged, err := source.file.merge(step.Doc, answered)
		mayReplace := answered != nil && answered.Unreadable != nil && answered.keepMine
		switch {
		case errors.Is(err, fs.ErrNotExist), err != nil && mayReplace:
		case err != nil, merged.conflicts != nil:
			f.question = &Question{Path: file.Path, Conflicts: merged.conflicts, Unreadable: err, Saving: true, source: source}
			return ErrQuestion
		default:
			doc = merged.doc
		}
	}
	withCamera := f.savesCamera(doc)
	err := f.Guard().Write(file, func(w io.Writer) error {
		out := doc
		if withCamera {
			out = doc.Clone()
			if err := storeCamera(out, f.host.Viewpoint); err != nil {
				return err
			}
		}
		return out.Rewrite(w, filepath.Dir(file.Path))
	})
	if err != nil {
		return err
	}
	written, err := scenefile.Open(file.Path, nil)
	if err != nil {
		return err
	}
	// The stored document leaves out what the merge brought in, so the reload below takes that like any other change on disk.
	source.file = &sceneFile{path: file.Path, stored: withLayoutOf(step.Doc, written)}
	if withCamera {
		source.file.savedCamera = cameraPlacement(written)
	}
	source.saved, source.deleted, f.question = step.Doc, false, nil
	f.history.current = &Step{source, step.Doc, step.Doc}
	if !sameValues(doc, step.Doc) {
		f.Reload([]string{file.Path})
	}
	return nil
}

// savesCamera reports whether a document is to be saved with the camera where it is now. A scene file keeps its own
// camera unless the user has moved it. So does a document whose new camera has not been shown yet.
func (f *Files) savesCamera(doc *scenefile.Document) bool {
	source, shown := f.history.current.Source, f.loader.shown
	return (f.host.Viewpoint.Moved() || Extension(source.Input) != ".toml") && shown.Source == source && SameCameraPlacement(doc, shown.Doc)
}
