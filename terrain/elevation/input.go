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
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/remote"
)

// serverTimeout is how long a server may send nothing before a request fails.
const serverTimeout = 10 * time.Second

// input is a file or a folder to be decoded: on disk, in an archive, or on a server.
type input struct {
	label        string // for messages: the name as the user wrote it, without a URL's credentials and query
	fsys         fs.FS  // contains the input and its sidecar files; nil for a URL
	name         string // in fsys, or the path of a URL
	depth        int    // how many folders and zip files were opened to reach it
	unpackBudget int64  // the number of bytes that it may unpack to

	r      io.ReaderAt // nil for a folder
	size   int64
	remote bool // reads are range requests to a server
}

// openInput opens a path or a URL. The result has a label even on failure.
func openInput(ctx context.Context, name string) (input, error) {
	if !weburl.Is(name) {
		whole, err := filepath.Abs(name)
		if err != nil {
			return input{label: name}, err
		}
		return openInputFS(os.DirFS(filepath.Dir(whole)), filepath.Base(whole), name)
	}
	in := input{label: weburl.Redact(name), unpackBudget: zipfile.MaxUnpacked}
	file, err := remote.Open(ctx, name, serverTimeout)
	if err == nil {
		in.name, in.r, in.size, in.remote = file.Path, file, file.Size, file.Whole == nil
	}
	return in, err
}

// openInputFS opens a file or folder of fsys. A file that cannot seek, such as a member of a zip file, is read into memory.
func openInputFS(fsys fs.FS, name, label string) (in input, err error) {
	in = input{label: label, fsys: fsys, name: name, unpackBudget: zipfile.MaxUnpacked}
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
		in.r, in.size = reopeningReader{fsys, name}, info.Size()
		return in, nil
	}
	if info.Mode().IsRegular() {
		return in.withStream(file, info.Size())
	}
	data, err := io.ReadAll(io.LimitReader(file, limits.Unpacked+1)) // a pipe
	return in.withBytes(data), cmp.Or(err, zipfile.CheckUnpacked(int64(len(data)), limits.Unpacked))
}

// stream returns a buffered reader of the whole content.
func (in input) stream() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(in.r, 0, in.size), 1<<20)
}

func (in input) extension() string { return strings.ToLower(path.Ext(in.name)) }

// reopeningReader opens a file for each read, so that a folder of thousands of tiles holds no handles and needs no closing.
type reopeningReader struct {
	fsys fs.FS
	name string
}

func (r reopeningReader) ReadAt(p []byte, offset int64) (int, error) {
	file, err := r.fsys.Open(r.name)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return file.(io.ReaderAt).ReadAt(p, offset)
}
