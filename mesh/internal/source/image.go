package source

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // The formats that models name.
	_ "image/png"

	_ "golang.org/x/image/bmp" // As above.
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/mesh"
)

// Texture returns a new untransformed texture of the image with the given label, which it loads
// and decodes the first time. Where that fails it leaves a note and returns nil, since the shape
// is of use without its images.
func (f *File) Texture(label string, load func() ([]byte, error)) *mesh.Texture {
	t, ok := f.images[label]
	if !ok {
		var err error
		if t, err = f.decode(load); err != nil {
			f.Notef("image %s skipped: %v", label, err)
		}
		f.images[label] = t
	}
	if t == nil {
		return nil
	}
	return new(*t)
}

// TextureFile is Texture for the image that Locate finds.
func (f *File) TextureFile(from, reference string) *mesh.Texture {
	name, err := f.Locate(from, reference)
	if err != nil {
		f.Notef("image %.200q skipped: %v", reference, err)
		return nil
	}
	return f.Texture(fmt.Sprintf("%q", name), func() ([]byte, error) { return f.Read(name) })
}

// ReservePixels counts an image against the limits, before it is allocated.
func (f *File) ReservePixels(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxImageSide {
		return fmt.Errorf("%d x %d pixels is outside the limit of 1 to %d a side", width, height, maxImageSide)
	}
	if err := CheckCount("pixels in all images", f.pixels+width*height, maxPixels); err != nil {
		return err
	}
	f.pixels += width * height
	return nil
}

func (f *File) decode(load func() ([]byte, error)) (*mesh.Texture, error) {
	data, err := load()
	if err != nil {
		return nil, err
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := f.ReservePixels(config.Width, config.Height); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(parallel.Yielding(bytes.NewReader(data)))
	if err != nil {
		return nil, err
	}
	// A copy, so that a texture does not keep a whole GLB in memory.
	return &mesh.Texture{Image: img, Scale: [2]float64{1, 1}, Encoded: bytes.Clone(data), MIME: "image/" + format}, nil
}
