package source

import (
	"bytes"
	"fmt"

	"github.com/scarp3d/scarp/internal/codec/imagefile"
	"github.com/scarp3d/scarp/mesh"
)

// Texture returns a new untransformed texture of the image with the given label, which it loads
// and decodes the first time. Where that fails it leaves a note and returns nil, since the shape
// is of use without its images.
func (f *File) Texture(label string, load func() ([]byte, error)) *mesh.Texture {
	return f.texture(label, label, load)
}

func (f *File) texture(key, label string, load func() ([]byte, error)) *mesh.Texture {
	t, ok := f.images[key]
	if !ok {
		var err error
		t, err = f.decode(load)
		if err != nil {
			f.Notef("image %s skipped: %v", label, err)
		}
		f.images[key] = t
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
	return f.TextureIn(name, fmt.Sprintf("%q", name))
}

// TextureIn is Texture for a file named by Resolve or Locate.
func (f *File) TextureIn(name, label string) *mesh.Texture {
	t := f.texture("file "+name, label, func() ([]byte, error) { return f.Read(name) })
	if t != nil {
		f.Uses(name)
	}
	return t
}

// ReservePixels counts an image against the limits, before it is allocated.
func (f *File) ReservePixels(width, height int) error {
	if err := imagefile.CheckTexture(width, height); err != nil {
		return err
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
	if _, err := imagefile.Measure(bytes.NewReader(data), int64(len(data)), f.ReservePixels); err != nil {
		return nil, err
	}
	img, format, err := imagefile.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// A copy, so that a texture does not keep a whole GLB in memory.
	return &mesh.Texture{Image: img, Scale: [2]float64{1, 1}, Encoded: bytes.Clone(data), MIME: "image/" + format}, nil
}
