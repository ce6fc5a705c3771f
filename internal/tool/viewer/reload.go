package viewer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// Files lists the files and folders whose change should be told to [Viewer.Reload].
func (v *Viewer) Files() []string {
	files := slices.Clone(v.missed)
	if b := v.shown; b != nil {
		files = append(files, b.Files...)
		if o := b.origin; o.file != nil {
			files = append(files, o.file.path)
		} else {
			files = append(files, o.input)
		}
	}
	files = slices.DeleteFunc(files, func(name string) bool {
		return isBuiltIn(name) || strings.Contains(name, "://")
	})
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// Reload reads files again that have changed, after any input that is being opened.
// Edits that have not been saved stay, on top of a scene file's new settings. Where both have changed one, there is a [Viewer.Question].
func (v *Viewer) Reload(paths []string) {
	v.changed = slices.Compact(slices.Sorted(slices.Values(append(v.changed, paths...))))
	switch v.overdue = v.opening != ""; {
	case v.overdue, len(v.changed) == 0:
	case v.want != nil:
		v.reload(slices.Clone(v.changed), nil)
	case v.last != nil:
		v.start(*v.last)
	}
}

// reload builds the wanted step again, merged with its scene file if that is among the files that have changed.
func (v *Viewer) reload(changed []string, lender *scenefile.Build) {
	from, o := v.want, v.want.origin
	p := plan{input: changed[0], changed: changed, lender: lender, quiet: true, make: func(*step) (*step, error) {
		return &step{o, from.doc, from.base}, nil
	}}
	file, clean, answered := o.file, o.clean, o.answered
	if file == nil || !slices.Contains(changed, file.path) {
		v.start(p)
		return
	}
	_, err := os.Stat(file.path)
	missing := errors.Is(err, fs.ErrNotExist)
	o.missing = missing
	var r revision
	p.make = func(*step) (_ *step, err error) {
		if missing {
			return nil, fmt.Errorf("%s has been deleted or moved; saving writes it again", file.path)
		} else if r, err = file.revise(from.doc, answered); err != nil {
			return nil, err
		} else if r.conflicts != nil {
			return &step{o, from.doc, from.base}, nil
		}
		clean, _ = scenefile.Merge(file.stored, r.file.stored, clean, true) // it keeps the settings that it was opened with
		return &step{o, r.doc, r.file.stored}, nil
	}
	p.arrived = func() {
		var question *Question
		if r.conflicts != nil {
			question = &Question{Path: file.path, Conflicts: r.conflicts, origin: o}
		} else if o.file == file { // else it has been saved meanwhile
			o.file, o.clean = r.file, clean
		}
		if o.answered == answered { // else there is a newer answer, which a save is about to act on
			o.answered = nil
		}
		if asked := v.Question(); asked == nil || !asked.Saving {
			v.question = question
		}
	}
	v.start(p)
}
