package heightfield

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"github.com/scarp3d/scarp/internal/parallel"
)

// Raster has the methods of terrain.Raster, which documents them.
type Raster interface {
	Levels() []image.Point
	Read(ctx context.Context, level int, area image.Rectangle, values []float32) error
}

// rasterLevel is one resolution of a raster: the full one, a stored overview, or a reduction of either.
// Its sample i lies at (i + 0.5) * step - 0.5 in the full-resolution samples.
type rasterLevel struct {
	size image.Point
	step [2]float64
	read func(context.Context, Tile) error
}

// rasterLevels run from fine to coarse. Unlike the levels of pages, they can have any steps.
type rasterLevels []rasterLevel

const (
	// An overview whose size was rounded down has a step slightly over a power of two. Up to this factor, it still serves that level of pages.
	stepTolerance = 1.1
	// boxTolerance does the same for the size of the box filter that reduces an overview.
	boxTolerance = 1.02
	// maxGeneratedSamples bounds an overview that is generated in memory, for a raster that lacks its own.
	maxGeneratedSamples = 4200 * 4200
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
		levels = append(levels, rasterLevel{size, step, func(ctx context.Context, t Tile) error {
			if err := ctx.Err(); err != nil {
				return context.Cause(ctx)
			}
			if err := raster.Read(ctx, i, t.Area, t.Values); err != nil {
				return err
			}
			return t.checkFinite()
		}})
	}
	return levels, nil
}

// fineEnoughFor returns the levels whose resolution is at least that of a level of pages.
func (levels rasterLevels) fineEnoughFor(pageLevel int) rasterLevels {
	count := 1
	for ; pageLevel > 0 && count < len(levels); count++ {
		if step := levels[count].step; max(step[0], step[1]) > math.Ldexp(stepTolerance, pageLevel) {
			break
		}
	}
	return levels[:count]
}

// withBaseInMemory returns the levels with a last one in memory, from which the pages of the base level and all coarser ones are made.
// If that takes a pass over a much finer level, an intermediate overview from the same pass stays in memory too.
func (levels rasterLevels) withBaseInMemory(ctx context.Context, base int) (rasterLevels, error) {
	levels = levels.fineEnoughFor(base)
	coarsest := levels[len(levels)-1]
	if err := limits.CheckPass(coarsest.size); err != nil {
		return nil, err
	}
	intermediate := 0
	for size := coarsest.size; intermediate < base && size.X*size.Y > maxGeneratedSamples; size = coarsest.reducedTo(intermediate).size {
		intermediate++
	}
	for _, pageLevel := range []int{intermediate, base} {
		from := levels[len(levels)-1]
		loaded, err := from.reducedTo(pageLevel).inMemory(ctx)
		if err != nil {
			return nil, err
		}
		if loaded.size == from.size {
			levels = levels[:len(levels)-1]
		}
		levels = append(levels, loaded)
	}
	return levels, nil
}

// inMemory reads a whole level, and returns one that serves reads from the copy.
func (l rasterLevel) inMemory(ctx context.Context) (rasterLevel, error) {
	all := NewTile(image.Rectangle{Max: l.size})
	err := l.read(ctx, all)
	l.read = func(_ context.Context, t Tile) error { t.CopyFrom(all); return nil }
	return l, err
}

// reducedTo returns the level under the largest box filter that keeps its step within 2^pageLevel.
func (l rasterLevel) reducedTo(pageLevel int) rasterLevel {
	factor := func(step float64, size int) int {
		return max(min(int(math.Ldexp(boxTolerance, pageLevel)/step), size/2), 1)
	}
	box := image.Pt(factor(l.step[0], l.size.X), factor(l.step[1], l.size.Y))
	if box == image.Pt(1, 1) {
		return l
	}
	return rasterLevel{
		image.Pt(l.size.X/box.X, l.size.Y/box.Y), [2]float64{l.step[0] * float64(box.X), l.step[1] * float64(box.Y)},
		func(ctx context.Context, t Tile) error { return l.readMeans(ctx, t, box) },
	}
}

// readMeans fills a tile with the means of boxes of samples. It reads in horizontal bands, which suits files of strips and of tiles alike,
// and shares each band among the cores.
func (l rasterLevel) readMeans(ctx context.Context, means Tile, box image.Point) error {
	const partWidth, partHeight = 2048, 256 // samples that one core reads at a time
	part := image.Pt(max(partWidth/box.X, 1), max(partHeight/box.Y, 1))
	errs := make([]error, (means.Area.Dx()+part.X-1)/part.X)
	for top := means.Area.Min.Y; top < means.Area.Max.Y; top += part.Y {
		parallel.For(len(errs), func(i int) {
			area := image.Rectangle{Max: part}.Add(image.Pt(means.Area.Min.X+i*part.X, top)).Intersect(means.Area)
			fine := NewTile(image.Rect(area.Min.X*box.X, area.Min.Y*box.Y, area.Max.X*box.X, area.Max.Y*box.Y))
			errs[i] = l.read(ctx, fine)
			if errs[i] != nil {
				return
			}
			for p := range rect.Points(area) {
				means.Values[means.Index(p.X, p.Y)] = fine.boxMean(image.Pt(p.X*box.X, p.Y*box.Y), box)
			}
		})
		if err := cmp.Or(errs...); err != nil {
			return err
		}
	}
	return nil
}

// boxMean returns the mean of the known samples in a box, or NoData if there are none.
func (t Tile) boxMean(first, box image.Point) float32 {
	sum, count := 0.0, 0
	for y := range box.Y {
		for _, value := range t.Row(first.X, first.X+box.X, first.Y+y) {
			if !IsNoData(value) {
				sum, count = sum+float64(value), count+1
			}
		}
	}
	return float32(sum / float64(count))
}
