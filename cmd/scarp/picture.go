package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/cli"
)

// pictureSpec is one picture to render. Its size is in pixels.
type pictureSpec struct {
	scene         *scarp.Scene
	view          scarp.View
	width, height int
}

// drawFunc renders a picture and returns the function that encodes it.
type drawFunc func(context.Context, *scarp.Renderer, pictureSpec) (encode func(io.Writer) error, err error)

// pictureFormat chooses how to render and encode by a file's extension.
func pictureFormat(path string) (drawFunc, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return drawImage(png.Encode), nil
	case ".jpg", ".jpeg":
		return drawJPEG, nil
	case ".pfm":
		return drawFloats, nil
	}
	if path == "" {
		return nil, cli.Usagef("name the picture to write, as in -o picture.png")
	}
	return nil, cli.Usagef("%s: the picture must be .png, .jpg or .pfm", path)
}

func drawImage(encode func(io.Writer, image.Image) error) drawFunc {
	return func(ctx context.Context, r *scarp.Renderer, s pictureSpec) (func(io.Writer) error, error) {
		img, err := r.ImageContext(ctx, s.scene, s.view, s.width, s.height)
		return func(w io.Writer) error { return encode(w, img) }, err
	}
}

func drawJPEG(ctx context.Context, r *scarp.Renderer, s pictureSpec) (func(io.Writer) error, error) {
	if s.scene.Render.Transparent {
		return nil, cli.Usagef("render.transparent: a JPEG has no alpha; write a .png")
	}
	return drawImage(func(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 92}) })(ctx, r, s)
}

func drawFloats(ctx context.Context, r *scarp.Renderer, s pictureSpec) (func(io.Writer) error, error) {
	floats, err := r.FloatsContext(ctx, s.scene, s.view, s.width, s.height)
	return func(w io.Writer) error { return writePFM(w, floats) }, err
}

// writePFM writes a colour Portable Float Map: a negative scale means little-endian, and the bottom row is first.
func writePFM(w io.Writer, f *scarp.Floats) error {
	_, err := fmt.Fprintf(w, "PF\n%d %d\n-1.0\n", f.Width, f.Height)
	for y := f.Height - 1; y >= 0 && err == nil; y-- {
		err = binary.Write(w, binary.LittleEndian, f.Pixels[y*f.Width:][:f.Width])
	}
	return err
}
