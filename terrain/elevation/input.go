package elevation

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/remote"
)

// patience is how long a server may stay silent.
const patience = 10 * time.Second

// input is a file or a folder.
type input struct {
	label string // as the user wrote it, but without a URL's secrets
	fsys  fs.FS  // that holds it and its companions; nil for a URL
	name  string // in fsys, or the path of a URL
	depth int    // of the folders and zip files that were opened to reach it
	room  int64  // the bytes that it may unpack to

	r      io.ReaderAt // nil for a folder
	size   int64
	remote bool
}

func find(ctx context.Context, name string) (input, error) {
	if !weburl.Is(name) {
		whole, err := filepath.Abs(name)
		if err != nil {
			return input{label: name}, err
		}
		return findIn(os.DirFS(filepath.Dir(whole)), filepath.Base(whole), name)
	}
	in := input{label: weburl.Redact(name), room: zipfile.MaxUnpacked}
	file, err := remote.Open(ctx, name, patience)
	if err == nil {
		in.name, in.r, in.size, in.remote = file.Path, file, file.Size, file.Whole == nil
	}
	return in, err
}

func findIn(fsys fs.FS, name, label string) (in input, err error) {
	in = input{label: label, fsys: fsys, name: name, room: zipfile.MaxUnpacked}
	defer func() {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err // the caller names the file
		}
	}()
	file, err := fsys.Open(name)
	if err != nil {
		return in, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return in, err
	}
	if _, ok := file.(io.ReaderAt); ok && info.Mode().IsRegular() {
		in.r, in.size = reopened{fsys, name}, info.Size()
		return in, nil
	}
	if info.Mode().IsRegular() {
		return in.holding(file, info.Size())
	}
	data, err := io.ReadAll(io.LimitReader(file, limits.Unpacked+1)) // a pipe
	return in.with(data), cmp.Or(err, zipfile.CheckUnpacked(int64(len(data)), limits.Unpacked))
}

// stream returns the input's content in order.
func (in input) stream() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(in.r, 0, in.size), 1<<20)
}

func (in input) extension() string { return strings.ToLower(path.Ext(in.name)) }

// reopened opens a file for each read, so that a folder of thousands of tiles holds no handles and needs no closing.
type reopened struct {
	fsys fs.FS
	name string
}

func (r reopened) ReadAt(p []byte, offset int64) (int, error) {
	file, err := r.fsys.Open(r.name)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return file.(io.ReaderAt).ReadAt(p, offset)
}
