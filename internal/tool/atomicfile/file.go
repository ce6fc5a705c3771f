package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// file is one that is being written.
type file struct {
	raw    *os.File
	buffer *bufio.Writer // nil once it is closed
	path   string        // as the user gave it
	target string        // that it will replace, past any links; empty for a stream
	err    error         // of closing it
}

const bufferSize = 64 << 10

// streams may lead to a regular file, which the shell has open and which must not be replaced.
var streams = []string{"/dev/stdout", "/dev/stderr"}

// openStream returns nil if path is a regular file, or is not there.
func openStream(path string) (*file, error) {
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() && !slices.Contains(streams, path) {
		return nil, nil
	}
	raw, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	return &file{raw: raw, buffer: bufio.NewWriterSize(raw, bufferSize), path: path}, nil
}

func openTemporary(path string) (*file, error) {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		target = path
	} else if err != nil {
		return nil, err
	}
	raw, err := os.OpenFile(filepath.Join(filepath.Dir(target), fmt.Sprintf(".scarp-%x", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if earlier, err := os.Stat(target); err == nil {
		_ = raw.Chmod(earlier.Mode().Perm()) // some file systems have no modes
	}
	return &file{raw: raw, buffer: bufio.NewWriterSize(raw, bufferSize), path: path, target: target}, nil
}

func (f *file) Write(data []byte) (int, error) {
	if f.buffer == nil {
		return 0, about(f.path, fs.ErrClosed)
	}
	n, err := f.buffer.Write(data)
	return n, about(f.path, err)
}

// Close returns any failure to write, also when it is called again.
func (f *file) Close() error {
	if f.buffer != nil {
		err := f.buffer.Flush()
		if err == nil && f.target != "" {
			err = f.raw.Sync() // some disks tell only now that they are full
		}
		f.buffer, f.err = nil, about(f.path, cmp.Or(err, f.raw.Close()))
	}
	return f.err
}

// failure is an error under the name of the file that was wanted.
type failure struct {
	path string
	err  error
}

func (f *failure) Error() string { return f.path + ": " + f.err.Error() }
func (f *failure) Unwrap() error { return f.err }

// about names the file in an error, once. A temporary name would mean nothing to the user.
func about(path string, err error) error {
	if named, ok := errors.AsType[*failure](err); ok {
		return named
	}
	switch cause := err.(type) {
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return &failure{path, err}
}
