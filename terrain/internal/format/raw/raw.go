// Package raw reads heights from files with no header, as game engines and terrain tools exchange them.
package raw

import (
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

func init() {
	dem.Register(dem.Format{
		Name: "raw", Rank: 8, Extensions: []string{".raw", ".r8", ".r16", ".r32"}, Decode: decode,
		UsesRawLayout: true, Tiles: &dem.TileRule{GridNames: true, LastResort: true},
	})
}

// sampleBytesByExtension holds the extensions that state the size of a sample.
var sampleBytesByExtension = map[string]int{".r8": 1, ".r16": 2, ".r32": 4}

// sampleTypes lists the candidate types, the most likely first.
var sampleTypes = []raster.Type{{Kind: raster.Unsigned, Bytes: 2}, {Kind: raster.Signed, Bytes: 2}, {Kind: raster.Float, Bytes: 4}, {Kind: raster.Unsigned, Bytes: 1}}

// decode opens a file whose samples are then read on demand. The first row is the northernmost.
// Of the layouts that fit the file's length and the user's settings, it takes the one that gives the smoothest ground.
func decode(ctx context.Context, f dem.File) (*dem.Model, error) {
	layout := f.Raw
	candidates, err := candidateLayouts(layout, f.Data, f.Size, sampleBytesByExtension[fileformat.Extension(f.Name)])
	if err != nil {
		return nil, err
	}
	best, bestRoughness := candidates[0], math.Inf(1)
	for _, candidate := range candidates {
		rough, err := roughness(ctx, candidate)
		if err != nil {
			return nil, err
		}
		if rough < bestRoughness/2 { // a less likely layout must be clearly smoother to win
			best, bestRoughness = candidate, rough
		}
	}
	order := map[bool]string{false: "little", true: "big"}[best.Type.BigEndian]
	m := &dem.Model{Raster: raster.SampledOverviews{Raster: best}, Format: fmt.Sprintf("raw, %v, %s-endian", best.Type, order), GrayLevels: best.Type.Kind == raster.Unsigned}
	var guesses []string
	if layout.Size == [2]int{} {
		guesses = append(guesses, fmt.Sprintf("terrain.raw.size=%d,%d", best.Size.X, best.Size.Y))
	}
	if isAuto(layout.Type) {
		guesses = append(guesses, fmt.Sprint("terrain.raw.type=", best.Type))
	}
	if isAuto(layout.ByteOrder) && best.Type.Bytes > 1 {
		guesses = append(guesses, "terrain.raw.byte_order="+order)
	}
	if guesses != nil {
		m.Guesses = []string{"has no header; using " + strings.Join(guesses, ", ")}
	}
	return m, nil
}

func isAuto(choice string) bool { return choice == "" || choice == "auto" }

// candidateLayouts lists the ways to read a file that agree with the settings in l. They all have the same columns and rows.
// A sampleBytes of 0 allows any size of sample.
func candidateLayouts(l dem.RawLayout, r io.ReaderAt, length int64, sampleBytes int) (candidates []raster.Rows, err error) {
	for _, t := range sampleTypes {
		size := image.Pt(l.Size[0], l.Size[1])
		if l.Size == [2]int{} {
			side := int(math.Round(math.Sqrt(float64(length) / float64(t.Bytes))))
			size = image.Pt(side, side)
		}
		allowed := t.String() == l.Type || isAuto(l.Type) && (sampleBytes == 0 || sampleBytes == t.Bytes)
		if !allowed || int64(size.X)*int64(size.Y)*int64(t.Bytes) != length {
			continue
		}
		if err := limits.CheckSize(size.X, size.Y, limits.Paged); err != nil {
			return nil, err
		}
		for _, order := range []string{"little", "big"} {
			t.BigEndian = order == "big"
			if order == l.ByteOrder || isAuto(l.ByteOrder) {
				candidates = append(candidates, raster.Rows{File: r, Size: size, Type: t})
			}
		}
	}
	switch other := slices.IndexFunc(candidates, func(o raster.Rows) bool { return o.Size != candidates[0].Size }); {
	case candidates == nil && l.Size == [2]int{}:
		return nil, fmt.Errorf("%d bytes are not a square of samples; give terrain.raw.size=COLUMNS,ROWS", length)
	case candidates == nil:
		return nil, fmt.Errorf("%d bytes are not %dx%d samples; check terrain.raw.size and terrain.raw.type", length, l.Size[0], l.Size[1])
	case other >= 0:
		a, b := candidates[0], candidates[other]
		return nil, fmt.Errorf("%d bytes could be %dx%d of %v or %dx%d of %v, or no square; give terrain.raw.size=COLUMNS,ROWS or terrain.raw.type",
			length, a.Size.X, a.Size.Y, a.Type, b.Size.X, b.Size.Y, b.Type)
	}
	return candidates, nil
}

// roughness sums the absolute differences between neighbouring samples along some rows. The wrong byte order makes it hundreds of
// times greater.
func roughness(ctx context.Context, r raster.Rows) (float64, error) {
	const rows, maxStep = 16, 1e9
	row := make([]float32, min(r.Size.X, 8192))
	var sum float64
	for i := range rows {
		y := (2*i + 1) * r.Size.Y / (2 * rows)
		if err := r.Read(ctx, 0, image.Rect(0, y, len(row), y+1), row); err != nil {
			return 0, err
		}
		for x, value := range row[1:] {
			if value != 0 && math32.Abs(value) < 1e-30 { // a round float with its bytes swapped is this tiny
				sum += maxStep
			} else if step := math32.Abs(value - row[x]); !math32.IsNaN(step) {
				sum += min(float64(step), maxStep)
			}
		}
	}
	return sum, nil
}
