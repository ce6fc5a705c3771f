package elevation

import (
	"context"
	"image"
	"math"

	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Statistics describe a file's values as they are stored, or decoded from colours, before any void is filled.
type Statistics struct {
	Min, Max, Mean float64 // without nodata
	Nodata         int64
	Estimated      bool // they were computed from an overview, not from every sample
}

// maxExactLocal is the largest local file, in samples, that gets exact statistics. Scanning it takes some seconds.
const maxExactLocal = 12_000 * 12_000

// Statistics scans the whole file. If the file has overviews and is larger than 12000x12000, or 4200x4200 on a server, it scans an
// overview instead.
func (d *Data) Statistics(ctx context.Context) (Statistics, error) {
	if d.raster == nil {
		return d.statistics, nil
	}
	levels, level := d.raster.Levels(), 0
	samples := func(level int) float64 { return float64(levels[level].X) * float64(levels[level].Y) }
	if d.remote || samples(0) > maxExactLocal {
		for level+1 < len(levels) && samples(level) > maxWholeLocal {
			level++
		}
	}
	var sums accumulator
	err := raster.Scan(ctx, d.raster, level, func(_ image.Rectangle, values []float32) { sums.add(values) })
	s := sums.statistics()
	s.Nodata, s.Estimated = int64(math.Round(float64(s.Nodata)*samples(0)/samples(level))), level > 0
	return s, err
}

// accumulator gathers [Statistics] over batches of samples.
type accumulator struct {
	low, high      float32
	sum            float64
	known, missing int64
}

func (t *accumulator) add(values []float32) {
	for _, value := range values {
		switch {
		case raster.IsNodata(value):
			t.missing++
			continue
		case t.known == 0:
			t.low, t.high = value, value
		case value < t.low:
			t.low = value
		case value > t.high:
			t.high = value
		}
		t.sum += float64(value)
		t.known++
	}
}

func (t *accumulator) statistics() Statistics {
	return Statistics{Min: float64(t.low), Max: float64(t.high), Mean: t.sum / float64(max(t.known, 1)), Nodata: t.missing}
}
