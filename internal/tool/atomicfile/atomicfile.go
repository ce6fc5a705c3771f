// Package atomicfile writes files whole or not at all: after a failure, an interrupt or a full disk,
// existing files are unchanged and nothing new is left. A [Batch] writes temporary files and renames them on commit,
// and [Abandon] removes them when the program is interrupted. Package output decides which files may be written.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Batch is a set of files that are committed together. Each is written under a temporary name in its target's folder.
type Batch struct {
	files   []*file
	folders []string // created by the batch, outermost first
	removed []string // to delete on commit
}

// Together calls work with a new batch, and commits the batch only if work and every write succeed.
func Together(work func(*Batch) error) error {
	b := new(Batch)
	if err := unlessAbandoned(func() error { pending[b] = true; return nil }); err != nil {
		return err
	}
	defer func() {
		batchMutex.Lock()
		defer batchMutex.Unlock()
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

// Write writes a batch of one file.
func Write(path string, fill func(io.Writer) error) error {
	return Together(func(b *Batch) error { return b.Write(path, fill) })
}

// Create adds a file. A device or a pipe, such as /dev/stdout, is written directly.
func (b *Batch) Create(path string) (io.WriteCloser, error) {
	f, err := openStream(path) // blocks until a pipe has a reader, so it must run outside the mutex
	if f == nil && err == nil {
		err = unlessAbandoned(func() (err error) {
			f, err = openTemporary(path)
			if err == nil {
				b.files = append(b.files, f)
			}
			return err
		})
	}
	if err != nil {
		return nil, withPath(path, err)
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
	return withPath(path, err)
}

// Remove deletes a file when the batch is committed.
func (b *Batch) Remove(path string) { b.removed = append(b.removed, path) }

// Folder creates a folder and its parents immediately, so that a bad path fails before any long work.
// If the batch fails, the folders that it created are removed.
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

// commit only removes files and renames them within their folders, so it needs no free disk space.
func (b *Batch) commit() error {
	for _, path := range b.removed {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return withPath(path, err)
		}
	}
	for len(b.files) > 0 {
		f := b.files[0]
		if err := os.Rename(f.raw.Name(), f.target); err != nil {
			return withPath(f.path, err)
		}
		b.files = b.files[1:]
	}
	b.folders = nil
	return nil
}

// discard removes whatever has not been committed. It ignores errors, since there is no further remedy.
func (b *Batch) discard() {
	for _, f := range b.files {
		_ = f.raw.Close() // Windows cannot remove an open file
		_ = os.Remove(f.raw.Name())
	}
	for _, dir := range slices.Backward(b.folders) {
		_ = os.Remove(dir) // fails, as it should, if the folder has gained other files
	}
	delete(pending, b)
}
