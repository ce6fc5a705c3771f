// Package exampletest runs the examples that write a picture.
package exampletest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

// Picture returns what an example writes at some size.
func Picture(t *testing.T, run func(path string, width, height int) error, width, height int) *image.RGBA {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture.png")
	if err := run(path, width, height); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	if decoded.Bounds() != picture.Rect {
		t.Fatalf("the picture is %v, want %v", decoded.Bounds(), picture.Rect)
	}
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}
