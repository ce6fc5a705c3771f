package site

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/terrain/elevation"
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
	r := &recorder{files: root.FS()}
	_, err = meshfile.Read(r, name)
	return r.opened(), err
}

func cubeFiles(files fs.FS, dir string) ([]string, error) {
	r := &recorder{files: files}
	faces, err := fs.Sub(r, dir)
	if err == nil {
		_, err = material.ReadCube(faces)
	}
	return r.opened(), err
}

// tileFiles lists the elevation data in a folder. Raw tiles that only the scene's settings explain go by their extension.
func tileFiles(ctx context.Context, files fs.FS, dir string) ([]string, error) {
	r := &recorder{files: files}
	_, unread := elevation.OpenFS(ctx, r, dir, elevation.Options{})
	if unread == nil {
		return r.opened(), nil
	}
	all, err := filesIn(files, dir)
	return slices.DeleteFunc(all, func(name string) bool {
		return !slices.ContainsFunc(r.opened(), func(tile string) bool { return path.Ext(tile) == path.Ext(name) })
	}), err
}

// withCompanions lists a raster and the files beside it that place it on the Earth.
func withCompanions(files fs.FS, name string) []string {
	names, extension := []string{name}, path.Ext(name)
	endings := []string{".prj", ".wld", extension + ".aux.xml", extension + "w"}
	if len(extension) > 2 {
		endings = append(endings, extension[:2]+extension[len(extension)-1:]+"w") // as in .tfw
	}
	entries, _ := fs.ReadDir(files, path.Dir(name)) // a folder that cannot be listed has none
	for _, entry := range entries {
		other := path.Join(path.Dir(name), entry.Name())
		ending, ok := strings.CutPrefix(other, strings.TrimSuffix(name, extension))
		if ok && slices.ContainsFunc(endings, func(known string) bool { return strings.EqualFold(known, ending) }) {
			names = append(names, other)
		}
	}
	return names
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
	files := os.DirFS(filepath.Join(from, name))
	if !isFolder {
		archive, err := zip.OpenReader(filepath.Join(from, name))
		if err != nil {
			return "", err
		}
		defer func() { _ = archive.Close() }() // only read from
		files, name = archive, name+".maps"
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
	// A name is read against the others in its set, so those that were left out can matter.
	if copied, err := material.Read(os.DirFS(to)); err == nil && maps.Equal(copied.Files, set.Files) && copied.DirectX == set.DirectX {
		return name, nil
	}
	all, err := filesIn(files, ".")
	images := slices.DeleteFunc(all, func(name string) bool { return !slices.Contains(imageExtensions, strings.ToLower(path.Ext(name))) })
	return name, errors.Join(err, copyFiles(files, images, to))
}

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".exr"}
