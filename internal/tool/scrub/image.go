package scrub

import (
	"bytes"
	"io"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/exr"
)

// Role is how an image is read, which decides how much of a TIFF is drawn.
type Role int

// Roles.
const (
	Texture Role = iota // the first image alone
	Drape               // with its mask, and its overviews if it is too large for a texture
	Heights             // with all its masks and overviews
)

// Image copies a PNG, JPEG, WebP, TIFF, BMP, OpenEXR or Radiance file. Any other, such as raw heights, is copied whole.
// A TIFF is streamed, since it may be larger than memory.
func Image(w io.Writer, r io.ReaderAt, size int64, role Role) error {
	head := make([]byte, min(size, 16))
	if _, err := io.ReadFull(io.NewSectionReader(r, 0, size), head); err != nil {
		return err
	}
	starts := func(signatures ...string) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(head, []byte(s)) })
	}
	var scrub func([]byte) ([]byte, error)
	switch {
	case starts("II*\x00", "MM\x00*", "II+\x00", "MM\x00+"):
		return scrubTIFF(w, r, size, role)
	case starts(pngSignature):
		scrub = scrubPNG
	case starts("\xff\xd8\xff"), starts("\xff\xd8") && role != Heights:
		scrub = scrubJPEG
	case starts("RIFF") && bytes.Contains(head, []byte("WEBP")):
		scrub = scrubWebP
	case exr.Is(head):
		scrub = scrubEXR
	case starts("#?") && role == Texture: // raw heights can start with any two bytes
		scrub = scrubRadiance
	case starts("BM") && role != Heights:
		scrub = scrubBMP
	default:
		_, err := io.Copy(w, io.NewSectionReader(r, 0, size))
		return err
	}
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(r, 0, size), data)
	if err == nil {
		data, err = scrub(data)
	}
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// scrubTexture is [Image] for a texture in memory.
func scrubTexture(data []byte) ([]byte, error) {
	var out bytes.Buffer
	err := Image(&out, bytes.NewReader(data), int64(len(data)), Texture)
	return out.Bytes(), err
}
