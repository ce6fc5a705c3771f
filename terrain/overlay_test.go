package terrain_test

import (
	"image"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/terrain"
)

// uncomparable is an image whose values make == panic.
type uncomparable struct {
	*image.Gray
	_ []byte
}

func TestAnImageThatCannotBeComparedIsRefused(t *testing.T) {
	ground, err := terrain.FromFunc(2, 2, 1, func(_, _ float64) float64 { return 0 })
	if err != nil {
		t.Fatal(err)
	}
	img := uncomparable{Gray: image.NewGray(image.Rect(0, 0, 2, 2))}
	ground.Overlay.Drape.Image = img
	if err := ground.Validate(); err == nil || !strings.Contains(err.Error(), "use a pointer") {
		t.Errorf("the value gives %v", err)
	}
	ground.Overlay.Drape.Image = &img
	if err := ground.Validate(); err != nil {
		t.Errorf("a pointer gives %v", err)
	}
}
