package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// copyScene writes a document as a scene file, and beside it copies of as much of its files as it uses.
// The document is left pointing at those.
func copyScene(ctx context.Context, document *scenefile.Document, used []string, path string) error {
	dir := filepath.Dir(path)
	folders := map[string]string{} // of the copies, by that of the originals; files that lay apart may share a name
	err := document.Relocate(func(key, source string) (string, error) {
		if strings.Contains(source, "://") {
			return "", fmt.Errorf("%s is a URL, and a site makes no outside request; download the file, and name that", key)
		} else if !slices.Contains(used, source) {
			return "", nil
		}
		root, name, err := rootOf(key, source)
		if err != nil {
			return "", err
		}
		if folders[root] == "" {
			folders[root] = filepath.Join(dir, strings.TrimSuffix("files-"+strconv.Itoa(len(folders)+1), "-1"))
		}
		if name, err = copySource(ctx, key, root, name, folders[root]); err != nil {
			return "", fmt.Errorf("%s: %w", source, err)
		}
		return filepath.Join(folders[root], name), ctx.Err()
	})
	var text bytes.Buffer
	if err == nil {
		err = errors.Join(os.MkdirAll(dir, 0o755), document.Write(&text, dir))
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}

// webTile is a path whose folders tell its place on the Earth, as in 11/385/803.png.
var webTile = regexp.MustCompile(`/\d+/\d+/\d+(@2x)?\.\w+$`)

// rootOf splits a source's path into a folder, and as much of the rest as its reader goes by.
func rootOf(key, source string) (root, name string, err error) {
	if root, err = filepath.EvalSymlinks(filepath.Dir(source)); err != nil {
		return "", "", err
	}
	whole, err := filepath.Abs(filepath.Join(root, filepath.Base(source)))
	if err == nil && isModel(key) { // its files are beside the real one
		whole, err = filepath.EvalSymlinks(whole)
	}
	if err != nil {
		return "", "", err
	}
	if root = filepath.Dir(whole); key == terrainKey && webTile.MatchString(filepath.ToSlash(whole)) {
		root = filepath.Dir(filepath.Dir(root))
	}
	name, err = filepath.Rel(root, whole)
	return root, filepath.ToSlash(name), err
}

// copySource copies what a setting reads from one folder to another, and returns the name to give the setting.
func copySource(ctx context.Context, key, from, name, to string) (string, error) {
	files := os.DirFS(from)
	info, err := fs.Stat(files, name)
	if err != nil {
		return "", err
	}
	names := []string{name}
	switch last := key[strings.LastIndex(key, ".")+1:]; {
	case isModel(key):
		names, err = modelFiles(from, name)
	case key == terrainKey, strings.HasPrefix(key, "terrain.drape."), strings.HasPrefix(key, "terrain.splat."):
		names, err = elevation.Files(ctx, files, name)
	case last == "cube_map" && info.IsDir():
		names, err = cubeFiles(files, name)
	case info.IsDir(), strings.EqualFold(filepath.Ext(name), ".zip"):
		return copySet(from, name, info.IsDir(), to)
	}
	if err != nil {
		return "", err
	}
	return name, copyFiles(files, names, to)
}

const terrainKey = "terrain.source"

func isModel(key string) bool {
	parts := strings.Split(key, ".")
	return len(parts) == 3 && parts[0] == "objects" && parts[2] == "source"
}

func copyFiles(files fs.FS, names []string, dir string) error {
	for _, name := range names {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%q cannot be a file's name here", name)
		}
		if err := copyFile(files, name, filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(files fs.FS, name, path string) error {
	in, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // only read from
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
