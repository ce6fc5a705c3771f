package terrain

import (
	"context"
	"image"
)

// sample returns an area of a level of pages, whose sample i lies on the raster's sample i * 2^level.
func (levels rasterLevels) sample(ctx context.Context, level int, area image.Rectangle) (slab, error) {
	out := newSlab(area)
	if level == 0 {
		return out, levels[0].read(ctx, out)
	}
	l := levels[levels.within(level)-1].towards(level)
	across, down := tapsOf(area.Min.X, area.Max.X, level, l.step[0], l.size.X), tapsOf(area.Min.Y, area.Max.Y, level, l.step[1], l.size.Y)
	from := newSlab(image.Rect(across[0].first-1, down[0].first-1, across[len(across)-1].first+3, down[len(down)-1].first+3).
		Intersect(image.Rectangle{Max: l.size}))
	if err := l.read(ctx, from); err != nil {
		return out, err
	}
	rows := newSlab(image.Rect(0, from.area.Min.Y, len(across), from.area.Max.Y))
	for p := range pointsOf(rows.area) {
		x := across[p.X].first
		rows.values[rows.index(p.X, p.Y)] = across[p.X].blend(from.at(x-1, p.Y), from.at(x, p.Y), from.at(x+1, p.Y), from.at(x+2, p.Y))
	}
	for j, tap := range down {
		for i := range across {
			y := tap.first
			out.values[j*len(across)+i] = tap.blend(rows.at(i, y-1), rows.at(i, y), rows.at(i, y+1), rows.at(i, y+2))
		}
	}
	return out, nil
}

// tap is a place between a sample and the next, or beyond them at the end of a row.
type tap struct {
	first   int
	t       float32
	weights [4]float32
}

func tapsOf(from, to, level int, step float64, size int) (taps []tap) {
	for i := from; i < to; i++ {
		at := 0.0
		if size > 1 {
			at = min((float64(i<<level)+0.5)/step-0.5, float64(size+2))
		}
		first := max(min(int(at), size-2), 0)
		w := Bicubic.weights(at - float64(first))
		taps = append(taps, tap{first, float32(at - float64(first)), [4]float32{float32(w[0]), float32(w[1]), float32(w[2]), float32(w[3])}})
	}
	return taps
}

// blend interpolates four samples in a row, or as many of them as there are.
func (t *tap) blend(a, b, c, d float32) float32 {
	if cubic := t.weights[0]*(a-b) + t.weights[2]*(c-b) + t.weights[3]*(d-b); !isVoid(cubic) {
		return b + cubic
	}
	switch linear := b + (c-b)*t.t; {
	case !isVoid(linear):
		return linear
	case t.t < 0.5:
		return b
	}
	return c
}
