package scenefile

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/scarp3d/scarp"
)

// Build is a document's scene, with what an editor needs to know of it.
type Build struct {
	Scene     *scarp.Scene
	Notes     []string  // as for [Load]
	Files     []string  // the files and folders that it was made from, but for the scene file
	Settings  []Setting // with the values in force, given or not
	Materials []Worn    // one for each key that Settings has material settings under

	cache map[any]kept
}

// BuildOptions let a build take from another. The zero value reads everything.
type BuildOptions struct {
	// Earlier, if not nil, lends what it has read, which the two scenes then share, also on the GPU. It is not changed.
	Earlier *Build
	// Changed lists the files and folders to read again all the same.
	Changed []string
	// Reading, if not nil, hears of each file, folder or built-in thing before it is read or generated.
	Reading func(name string)
}

// Build is [Document.Scene] for a program that changes a document again and again.
func (d *Document) Build(options BuildOptions) (*Build, error) {
	l := loaderOf(d)
	l.BuildOptions = options
	scene, err := d.load(l)
	if err != nil {
		return nil, err
	}
	b := &Build{Scene: scene, Notes: l.notes, Files: slices.Compact(slices.Sorted(slices.Values(l.files))), cache: l.cache}
	d.describe(b, l.worn)
	return b, nil
}

// kept is a thing that a load made, and what making it left in the loader.
type kept struct {
	value        any
	notes, files []string
}

// cached makes a thing once in a load, so that the parts that name one file share it, also on the GPU.
// Keys for different things must be of different types, and create calls [loader.reads] for its files.
func cached[T any](l *loader, key any, create func() (T, error)) (T, error) {
	k, ok := l.cache[key]
	if !ok && l.Earlier != nil {
		k, ok = l.Earlier.cache[key]
		ok = ok && !slices.ContainsFunc(k.files, l.hasChanged)
	}
	if !ok {
		notes, files := l.notes, l.files
		l.notes, l.files = nil, nil
		value, err := create()
		k = kept{value, l.notes, l.files}
		if l.notes, l.files = notes, files; err != nil {
			return value, err
		}
	}
	l.cache[key], l.files = k, append(l.files, k.files...)
	for _, note := range k.notes {
		l.notef("%s", note)
	}
	return k.value.(T), nil
}

// reads notes that a file, a folder or a built-in thing is about to be read.
func (l *loader) reads(name string) {
	if isPath(name) {
		l.files = append(l.files, name)
	}
	if l.Reading != nil {
		l.Reading(name)
	}
}

// hasChanged reports whether a path, or anything in it, is to be read again.
func (l *loader) hasChanged(path string) bool {
	path, _ = filepath.Abs(path) // it fails only without a working folder
	return slices.ContainsFunc(l.Changed, func(changed string) bool {
		changed, _ = filepath.Abs(changed)
		within, err := filepath.Rel(path, changed)
		return err == nil && filepath.IsLocal(within)
	})
}

// noting tells a loader which files of a folder a reader opens.
type noting struct {
	files  fs.FS
	dir    string
	loader *loader
}

// Stat spares a reader from opening what is no regular file, which can block.
func (n noting) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(n.files, name)
	if err != nil { // the scene changes if it appears
		n.loader.reads(filepath.Join(n.dir, name))
	}
	return info, err
}

func (n noting) Open(name string) (fs.File, error) {
	if name != "." {
		n.loader.reads(filepath.Join(n.dir, name))
	}
	return n.files.Open(name)
}
