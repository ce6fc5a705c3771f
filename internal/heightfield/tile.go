package heightfield

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/chewxy/math32"
)

// NoData is the value of a sample in a hole.
var NoData = float32(math.NaN())

// IsNoData reports whether a sample is NaN.
func IsNoData(value float32) bool { return math32.IsNaN(value) }

// Tile is a rectangle of samples, stored in rows.
type Tile struct {
	Area   image.Rectangle
	Values []float32
}

// NewTile returns a tile of zeros.
func NewTile(area image.Rectangle) Tile { return Tile{area, make([]float32, area.Dx()*area.Dy())} }

// Index returns the position of a sample in Values.
func (t Tile) Index(x, y int) int { return (y-t.Area.Min.Y)*t.Area.Dx() + x - t.Area.Min.X }

// At returns a sample, or NoData outside the tile.
func (t Tile) At(x, y int) float32 {
	if !image.Pt(x, y).In(t.Area) {
		return NoData
	}
	return t.Values[t.Index(x, y)]
}

// Row returns the samples of row y, from one column up to but excluding another.
func (t Tile) Row(from, to, y int) []float32 { return t.Values[t.Index(from, y):][:to-from] }

// CopyFrom copies the samples where two tiles overlap.
func (t Tile) CopyFrom(source Tile) {
	both := t.Area.Intersect(source.Area)
	for y := both.Min.Y; y < both.Max.Y; y++ {
		copy(t.Row(both.Min.X, both.Max.X, y), source.Row(both.Min.X, both.Max.X, y))
	}
}

// Crop returns a copy of an area, with zeros outside the tile.
func (t Tile) Crop(area image.Rectangle) Tile {
	part := NewTile(area)
	part.CopyFrom(t)
	return part
}

// MinMax returns the lowest and highest sample in an area, ignoring nodata. If there is none, low is above high.
func (t Tile) MinMax(area image.Rectangle) (low, high float32) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	area = area.Intersect(t.Area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, value := range t.Row(area.Min.X, area.Max.X, y) {
			if value < low {
				low = value
			}
			if value > high {
				high = value
			}
		}
	}
	return low, high
}

// ExtrapolateBorder sets the ring of samples just outside inner, as far as it lies within area.
// Each is extrapolated linearly from the two samples inside it, so that a ramp stays a ramp.
func (t Tile) ExtrapolateBorder(inner, area image.Rectangle) {
	extrapolate := func(x, y, inwardX, inwardY int) {
		if image.Pt(x, y).In(area) {
			t.Values[t.Index(x, y)] = 2*t.At(x+inwardX, y+inwardY) - t.At(x+2*inwardX, y+2*inwardY)
		}
	}
	for y := max(area.Min.Y, inner.Min.Y); y < min(area.Max.Y, inner.Max.Y); y++ {
		extrapolate(inner.Min.X-1, y, 1, 0)
		extrapolate(inner.Max.X, y, -1, 0)
	}
	for x := area.Min.X; x < area.Max.X; x++ {
		extrapolate(x, inner.Min.Y-1, 0, 1)
		extrapolate(x, inner.Max.Y, 0, -1)
	}
}

func (t Tile) hasNoData() bool { return slices.ContainsFunc(t.Values, IsNoData) }

// checkFinite returns an error that names the first infinite sample.
func (t Tile) checkFinite() error {
	for i, value := range t.Values {
		if value > math.MaxFloat32 || value < -math.MaxFloat32 {
			return fmt.Errorf("the height at column %d, row %d is %v", t.Area.Min.X+i%t.Area.Dx(), t.Area.Min.Y+i/t.Area.Dx(), value)
		}
	}
	return nil
}
