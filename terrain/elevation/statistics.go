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
	Estimated      bool // from an overview
}

// Statistics reads all of a large local file. Of a large one on a server it reads only an overview, if there is one.
func (d *Data) Statistics(ctx context.Context) (Statistics, error) {
	if d.raster == nil {
		return d.statistics, nil
	}
	levels, level := d.raster.Levels(), 0
	samples := func(level int) float64 { return float64(levels[level].X) * float64(levels[level].Y) }
	for d.remote && level+1 < len(levels) && samples(level) > wholeLocal {
		level++
	}
	var sums tally
	err := raster.Scan(ctx, d.raster, level, func(_ image.Rectangle, values []float32) { sums.add(values) })
	s := sums.statistics()
	s.Nodata, s.Estimated = int64(math.Round(float64(s.Nodata)*samples(0)/samples(level))), level > 0
	return s, err
}

type tally struct {
	low, high      float32
	sum            float64
	known, missing int64
}

func (t *tally) add(values []float32) {
	for _, value := range values {
		switch {
		case raster.Missing(value):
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

func (t *tally) statistics() Statistics {
	return Statistics{Min: float64(t.low), Max: float64(t.high), Mean: t.sum / float64(max(t.known, 1)), Nodata: t.missing}
}
