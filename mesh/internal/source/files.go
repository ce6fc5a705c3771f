package source

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/scarp3d/scarp/internal/memory"
)

// Stream passes the main file to read, which can scan it without loading it into memory.
func (f *File) Stream(read func(io.Reader) error) error { return stream(f.fsys, f.Name, read) }

// Head returns the first length bytes of the main file, or all of a shorter file.
func (f *File) Head(length int) ([]byte, error) { return readHead(f.fsys, f.Name, min(length, f.Size)) }

// All returns the whole of the main file.
func (f *File) All() ([]byte, error) { return f.Head(f.Size) }

// Read returns the contents of a file named by Resolve or Locate. Errors do not repeat the name.
func (f *File) Read(name string) ([]byte, error) {
	size, err := f.SizeOf(name)
	if err != nil {
		return nil, err
	}
	return readHead(f.fsys, name, size)
}

// SizeOf returns the length of a file that can be read.
func (f *File) SizeOf(name string) (int, error) {
	info, err := f.stat(name)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errors.New("not a regular file")
	}
	return int(info.Size()), CheckCount("bytes", int(info.Size()), MaxFileBytes)
}

func (f *File) stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(f.fsys, name)
	err = cause(err)
	if err != nil && err.Error() == "path escapes from parent" { // From os.Root, which does not export this error.
		err = errors.New("a symbolic link leads out of the model's folder")
	}
	return info, err
}

// Uses adds a file to the model's Files.
func (f *File) Uses(name string) { f.used[name] = true }

func stream(fsys fs.FS, name string, read func(io.Reader) error) error {
	file, err := fsys.Open(name)
	if err != nil {
		return cause(err)
	}
	defer func() { _ = file.Close() }() // Only read from.
	return cause(read(file))
}

func readHead(fsys fs.FS, name string, length int) ([]byte, error) {
	data := memory.Large[byte](length)
	return data, stream(fsys, name, func(r io.Reader) error {
		_, err := io.ReadFull(r, data)
		return err
	})
}

// Resolve returns the name of the file that a reference in the file called from points to.
// It refuses to leave the model's folder.
func (f *File) Resolve(from, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	name := path.Join(path.Dir(from), reference)
	folder := path.Dir(f.Name)
	absolute := path.IsAbs(reference) || strings.Contains(reference, ":")
	if absolute || !fs.ValidPath(name) || (folder != "." && !strings.HasPrefix(name, folder+"/")) {
		return "", errors.New("not a path inside the model's folder")
	}
	return name, nil
}

// Locate is Resolve for formats whose exporters often write paths from their own machine. If the path does not exist, it looks for
// a file with the same base name beside from, and adds a note.
func (f *File) Locate(from, reference string) (string, error) {
	name, err := f.existing(from, reference)
	if err == nil {
		return name, nil
	}
	beside, besideErr := f.existing(from, reference[strings.LastIndexAny(reference, `/\`)+1:])
	if besideErr != nil {
		return "", err
	}
	f.Notef("%.200q: %v; using %q", reference, err, beside)
	return beside, nil
}

func (f *File) existing(from, reference string) (string, error) {
	name, err := f.Resolve(from, reference)
	if err != nil {
		return "", err
	}
	_, err = f.stat(name)
	return name, err
}

// cause strips the operation and path from an error, since callers name the file themselves.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
