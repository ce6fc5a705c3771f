// Package atomicfile writes files whole or not at all: after a failure, an interrupt or a full disk,
// earlier files are as they were and nothing new is left. Package output decides which files may be written.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Batch is files that belong together. Each is written under a temporary name beside its own.
type Batch struct {
	files   []*file
	folders []string // that it made, outermost first
	removed []string
}

// Together has work write a batch. Its files take the places of earlier ones only if all of that succeeds.
func Together(work func(*Batch) error) error {
	b := new(Batch)
	if err := unlessAbandoned(func() error { pending[b] = true; return nil }); err != nil {
		return err
	}
	defer func() {
		lock.Lock()
		defer lock.Unlock()
		b.discard()
	}()
	if err := work(b); err != nil {
		return err
	}
	for _, f := range b.files {
		if err := f.Close(); err != nil {
			return err
		}
	}
	return unlessAbandoned(b.commit)
}

// Write is a batch of one file.
func Write(path string, fill func(io.Writer) error) error {
	return Together(func(b *Batch) error { return b.Write(path, fill) })
}

// Create adds a file. A device or a pipe, such as /dev/stdout, is written directly.
func (b *Batch) Create(path string) (io.WriteCloser, error) {
	f, err := openStream(path) // which waits for a pipe's reader, and so must not hold the lock
	if f == nil && err == nil {
		err = unlessAbandoned(func() (err error) {
			if f, err = openTemporary(path); err == nil {
				b.files = append(b.files, f)
			}
			return err
		})
	}
	if err != nil {
		return nil, about(path, err)
	}
	return f, nil
}

// Write adds a file that fill writes.
func (b *Batch) Write(path string, fill func(io.Writer) error) error {
	f, err := b.Create(path)
	if err != nil {
		return err
	}
	err = fill(f)
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return about(path, err)
}

// Remove takes a file away when the others take their places.
func (b *Batch) Remove(path string) { b.removed = append(b.removed, path) }

// Folder makes a folder and its parents at once, so that a bad path fails before any long work.
// A batch that fails takes away those that were new.
func (b *Batch) Folder(dir string) error {
	return unlessAbandoned(func() error {
		at := len(b.folders)
		for path := filepath.Clean(dir); path != filepath.Dir(path); path = filepath.Dir(path) {
			if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
				break
			}
			b.folders = slices.Insert(b.folders, at, path)
		}
		return os.MkdirAll(dir, 0o777)
	})
}

// commit only removes and renames, each file within its folder, which takes no room on the disk.
func (b *Batch) commit() error {
	for _, path := range b.removed {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return about(path, err)
		}
	}
	for len(b.files) > 0 {
		f := b.files[0]
		if err := os.Rename(f.raw.Name(), f.target); err != nil {
			return about(f.path, err)
		}
		b.files = b.files[1:]
	}
	b.folders = nil
	return nil
}

// discard takes away what has not been committed. There is nothing more to do about what cannot be.
func (b *Batch) discard() {
	for _, f := range b.files {
		_ = f.raw.Close() // Windows removes no open file
		_ = os.Remove(f.raw.Name())
	}
	for _, dir := range slices.Backward(b.folders) {
		_ = os.Remove(dir) // unless someone has put something there
	}
	delete(pending, b)
}
