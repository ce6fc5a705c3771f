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

// file is a buffered file of a batch: a temporary file, or a stream such as a device or a pipe.
type file struct {
	raw    *os.File
	buffer *bufio.Writer // nil once it is closed
	path   string        // as the user gave it
	target string        // the file to replace, with symbolic links resolved; empty for a stream
	err    error         // the result of the first Close
}

const bufferSize = 64 << 10 // bytes

// streams are never replaced, even when the shell has redirected them to a regular file.
var streams = []string{"/dev/stdout", "/dev/stderr"}

// openStream opens a device or a pipe. It returns nil if path is a regular file or does not exist.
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
		return 0, withPath(f.path, fs.ErrClosed)
	}
	n, err := f.buffer.Write(data)
	return n, withPath(f.path, err)
}

// Close flushes and syncs the file. Later calls return the same error.
func (f *file) Close() error {
	if f.buffer != nil {
		err := f.buffer.Flush()
		if err == nil && f.target != "" {
			err = f.raw.Sync() // some file systems report a full disk only here
		}
		f.buffer, f.err = nil, withPath(f.path, cmp.Or(err, f.raw.Close()))
	}
	return f.err
}

// pathError is an error that names the target file, not the temporary one.
type pathError struct {
	path string
	err  error
}

func (f *pathError) Error() string { return f.path + ": " + f.err.Error() }
func (f *pathError) Unwrap() error { return f.err }

// withPath prefixes an error with the target's path, once, and drops any temporary name from it.
func withPath(path string, err error) error {
	if named, ok := errors.AsType[*pathError](err); ok {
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
	return &pathError{path, err}
}
