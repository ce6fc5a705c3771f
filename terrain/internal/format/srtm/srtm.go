// Package srtm reads the .hgt tiles of the Shuttle Radar Topography Mission: one degree square, in metres.
package srtm

import (
	"context"
	"fmt"
	"image"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

func init() {
	dem.Register(dem.Format{Name: "SRTM", Rank: 7, Extensions: []string{".hgt"}, Decode: decode})
}

var southWestCorner = regexp.MustCompile(`([NS])([0-8]\d|90)_?([EW])([01]\d\d)`)

// decode opens a tile, whose samples are then read on demand. Its position comes only from its name, such as N42E001.hgt.
func decode(_ context.Context, f dem.File) (*dem.Model, error) {
	size := f.Size
	side := int(math.Round(math.Sqrt(float64(size / 2))))
	samples := image.Pt(side, side)
	if size == 1801*3601*2 { // high-latitude tiles have half as many columns
		samples = image.Pt(1801, 3601)
	} else if side < 2 || 2*int64(side)*int64(side) != size {
		return nil, fmt.Errorf("%d bytes are not a square of 16-bit samples, so the tile is truncated; SRTM's have 2884802 or 25934402", size)
	}
	if err := limits.CheckSize(samples.X, samples.Y, limits.Paged); err != nil {
		return nil, err
	}
	const void = -32768
	rows := raster.Rows{File: f.Data, Size: samples, Type: raster.Type{Kind: raster.Signed, Bytes: 2, BigEndian: true}}
	m := &dem.Model{Raster: raster.SampledOverviews{Raster: raster.Masked{Raster: rows, Values: []float32{void}}}, Scale: 1, Unit: 1}

	cellWidth, cellHeight := 1/float64(samples.X-1), 1/float64(samples.Y-1)
	found := southWestCorner.FindStringSubmatch(strings.ToUpper(path.Base(f.Name)))
	if found == nil {
		const metresPerDegree = 111_000 // of latitude, roughly
		m.CellSize, m.CellSizeGuessed = math.Round(metresPerDegree*cellHeight), true
		return m, nil
	}
	signed := func(side, digits string) float64 {
		degrees, _ := strconv.ParseFloat(digits, 64)
		if side == "S" || side == "W" {
			return -degrees
		}
		return degrees
	}
	// The outermost samples lie on whole degrees.
	west, north := signed(found[3], found[4])-cellWidth/2, signed(found[1], found[2])+1+cellHeight/2
	m.Georeference = &geo.Reference{Transform: geo.Transform{west, cellWidth, 0, north, 0, -cellHeight}, System: geo.System{Projection: geo.Degrees, EPSG: 4326}}
	return m, nil
}
