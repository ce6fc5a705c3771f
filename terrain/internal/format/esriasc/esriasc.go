// Package esriasc reads ESRI ASCII grids: a header of keywords and values, then the heights row by row from the north-west.
package esriasc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

func init() {
	dem.Register(dem.Format{
		Name: "ESRI ASCII grid", Rank: 6, Extensions: []string{".asc"}, Match: startsWithKeyword, Decode: decode,
		NoMatch: errors.New("line 1: an ESRI ASCII grid starts with its keywords, such as ncols"),
	})
}

// keywords maps each accepted header keyword, in lower case, to its standard spelling.
var keywords = map[string]string{
	"ncols": "ncols", "nrows": "nrows", "cellsize": "cellsize", "dx": "dx", "dy": "dy",
	"xllcorner": "xllcorner", "xllcenter": "xllcenter", "xllcentre": "xllcenter",
	"yllcorner": "yllcorner", "yllcenter": "yllcenter", "yllcentre": "yllcenter",
	"nodata_value": "nodata_value", "nodata": "nodata_value",
}

func startsWithKeyword(head []byte) bool {
	return keywords[strings.ToLower(string(newTokenizer(bytes.NewReader(head)).next()))] != ""
}

// decode reads a whole grid. Line breaks within the data are ignored. The georeference has no coordinate system, since only a .prj
// file can give one.
func decode(_ context.Context, f dem.File) (*dem.Model, error) {
	text := newTokenizer(io.NewSectionReader(f.Data, 0, f.Size))
	header := map[string]float64{}
	word := text.next()
	for ; keywords[strings.ToLower(string(word))] != ""; word = text.next() {
		keyword := keywords[strings.ToLower(string(word))]
		if _, repeated := header[keyword]; repeated {
			return nil, fmt.Errorf("line %d: %s is given twice", text.line, keyword)
		}
		var err error
		header[keyword], err = text.number(text.next())
		if err != nil {
			return nil, err
		}
	}
	columns, rows := header["ncols"], header["nrows"]
	if !(columns >= 1 && rows >= 1) || columns != math.Trunc(columns) || rows != math.Trunc(rows) {
		return nil, cmp.Or(text.Err(), fmt.Errorf("line %d: the header ends without ncols and nrows as whole numbers", text.line))
	}
	samples := image.Pt(int(min(columns, 1e9)), int(min(rows, 1e9)))
	if err := limits.CheckSize(samples.X, samples.Y, limits.InMemory); err != nil {
		return nil, err
	}

	count := samples.X * samples.Y
	values := make([]float32, 0, min(int64(count), f.Size/2))
	for ; word != nil; word = text.next() {
		value, err := text.number(word)
		if err != nil {
			return nil, err
		}
		if len(values) == count {
			return nil, fmt.Errorf("line %d: there are more heights than the header's %dx%d", text.line, samples.X, samples.Y)
		}
		values = append(values, raster.FiniteOrNodata(float32(value)))
	}
	if len(values) < count || text.Err() != nil {
		return nil, cmp.Or(text.Err(), fmt.Errorf("the file is truncated: it has %d of the %dx%d heights", len(values), samples.X, samples.Y))
	}
	if nodata, given := header["nodata_value"]; given {
		raster.Mask(values, float32(nodata))
	}
	m := &dem.Model{Raster: &raster.Memory{Size: samples, Values: values}}
	var err error
	m.Georeference, err = georeference(header)
	return m, err
}

func georeference(header map[string]float64) (*geo.Reference, error) {
	cellWidth, cellHeight := cmp.Or(header["dx"], header["cellsize"]), cmp.Or(header["dy"], header["cellsize"])
	if !(cellWidth > 0 && cellHeight > 0) {
		return nil, errors.New("the header needs a cellsize, or dx and dy, above 0")
	}
	edge := func(axis string, cell float64) float64 {
		if centre, given := header[axis+"llcenter"]; given {
			return centre - cell/2
		}
		return header[axis+"llcorner"]
	}
	t := geo.Transform{edge("x", cellWidth), cellWidth, 0, edge("y", cellHeight) + header["nrows"]*cellHeight, 0, -cellHeight}
	return &geo.Reference{Transform: t}, t.Check()
}
