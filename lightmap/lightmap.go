// Package lightmap stores baked light. Package bake makes a [Lightmap], and a scene draws with it:
//
//	scene.Lightmap, err = lightmap.Read(os.DirFS("baked"), "lightmap.bin")
//
// A lightmap holds the diffuse light from the sky, from emissive surfaces and from every bounce. Direct light from
// the sun and the scene's lights is left to the renderer. The terrain and each object are found in a lightmap by their
// shape and position, so anything that has been moved or reshaped since the bake is lit by the sky instead.
package lightmap

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/scarp3d/scarp/internal/storedbake"
)

// Version is the version of the file format that this package writes, and the newest that it reads.
const Version = 1

const magic = "SCARP LIGHT\n"

// Lightmap is the baked light of a scene. It never changes, so scenes, renderers and goroutines can share one.
type Lightmap storedbake.Opaque

func (l *Lightmap) bake() *storedbake.Bake { return (*storedbake.Opaque)(l).Unwrap() }

// Size returns the size of the atlas in texels.
func (l *Lightmap) Size() (width, height int) { return l.bake().Width, l.bake().Height }

// channels is the number of planes that the texels are stored in: three of radiance, then three of its gradient.
const channels = 6

// header starts the gzip stream that follows a file's magic and version. The objects, faces and texels come after it.
// The order and types of these fields are the format, which docs/baking.md describes. Any change needs a new [Version].
type header struct {
	Width, Height, Objects, Faces uint32
	Terrain                       storedbake.Terrain
	Warp                          storedbake.Warp
	WarpTarget                    uint32
	Scene                         storedbake.SceneHash
}

// Write writes the lightmap as a file that [Read] takes.
func (l *Lightmap) Write(w io.Writer) error {
	b := l.bake()
	if err := b.Validate(); err != nil {
		return fmt.Errorf("the lightmap cannot be written: %w", err)
	}
	if _, err := w.Write(binary.LittleEndian.AppendUint32([]byte(magic), Version)); err != nil {
		return err
	}
	compressed := gzip.NewWriter(w)
	head := header{uint32(b.Width), uint32(b.Height), uint32(len(b.Objects)), uint32(len(b.Faces)), b.Terrain, b.Warp, b.WarpTarget, b.Scene}
	n := len(b.Radiance)
	planes := make([]uint16, channels*n)
	for i := range n {
		for k := range 3 {
			planes[k*n+i], planes[(3+k)*n+i] = b.Radiance[i][k], b.Gradient[i][k]
		}
	}
	for _, part := range []any{head, b.Objects, b.Faces, planes} {
		if err := binary.Write(compressed, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return compressed.Close()
}

// Read reads a lightmap's file. It refuses one that is damaged, or newer than [Version].
func Read(files fs.FS, name string) (*Lightmap, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	l, err := decode(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return l, nil
}

func decode(r io.Reader) (*Lightmap, error) {
	var start [len(magic) + 4]byte
	if _, err := io.ReadFull(r, start[:]); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	if !bytes.HasPrefix(start[:], []byte(magic)) {
		return nil, errors.New("it is not a Scarp lightmap")
	}
	switch version := binary.LittleEndian.Uint32(start[len(magic):]); {
	case version > Version:
		return nil, fmt.Errorf("the lightmap has format version %d, and this Scarp reads up to %d: update Scarp, or bake again", version, Version)
	case version == 0:
		return nil, errors.New("the lightmap is damaged: it has no format version")
	}
	b, err := decodeBake(r)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ends early")
	}
	if err != nil {
		return nil, fmt.Errorf("the lightmap is damaged: %w", err)
	}
	return (*Lightmap)(storedbake.Wrap(b)), nil
}

func decodeBake(compressed io.Reader) (b storedbake.Bake, err error) {
	r, err := gzip.NewReader(compressed)
	if err != nil {
		return b, err
	}
	var head header
	if err := binary.Read(r, binary.LittleEndian, &head); err != nil {
		return b, err
	}
	if max(head.Width, head.Height) > storedbake.MaxSide || head.Objects > storedbake.MaxObjects || head.Faces > storedbake.MaxFaces {
		return b, fmt.Errorf("%dx%d texels, %d objects and %d faces are over the limits of %d a side, %d and %d",
			head.Width, head.Height, head.Objects, head.Faces, storedbake.MaxSide, storedbake.MaxObjects, storedbake.MaxFaces)
	}
	b = storedbake.Bake{Width: int(head.Width), Height: int(head.Height), Terrain: head.Terrain, Warp: head.Warp, WarpTarget: head.WarpTarget, Scene: head.Scene}
	b.Objects = readArray[storedbake.Object](r, int(head.Objects), &err)
	b.Faces = readArray[[4]storedbake.Corner](r, int(head.Faces), &err)
	n := b.Width * b.Height
	planes := readArray[uint16](r, channels*n, &err)
	if err != nil {
		return b, err
	}
	// gzip verifies the checksum only when the stream is read to its end.
	extra, err := io.CopyN(io.Discard, r, 1)
	if extra > 0 {
		return b, errors.New("it goes on past its end")
	}
	if !errors.Is(err, io.EOF) {
		return b, err
	}
	b.Radiance, b.Gradient = make([][4]uint16, n), make([][4]uint16, n)
	for i := range n {
		for k := range 3 {
			b.Radiance[i][k], b.Gradient[i][k] = planes[k*n+i], planes[(3+k)*n+i]
		}
	}
	return b, b.Validate()
}

// readArray reads count values and sets *err, or does nothing if that is set already.
// The result grows as data arrives, so that a header alone cannot claim much memory.
func readArray[T any](r io.Reader, count int, err *error) (values []T) {
	chunk := make([]T, min(count, 1<<14))
	for *err == nil && len(values) < count {
		chunk = chunk[:min(len(chunk), count-len(values))]
		*err = binary.Read(r, binary.LittleEndian, chunk)
		values = append(values, chunk...)
	}
	return values
}
