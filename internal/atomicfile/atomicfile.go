// Package atomicfile writes files whole or not at all.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// streams may lead to a regular file, which the shell has open and which must not be replaced.
var streams = []string{"/dev/stdout", "/dev/stderr"}

// Write has fill write a temporary file, which then takes the place of the one at path.
// A device or a pipe, such as /dev/stdout, is written directly.
func Write(path string, fill func(io.Writer) error) error {
	err := write(path, fill)
	var inPath *fs.PathError
	if errors.As(err, &inPath) {
		err = inPath.Err // the temporary name means nothing to the user
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func write(path string, fill func(io.Writer) error) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !slices.Contains(streams, path) {
		mode = info.Mode().Perm()
	} else if err == nil {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return fillAndClose(file, fill)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".scarp-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone once renamed
	if err := fillAndClose(file, fill); err != nil {
		return err
	}
	if err := os.Chmod(file.Name(), mode); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func fillAndClose(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	err := fill(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}
