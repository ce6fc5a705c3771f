package sky

import (
	"fmt"
	"io"
	"os"

	"github.com/scarp3d/scarp/internal/codec/exr"
)

// Open reads a Radiance .hdr or an OpenEXR file.
func Open(path string) (*Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	image, err := Read(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return image, nil
}

// Read is [Open] for a file of some size in bytes.
func Read(r io.ReaderAt, size int64) (*Image, error) {
	head := make([]byte, 4)
	if n, _ := r.ReadAt(head, 0); n < len(head) || !exr.Is(head) {
		return readRadiance(io.NewSectionReader(r, 0, size))
	}
	file, err := exr.Open(r, size)
	if err != nil {
		return nil, err
	}
	if err := checkSize(file.Width, file.Height); err != nil {
		return nil, err
	}
	names := file.RGB()
	planes, err := file.Read(names[:]...)
	if err != nil {
		return nil, err
	}
	return imageOfPlanes(file.Width, file.Height, [3][]float32(planes))
}
