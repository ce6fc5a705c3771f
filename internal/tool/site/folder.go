package site

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/scrub"
)

// folder is a folder of the staged site. Writes to it fail once its context is cancelled.
type folder struct {
	ctx context.Context
	dir string
}

func (f folder) Open(name string) (fs.File, error) { return os.DirFS(f.dir).Open(name) }

// write creates a file. It does nothing if the file exists.
func (f folder) write(name string, fill func(io.Writer) error) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q cannot be a file's name here", name)
	}
	path := filepath.Join(f.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	w := bufio.NewWriter(cancellableWriter{f.ctx, file})
	err = fill(w)
	if err == nil {
		err = w.Flush()
	}
	return errors.Join(err, file.Close())
}

func (f folder) writeBytes(name string, data []byte) error {
	return f.write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Add implements [scrub.Folder].
func (f folder) Add(name string, data []byte) (string, error) {
	for n := 1; ; n++ {
		free := output.Numbered(name, n)
		if earlier, err := fs.ReadFile(f, free); err != nil || bytes.Equal(earlier, data) {
			return free, f.writeBytes(free, data)
		}
	}
}

// copyImage writes a scrubbed copy of a texture under the name as.
func (f folder) copyImage(from fs.FS, name, as string) error {
	return withContent(from, name, func(r io.ReaderAt, size int64) error {
		return f.write(as, func(w io.Writer) error { return scrub.Image(w, r, size, scrub.Texture) })
	})
}

// withContent calls use with random access to a file. A zip member is first read into memory.
func withContent(files fs.FS, name string, use func(r io.ReaderAt, size int64) error) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // opened only for reading
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if r, ok := file.(io.ReaderAt); ok {
		return use(r, info.Size())
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	return use(bytes.NewReader(data), int64(len(data)))
}

// cancellableWriter fails once its context is cancelled, which interrupts a long copy.
type cancellableWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellableWriter) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// copyStream copies a whole file.
func copyStream(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // opened only for reading
	_, err = io.Copy(w, file)
	return err
}

// sizesIn returns the size of each file in a folder, by its path from there.
func sizesIn(dir string) (map[string]int64, error) {
	sizes := map[string]int64{}
	return sizes, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[name] = info.Size()
		}
		return err
	})
}
