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
	Files     []string  // the files and folders that it was made from, except the scene file
	Settings  []Setting // with the values in force, given or not
	Materials []Worn    // one for each key that Settings has material settings under

	cache map[any]cacheEntry
}

// BuildOptions let a build reuse an earlier one's data. The zero value reads everything.
type BuildOptions struct {
	// Earlier, if not nil, supplies what it has read. The two scenes then share that data, also on the GPU. Earlier is not modified.
	Earlier *Build
	// Changed lists the files and folders to read again even if Earlier has them.
	Changed []string
	// Reading, if not nil, is called with each file, folder or built-in input before that is read or generated.
	Reading func(name string)
	// Draft leaves out the slow generation of built-in inputs, for a first picture: materials are flat colours, and the landscape
	// may be coarse. Files are read as usual, the camera is the same, and a draft can be the Earlier of the real build.
	Draft bool
}

// Build is [Document.Scene] for a program that edits a document and builds it repeatedly.
func (d *Document) Build(options BuildOptions) (*Build, error) {
	l := loaderOf(d)
	l.BuildOptions = options
	scene, err := d.load(l)
	if err != nil {
		return nil, err
	}
	b := &Build{Scene: scene, Notes: l.notes, Files: slices.Compact(slices.Sorted(slices.Values(l.files))), cache: l.cache}
	d.describe(b, l.assigned)
	return b, nil
}

// cacheEntry is a value that a load made, with the notes that it gave and the files that it read.
type cacheEntry struct {
	value        any
	notes, files []string
}

// cached makes a value once in a load, so that the parts of a scene that name one file share it, also on the GPU.
// Keys for different kinds of value must have different types, and create must call [loader.willRead] for its files.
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
		k = cacheEntry{value, l.notes, l.files}
		l.notes, l.files = notes, files
		if err != nil {
			return value, err
		}
	}
	l.cache[key], l.files = k, append(l.files, k.files...)
	for _, note := range k.notes {
		l.notef("%s", note)
	}
	return k.value.(T), nil
}

// willRead records that a file, a folder or a built-in input is about to be read.
func (l *loader) willRead(name string) {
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

// recordingFS tells a loader which files of a folder a reader opens.
type recordingFS struct {
	files  fs.FS
	dir    string
	loader *loader
}

// Stat lets a reader check a file without opening it, which can block if it is not a regular file.
func (n recordingFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(n.files, name)
	if err != nil { // the scene changes if it appears
		n.loader.willRead(filepath.Join(n.dir, name))
	}
	return info, err
}

func (n recordingFS) Open(name string) (fs.File, error) {
	if name != "." {
		n.loader.willRead(filepath.Join(n.dir, name))
	}
	return n.files.Open(name)
}
