// Package raster holds the building blocks of elevation decoders: implementations of terrain.Raster ([Memory], [Rows]), views that
// wrap one ([Masked], [Mirrored], [SampledOverviews]), sample types, colour encodings and a [Cache].
package raster

import (
	"context"
	"errors"
	"image"
	"io"
	"math"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/terrain"
	"golang.org/x/sync/errgroup"
)

// Nodata is the value of a sample that has no height.
var Nodata = float32(math.NaN())

// IsNodata reports whether a sample is nodata.
func IsNodata(value float32) bool { return math32.IsNaN(value) }

// FiniteOrNodata maps infinities and values near the limits of float32 to nodata. Programs write those in place of NaN.
func FiniteOrNodata(value float32) float32 {
	if value < -1e30 || value > 1e30 {
		return Nodata
	}
	return value
}

// Memory is a raster that has been read whole.
type Memory struct {
	Size   image.Point
	Values []float32
}

// Levels implements [terrain.Raster].
func (m *Memory) Levels() []image.Point { return []image.Point{m.Size} }

// Read implements [terrain.Raster].
func (m *Memory) Read(_ context.Context, _ int, area image.Rectangle, values []float32) error {
	Copy(values, area, m.Values, image.Rectangle{Max: m.Size})
	return nil
}

// Copy copies the samples that two areas share.
func Copy(to []float32, toArea image.Rectangle, from []float32, fromArea image.Rectangle) {
	shared := toArea.Intersect(fromArea)
	for y := shared.Min.Y; y < shared.Max.Y; y++ {
		copy(Row(to, toArea, shared, y), Row(from, fromArea, shared, y))
	}
}

// Row returns row y of part, as a slice of values, which holds the samples of area.
func Row(values []float32, area, part image.Rectangle, y int) []float32 {
	return values[(y-area.Min.Y)*area.Dx()+part.Min.X-area.Min.X:][:part.Dx()]
}

// Scan visits a level in bands of whole rows.
func Scan(ctx context.Context, r terrain.Raster, level int, visit func(band image.Rectangle, values []float32)) error {
	const maxBandSamples = 1 << 23 // 32 MB
	size := r.Levels()[level]
	rows := min(max(maxBandSamples/size.X, 1), size.Y)
	values := make([]float32, rows*size.X)
	for top := 0; top < size.Y; top += rows {
		band := image.Rect(0, top, size.X, min(top+rows, size.Y))
		values = values[:band.Dx()*band.Dy()]
		if err := r.Read(ctx, level, band, values); err != nil {
			return err
		}
		visit(band, values)
	}
	return nil
}

// MaxConcurrentReads is how many reads run at once, since each may wait for a server.
const MaxConcurrentReads = 6

// ForEach calls do for 0 to n-1, with up to limit calls running at once. It starts no more after the first error, which it returns.
func ForEach(n, limit int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(limit)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error {
			if ctx.Err() != nil { // another call failed while this one waited for its turn
				return nil
			}
			return do(i)
		})
	}
	return group.Wait()
}

// ErrTruncated is the error for a file that ends too soon.
var ErrTruncated = errors.New("the file is truncated")

// ReadAt fills p, or returns [ErrTruncated] if the file ends first. It passes ctx to a reader that supports cancellation.
func ReadAt(ctx context.Context, r io.ReaderAt, p []byte, offset int64) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	var n int
	if cancellable, ok := r.(interface {
		ReadAtContext(context.Context, []byte, int64) (int, error)
	}); ok {
		n, err = cancellable.ReadAtContext(ctx, p, offset)
	} else {
		n, err = r.ReadAt(p, offset)
	}
	switch {
	case n == len(p):
		return nil
	case err == io.EOF:
		return ErrTruncated
	}
	return err
}
