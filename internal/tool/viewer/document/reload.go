package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// Watched lists the files and folders whose changes should be passed to [Files.Reload].
func (f *Files) Watched() []string {
	files := slices.Clone(f.loader.failedFiles)
	if b := f.loader.shown; b != nil {
		files = append(files, b.Files...)
		if source := b.Source; source.file != nil {
			files = append(files, source.file.path)
		} else {
			files = append(files, source.Input)
		}
	}
	files = slices.DeleteFunc(files, func(name string) bool { return IsBuiltIn(name) || strings.Contains(name, "://") })
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// Reload reads files again that have changed, once any job that is under way has finished. Unsaved edits stay,
// on top of the scene file's new settings. If both have changed the same setting, there is a [Files.Question].
func (f *Files) Reload(paths []string) {
	f.changed = slices.Compact(slices.Sorted(slices.Values(append(f.changed, paths...))))
	f.reloadPending = f.loader.Opening()
	switch {
	case f.reloadPending, len(f.changed) == 0:
	case f.history.current != nil:
		f.startReload(slices.Clone(f.changed), nil)
	case f.loader.failedFirstJob != nil:
		f.loader.Start(*f.loader.failedFirstJob)
	}
}

// loadFinished is called at the end of each job.
func (f *Files) loadFinished(job Job, ok bool) {
	if ok {
		f.changed = slices.DeleteFunc(f.changed, func(path string) bool { return slices.Contains(job.Changed, path) })
	}
	if f.reloadPending {
		f.Reload(nil)
	}
}

// startReload builds the current step again, merged with its scene file if that is among the changed files.
func (f *Files) startReload(changed []string, firstTry *scenefile.Build) {
	from, source := f.history.current, f.history.current.Source
	job := Job{
		Name: changed[0], Changed: changed, firstTry: firstTry,
		Make:        func(*Step) (*Step, error) { return new(*from), nil },
		retryReload: func(firstTry *scenefile.Build) { f.startReload(changed, firstTry) },
	}
	file, saved, answered := source.file, source.saved, source.answered
	if file == nil || !slices.Contains(changed, file.path) {
		f.loader.Start(job)
		return
	}
	_, err := os.Stat(file.path)
	deleted := errors.Is(err, fs.ErrNotExist)
	source.deleted = deleted
	var merged mergeResult
	job.Make = func(*Step) (_ *Step, err error) {
		if deleted {
			return nil, fmt.Errorf("%s has been deleted or moved; saving writes it again", file.path)
		}
		merged, err = file.merge(from.Doc, answered)
		if err != nil {
			return nil, err
		}
		if merged.conflicts != nil {
			return new(*from), nil
		}
		saved, _ = scenefile.Merge(file.stored, merged.file.stored, saved, true) // it keeps the command line's settings
		return &Step{source, merged.doc, merged.file.stored}, nil
	}
	job.onAccept = func() {
		var question *Question
		if merged.conflicts != nil {
			question = &Question{Path: file.path, Conflicts: merged.conflicts, source: source}
		} else if source.file == file { // else the scene has been saved meanwhile
			source.file, source.saved = merged.file, saved
		}
		if source.answered == answered { // else there is a newer answer, which a save is about to act on
			source.answered = nil
		}
		if asked := f.Question(); asked == nil || !asked.Saving {
			f.question = question
		}
	}
	f.loader.Start(job)
}
