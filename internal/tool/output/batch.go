package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/atomicfile"
)

// Batch is an [atomicfile.Batch] whose every file is checked by a [Guard].
type Batch struct {
	guard *Guard
	files *atomicfile.Batch
	paths outputPaths
	all   []File
}

// Together calls work with a new batch. It commits the batch only if work succeeds and the rule still allows every file.
func (g *Guard) Together(work func(*Batch) error) error {
	return atomicfile.Together(func(files *atomicfile.Batch) error {
		b := &Batch{guard: g, files: files, paths: outputPaths{}}
		if err := work(b); err != nil {
			return err
		}
		for _, f := range b.all { // someone may have saved a file during a long bake
			if err := g.check(f); err != nil {
				return err
			}
		}
		return nil
	})
}

// Write writes a batch of one file.
func (g *Guard) Write(f File, fill func(io.Writer) error) error {
	return g.Together(func(b *Batch) error { return b.Write(f, fill) })
}

func (b *Batch) add(f File) error {
	if err := b.paths.add(f); err != nil {
		return err
	}
	b.all = append(b.all, f)
	return b.guard.check(f)
}

// Create adds a file. A device or a pipe, such as /dev/stdout, is written directly.
func (b *Batch) Create(f File) (io.WriteCloser, error) {
	if err := b.add(f); err != nil {
		return nil, err
	}
	return b.files.Create(f.Path)
}

// Write adds a file that fill writes.
func (b *Batch) Write(f File, fill func(io.Writer) error) error {
	if err := b.add(f); err != nil {
		return err
	}
	return b.files.Write(f.Path, fill)
}

// WriteSealed adds a file with a [Seal], so that a later run may replace it.
func (b *Batch) WriteSealed(f File, data []byte) error {
	return b.Write(f, func(w io.Writer) error {
		_, err := w.Write(Seal(f.Path, data))
		return err
	})
}

// Remove deletes a file, if it exists, when the batch is committed.
func (b *Batch) Remove(f File) error {
	if _, err := os.Lstat(f.Path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := b.add(f); err != nil {
		return err
	}
	b.files.Remove(f.Path)
	return nil
}

// Folder is [atomicfile.Batch.Folder].
func (b *Batch) Folder(dir string) error { return b.files.Folder(dir) }

// SealedOrSame returns a [File.Ours] that accepts a sealed file, and also one that already has the new content,
// since replacing that loses nothing.
func SealedOrSame(content []byte) func(path string) bool {
	return func(path string) bool {
		data, err := os.ReadFile(path)
		return err == nil && (bytes.Equal(data, content) || hasSeal(path, data))
	}
}

// Numbered returns the nth name to try for a file: lightmap.bin for 1, lightmap-2.bin for 2, and so on.
func Numbered(path string, n int) string {
	if n == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
}
