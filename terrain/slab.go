package terrain

import (
	"image"
	"math"
	"slices"
)

// nodata is the value of a sample in a hole.
var nodata = float32(math.NaN())

func isVoid(value float32) bool { return value != value }

// slab is a rectangle of samples, in rows.
type slab struct {
	area   image.Rectangle
	values []float32
}

func newSlab(area image.Rectangle) slab { return slab{area, make([]float32, area.Dx()*area.Dy())} }

func (s slab) index(x, y int) int { return (y-s.area.Min.Y)*s.area.Dx() + x - s.area.Min.X }

// at returns a sample, or nodata outside the slab.
func (s slab) at(x, y int) float32 {
	if !image.Pt(x, y).In(s.area) {
		return nodata
	}
	return s.values[s.index(x, y)]
}

// span returns the samples of a row from one column up to another.
func (s slab) span(from, to, y int) []float32 { return s.values[s.index(from, y):][:to-from] }

// paste copies the samples that another slab has in common with this one.
func (s slab) paste(other slab) {
	both := s.area.Intersect(other.area)
	for y := both.Min.Y; y < both.Max.Y; y++ {
		copy(s.span(both.Min.X, both.Max.X, y), other.span(both.Min.X, both.Max.X, y))
	}
}

// cut returns a copy of an area, with zeros outside the slab.
func (s slab) cut(area image.Rectangle) slab {
	part := newSlab(area)
	part.paste(s)
	return part
}

func (s slab) hasVoids() bool { return slices.ContainsFunc(s.values, isVoid) }

// extremes returns the least and the greatest sample in an area. If it has none, low is above high.
func (s slab) extremes(area image.Rectangle) (low, high float32) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	area = area.Intersect(s.area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, value := range s.span(area.Min.X, area.Max.X, y) {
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

// extend sets those samples of an area that lie just outside `inner`, in line with its last two, so that a ramp stays a ramp.
func (s slab) extend(inner, area image.Rectangle) {
	carry := func(x, y, inX, inY int) {
		if image.Pt(x, y).In(area) {
			s.values[s.index(x, y)] = 2*s.at(x+inX, y+inY) - s.at(x+2*inX, y+2*inY)
		}
	}
	for y := max(area.Min.Y, inner.Min.Y); y < min(area.Max.Y, inner.Max.Y); y++ {
		carry(inner.Min.X-1, y, 1, 0)
		carry(inner.Max.X, y, -1, 0)
	}
	for x := area.Min.X; x < area.Max.X; x++ {
		carry(x, inner.Min.Y-1, 0, 1)
		carry(x, inner.Max.Y, 0, -1)
	}
}
