package heightfield

import (
	"context"
	"image"

	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// resample returns an area of a level of pages, whose sample i lies on the raster's sample i * 2^pageLevel.
// An overview's samples lie elsewhere, at the centres of its pixels, so they are interpolated with a separable bicubic filter.
func (levels rasterLevels) resample(ctx context.Context, pageLevel int, area image.Rectangle) (Tile, error) {
	out := NewTile(area)
	if pageLevel == 0 {
		return out, levels[0].read(ctx, out)
	}
	levels = levels.fineEnoughFor(pageLevel)
	l := levels[len(levels)-1].reducedTo(pageLevel)
	across, down := newTaps(area.Min.X, area.Max.X, pageLevel, l.step[0], l.size.X), newTaps(area.Min.Y, area.Max.Y, pageLevel, l.step[1], l.size.Y)
	from := NewTile(image.Rect(across[0].first-1, down[0].first-1, across[len(across)-1].first+3, down[len(down)-1].first+3).
		Intersect(image.Rectangle{Max: l.size}))
	if err := l.read(ctx, from); err != nil {
		return out, err
	}
	rows := NewTile(image.Rect(0, from.Area.Min.Y, len(across), from.Area.Max.Y))
	for p := range rect.Points(rows.Area) {
		x := across[p.X].first
		rows.Values[rows.Index(p.X, p.Y)] = across[p.X].interpolate(from.At(x-1, p.Y), from.At(x, p.Y), from.At(x+1, p.Y), from.At(x+2, p.Y))
	}
	for j, tap := range down {
		for i := range across {
			y := tap.first
			out.Values[j*len(across)+i] = tap.interpolate(rows.At(i, y-1), rows.At(i, y), rows.At(i, y+1), rows.At(i, y+2))
		}
	}
	return out, nil
}

// tap is the filter for one output sample, which lies at t from the input sample `first` to the next.
// At the ends of a row, t is outside 0 to 1 and the filter extrapolates.
type tap struct {
	first   int
	t       float32
	weights [4]float32
}

// newTaps returns the taps for a run of a page level's samples, from an input with some step and size.
func newTaps(from, to, pageLevel int, step float64, size int) (taps []tap) {
	for i := from; i < to; i++ {
		at := 0.0
		if size > 1 {
			at = min((float64(i<<pageLevel)+0.5)/step-0.5, float64(size+2))
		}
		first := max(min(int(at), size-2), 0)
		w := Bicubic.Weights(at - float64(first))
		taps = append(taps, tap{first, float32(at - float64(first)), [4]float32{float32(w[0]), float32(w[1]), float32(w[2]), float32(w[3])}})
	}
	return taps
}

// interpolate filters four samples in a row. Where some are nodata, it falls back to linear and then to nearest.
func (t *tap) interpolate(a, b, c, d float32) float32 {
	if cubic := t.weights[0]*(a-b) + t.weights[2]*(c-b) + t.weights[3]*(d-b); !IsNoData(cubic) {
		return b + cubic
	}
	switch linear := b + (c-b)*t.t; {
	case !IsNoData(linear):
		return linear
	case t.t < 0.5:
		return b
	}
	return c
}
