package site

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/scarp3d/scarp/internal/zipfile"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// recorder notes the files that a reader opens.
type recorder struct {
	files fs.FS
	mutex sync.Mutex
	names []string
}

func (r *recorder) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(r.files, name); err == nil && !info.IsDir() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.names = append(r.names, name)
	}
	return r.files.Open(name)
}

func (r *recorder) opened() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(r.names)))
}

// modelFiles lists a mesh file with its buffers, libraries and images. As in loading it, none is outside its folder.
func modelFiles(dir, name string) ([]string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // only read from
	model, err := meshfile.Read(root.FS(), name)
	if err != nil {
		return nil, err
	}
	return model.Files, nil
}

func cubeFiles(files fs.FS, dir string) ([]string, error) {
	r := &recorder{files: files}
	faces, err := fs.Sub(r, dir)
	if err == nil {
		_, err = material.ReadCube(faces)
	}
	return r.opened(), err
}

func filesIn(files fs.FS, dir string) (names []string, err error) {
	err = fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// copySet copies the maps of a texture set that have a role, and returns the name of the folder that holds them.
func copySet(from, name string, isFolder bool, to string) (string, error) {
	files, done, err := zipfile.OpenSet(filepath.Join(from, name))
	if err != nil {
		return "", err
	}
	defer done()
	if !isFolder {
		name += ".maps"
	}
	set, err := material.Read(files)
	if err != nil {
		return "", err
	}
	to = filepath.Join(to, name)
	used := slices.Compact(slices.Sorted(maps.Values(set.Files)))
	if err := copyFiles(files, used, to); err != nil {
		return "", err
	}
	// A name is read against the others in its set, so the names of those that were left out can matter.
	if copied, err := material.Read(os.DirFS(to)); err == nil && maps.Equal(copied.Files, set.Files) && copied.DirectX == set.DirectX {
		return name, nil
	}
	all, err := filesIn(files, ".")
	for _, other := range all {
		if !slices.Contains(used, other) && filepath.IsLocal(other) && slices.Contains(imageExtensions, strings.ToLower(path.Ext(other))) {
			empty := filepath.Join(to, other)
			err = errors.Join(err, os.MkdirAll(filepath.Dir(empty), 0o755), os.WriteFile(empty, nil, 0o644))
		}
	}
	return name, err
}

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".exr"}
