package material

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"io/fs"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/internal/codec/imagefile"
)

const maxImageBytes = 2 << 30

// imageFile is an image that is open at its start.
type imageFile struct {
	fs.File
	length int64
	isEXR  bool
}

func openImage(files fs.FS, name string) (f imageFile, err error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return f, err
	}
	f.length = info.Size()
	if f.length > maxImageBytes {
		return f, fmt.Errorf("%d bytes is over the limit of %d for a texture", f.length, int64(maxImageBytes))
	}
	file, err := files.Open(name)
	if err != nil {
		return f, err
	}
	var head [4]byte
	_, _ = io.ReadFull(file, head[:]) // the decoder reports a failure
	_ = file.Close()                  // reopened below, since a member of a zip file cannot seek
	f.isEXR = exr.Is(head[:])
	f.File, err = files.Open(name)
	return f, err
}

// openEXR reads the header. For a member of a zip file, it first unpacks up to length bytes into memory.
func (f imageFile) openEXR(length int64) (*exr.File, error) {
	if at, ok := f.File.(io.ReaderAt); ok {
		return exr.Open(at, f.length)
	}
	data := make([]byte, min(length, f.length))
	if _, err := io.ReadFull(f, data); err != nil {
		return nil, err
	}
	return exr.Open(bytes.NewReader(data), f.length)
}

// measure returns an image's size from its header, or why it cannot be a texture.
func measure(files fs.FS, name string) (image.Point, error) {
	f, err := openImage(files, name)
	if err != nil {
		return image.Point{}, err
	}
	defer func() { _ = f.Close() }() // only read from
	if !f.isEXR {
		return imagefile.Measure(f.File, f.length, imagefile.CheckTexture)
	}
	const maxHeaderBytes = 4 << 20
	file, err := f.openEXR(maxHeaderBytes)
	if err != nil {
		return image.Point{}, err
	}
	return image.Pt(file.Width, file.Height), imagefile.CheckTexture(file.Width, file.Height)
}

// countTexels returns 0 for a file that cannot be read.
func countTexels(files fs.FS, name string) int {
	size, err := measure(files, name)
	if err != nil {
		return 0
	}
	return size.X * size.Y
}

// readImage decodes an image for a role. Each note is meant to follow the file's name.
func readImage(files fs.FS, name string, r role) (img image.Image, notes []string, err error) {
	if _, err := measure(files, name); err != nil {
		return nil, nil, err
	}
	f, err := openImage(files, name)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = f.Close() }() // only read from
	if !f.isEXR {
		img, _, err = imagefile.Decode(f.File)
		return img, nil, err
	}
	file, err := f.openEXR(f.length)
	if err != nil {
		return nil, nil, err
	}
	return readEXR(file, r)
}
