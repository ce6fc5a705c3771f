package material

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// ReadCube reads a [Set.HeightCube] from a folder of images named px, nx, py, ny, pz and nz.
func ReadCube(files fs.FS) (cube [6]image.Image, err error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return cube, cmp.Or(errors.Unwrap(err), err) // unwrapped, since the error would name the folder "."
	}
	for i, face := range []string{"px", "nx", "py", "ny", "pz", "nz"} {
		found := slices.IndexFunc(entries, func(e fs.DirEntry) bool {
			name := strings.ToLower(e.Name())
			return slices.Contains(imageExtensions, path.Ext(name)) && name == face+path.Ext(name)
		})
		if found < 0 {
			return cube, fmt.Errorf("a cube map needs an image such as %s.png, and there is none", face)
		}
		cube[i], _, err = readImage(files, entries[found].Name(), "")
		if err != nil {
			return cube, fmt.Errorf("%s: %w", entries[found].Name(), err)
		}
	}
	return cube, nil
}
