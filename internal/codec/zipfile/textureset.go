package zipfile

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// A texture set's images are already compressed, and are all held in memory at once. So its zip file may unpack to only
// maxExpansion times its size, plus an allowance for uncompressed single-colour maps.
const (
	maxExpansion = 100
	allowance    = 256 << 20
)

// OpenSet returns the files of a texture set, which is a folder or a zip file, and a function to call after reading them.
func OpenSet(path string) (files fs.FS, done func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	done = func() { _ = file.Close() } // only read from
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		return os.DirFS(path), done, nil
	} else if err == nil {
		files, err = Open(file, info.Size(), min(MaxUnpacked, allowance+maxExpansion*info.Size()))
	}
	if errors.Is(err, zip.ErrFormat) {
		err = fmt.Errorf("a texture set is a folder or a zip file: %w", zip.ErrFormat)
	}
	if err != nil {
		done()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return files, done, nil
}
