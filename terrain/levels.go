package terrain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/terrain/internal/limits"
)

// rasterLevel is one resolution of a raster: its own, an overview, or one that is made from those.
// Sample i lies at (i + 0.5) * step - 0.5 in the raster.
type rasterLevel struct {
	size image.Point
	step [2]float64
	read func(context.Context, slab) error
}

// rasterLevels run from fine to coarse.
type rasterLevels []rasterLevel

const (
	// stepSlack lets an overview whose size was rounded down serve for the level that it was meant for.
	stepSlack = 1.1
	// madeSamples is the most in an overview that is made in memory, for a raster that lacks its own.
	madeSamples = 4200 * 4200
)

func levelsOf(raster Raster) (levels rasterLevels, err error) {
	sizes := raster.Levels()
	if len(sizes) == 0 {
		return nil, errors.New("the raster has no levels")
	}
	if err := limits.CheckSize(sizes[0].X, sizes[0].Y, limits.Paged); err != nil {
		return nil, err
	}
	for i, size := range sizes {
		if last := sizes[max(i-1, 0)]; min(size.X, size.Y) < 1 || size.X > last.X || size.Y > last.Y {
			return nil, fmt.Errorf("the raster's overview of %dx%d cannot follow a level of %dx%d", size.X, size.Y, last.X, last.Y)
		}
		step := [2]float64{float64(sizes[0].X) / float64(size.X), float64(sizes[0].Y) / float64(size.Y)}
		levels = append(levels, rasterLevel{size, step, func(ctx context.Context, s slab) error {
			if err := ctx.Err(); err != nil {
				return context.Cause(ctx)
			}
			if err := raster.Read(ctx, i, s.area, s.values); err != nil {
				return err
			}
			return s.checkFinite()
		}})
	}
	return levels, nil
}

// within returns the number of levels that are fine enough for a level of pages.
func (levels rasterLevels) within(level int) (count int) {
	for count = 1; level > 0 && count < len(levels); count++ {
		if step := levels[count].step; max(step[0], step[1]) > math.Ldexp(stepSlack, level) {
			break
		}
	}
	return count
}

// withBase reads into memory what the pages of the base level, and all coarser ones, are made of.
// Where that takes a pass over a much finer level, it keeps an overview between the two as well.
func (levels rasterLevels) withBase(ctx context.Context, base int) (rasterLevels, error) {
	levels = levels[:levels.within(base)]
	last := len(levels) - 1
	if err := limits.CheckPass(levels[last].size); err != nil {
		return nil, err
	}
	finest := 0
	for size := levels[last].size; finest < base && size.X*size.Y > madeSamples; size = levels[last].towards(finest).size {
		finest++
	}
	for _, level := range []int{finest, base} {
		from := levels[len(levels)-1]
		stored, err := from.towards(level).stored(ctx)
		if err != nil {
			return nil, err
		}
		if stored.size == from.size {
			levels = levels[:len(levels)-1]
		}
		levels = append(levels, stored)
	}
	return levels, nil
}

func (l rasterLevel) stored(ctx context.Context) (rasterLevel, error) {
	all := newSlab(image.Rectangle{Max: l.size})
	err := l.read(ctx, all)
	l.read = func(_ context.Context, s slab) error { s.paste(all); return nil }
	return l, err
}

// towards averages boxes of samples, to come as near as it can to a step of 2^level.
func (l rasterLevel) towards(level int) rasterLevel {
	factor := func(step float64, size int) int { return max(min(int(math.Ldexp(1.02, level)/step), size/2), 1) }
	box := image.Pt(factor(l.step[0], l.size.X), factor(l.step[1], l.size.Y))
	if box == image.Pt(1, 1) {
		return l
	}
	return rasterLevel{
		image.Pt(l.size.X/box.X, l.size.Y/box.Y), [2]float64{l.step[0] * float64(box.X), l.step[1] * float64(box.Y)},
		func(ctx context.Context, s slab) error { return l.readMeans(ctx, s, box) },
	}
}

// readMeans goes down the raster in bands, which suits strips and tiles alike, and shares each band among the cores.
func (l rasterLevel) readMeans(ctx context.Context, means slab, box image.Point) error {
	const partWidth, partHeight = 2048, 256 // samples
	part := image.Pt(max(partWidth/box.X, 1), max(partHeight/box.Y, 1))
	failures := make([]error, (means.area.Dx()+part.X-1)/part.X)
	for top := means.area.Min.Y; top < means.area.Max.Y; top += part.Y {
		parallel.For(len(failures), func(i int) {
			area := image.Rectangle{Max: part}.Add(image.Pt(means.area.Min.X+i*part.X, top)).Intersect(means.area)
			fine := newSlab(image.Rect(area.Min.X*box.X, area.Min.Y*box.Y, area.Max.X*box.X, area.Max.Y*box.Y))
			if failures[i] = l.read(ctx, fine); failures[i] == nil {
				for p := range pointsOf(area) {
					means.values[means.index(p.X, p.Y)] = fine.meanOf(image.Pt(p.X*box.X, p.Y*box.Y), box)
				}
			}
		})
		if err := cmp.Or(failures...); err != nil {
			return err
		}
	}
	return nil
}

// meanOf returns the mean of a box of samples, or nodata if all of them are.
func (s slab) meanOf(first, box image.Point) float32 {
	sum, count := 0.0, 0
	for y := range box.Y {
		for _, value := range s.span(first.X, first.X+box.X, first.Y+y) {
			if !isVoid(value) {
				sum, count = sum+float64(value), count+1
			}
		}
	}
	return float32(sum / float64(count))
}
