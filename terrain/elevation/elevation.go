// Package elevation opens an elevation file of any format as a terrain at its true scale:
//
//	data, err := elevation.Open(ctx, "dem.tif", elevation.Options{})
//	...
//	scene, err := scarp.NewScene(data.Terrain)
//
// It reads GeoTIFF, SRTM, ESRI ASCII grids, PNG, JPEG and WebP (grey, Terrain-RGB or Terrarium), OpenEXR and raw files,
// and folders and zip files of adjacent tiles. A small raster is read whole. A large one is read as it is
// seen, so its files must stay as they are, but none is held open.
//
// Cells in degrees, feet or Web Mercator become ground metres, small voids are filled and large ones become holes.
// Whatever a file does not say is guessed, and each guess is a line of [Data.Notes]; [Options] overrule them.
package elevation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Options say what a file does not. Whatever is zero comes from the file, or else from a guess.
type Options struct {
	CellSize    [2]float64 // in metres
	HeightScale float64    // metres for one unit of the values
	Nodata      []float32  // values that are no heights, besides those that the file names
	Encoding    Encoding
	Raw         RawLayout
}

// Encoding is the way that an image holds heights. The zero value is Auto.
type Encoding string

// Encodings.
const (
	Auto       Encoding = "auto" // whichever gives heights that are found on Earth
	Gray       Encoding = "gray"
	TerrainRGB Encoding = "terrain-rgb" // (65536 red + 256 green + blue) / 10 - 10000 metres
	Terrarium  Encoding = "terrarium"   // 256 red + green + blue / 256 - 32768 metres
)

// RawLayout is what a raw file does not say of itself. What is zero, or "auto", is worked out if it can be.
type RawLayout struct {
	Size      [2]int `key:"size" range:"0,1048576" help:"Columns and rows of a raw file; 0 for a square"`
	Type      string `key:"type" oneof:"auto,uint8,uint16,int16,float32" help:"A raw file's samples; auto goes by its name and its length"`
	ByteOrder string `key:"byte_order" oneof:"auto,little,big" help:"Of a raw file's samples; auto takes whichever gives smoother ground"`
}

func (o Options) check() error {
	if !slices.Contains([]Encoding{"", Auto, Gray, TerrainRGB, Terrarium}, o.Encoding) {
		return fmt.Errorf("the encoding %q is not auto, gray, terrain-rgb or terrarium", o.Encoding)
	}
	o.Raw.Type, o.Raw.ByteOrder = cmp.Or(o.Raw.Type, "auto"), cmp.Or(o.Raw.ByteOrder, "auto")
	return settings.Validate("terrain.raw", &o.Raw)
}

// Data is an elevation file that has been opened.
type Data struct {
	Terrain *terrain.Terrain
	Format  string   // for people to read
	Notes   []string // what was guessed or mended
	// Surveyed says that the terrain's heights are real ones, not scaled by a guess.
	Surveyed bool

	name       string
	raster     terrain.Raster // unless it was read whole
	remote     bool
	statistics Statistics
	unscaled   unscaled
}

// The most samples that are read whole.
const (
	wholeLocal  = 4200 * 4200
	wholeRemote = 1536 * 1536
)

// Open opens a file, a folder, or an http or https URL. The context covers the opening only.
func Open(ctx context.Context, name string, o Options) (*Data, error) {
	in, err := find(ctx, name)
	return open(ctx, in, err, o)
}

// OpenFS opens a file or a folder of a file system.
func OpenFS(ctx context.Context, fsys fs.FS, name string, o Options) (*Data, error) {
	in, err := findIn(fsys, name, name)
	return open(ctx, in, err, o)
}

func open(ctx context.Context, in input, err error, o Options) (*Data, error) {
	d := &Data{name: in.label, remote: in.remote}
	if err = cmp.Or(err, o.check()); err == nil {
		err = d.read(ctx, in, o)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.label, err)
	}
	return d, nil
}

func (d *Data) notef(format string, args ...any) {
	d.Notes = append(d.Notes, d.name+" "+fmt.Sprintf(format, args...))
}

func (d *Data) read(ctx context.Context, in input, o Options) error {
	m, err := decode(ctx, in, o)
	if err != nil {
		return err
	}
	d.Format = m.Format
	for _, guess := range m.Guesses {
		d.notef("%s", guess)
	}
	size := m.Levels()[0]
	var grid *terrain.Grid
	_, inMemory := m.Raster.(*raster.Memory)
	if samples := int64(size.X) * int64(size.Y); inMemory || samples <= wholeRemote || samples <= wholeLocal && !in.remote {
		grid, err = d.readWhole(ctx, m, o)
	} else {
		grid, err = d.readLazily(ctx, m, o)
	}
	if err != nil {
		return err
	}
	const absurd = 1e10 // beyond any 32-bit integer
	if low, high, _ := grid.Summary(); max(-low, high) > absurd {
		return fmt.Errorf("values from %g to %g are no heights; the file is damaged, or needs terrain.nodata", float32(low), float32(high))
	}
	d.Terrain, d.unscaled = terrain.New(grid, guessedCellSize, 1), unscaled{described(*m), len(d.Notes)}
	if err := d.scale(m, o); err != nil {
		return err
	}
	return d.Terrain.Validate()
}

func (d *Data) readWhole(ctx context.Context, m *dem.Model, o Options) (*terrain.Grid, error) {
	size := m.Levels()[0]
	whole, inMemory := m.Raster.(*raster.Memory)
	if !inMemory {
		whole = &raster.Memory{Size: size, Values: make([]float32, size.X*size.Y)}
		if err := m.Read(ctx, 0, image.Rectangle{Max: size}, whole.Values); err != nil {
			return nil, err
		}
	}
	raster.Mask(whole.Values, o.Nodata...)
	for _, mark := range maskMarks(whole.Values, m.Georeference != nil && !m.GrayLevels) {
		d.notef("has samples of %g, far from all the others; using terrain.nodata=%g", mark, mark)
	}
	var sums tally
	sums.add(whole.Values)
	d.statistics = sums.statistics()
	if filled, left := fillVoids(whole); filled+left > 0 {
		d.notef("has %d samples of nodata: %d in small voids are filled, and %d are cut out", filled+left, filled, left)
	}
	return terrain.NewGrid(size.X, size.Y, whole.Values)
}

func (d *Data) readLazily(ctx context.Context, m *dem.Model, o Options) (*terrain.Grid, error) {
	// There is no looking at all the values first, so the usual marks of nodata are taken for it unseen.
	marks := slices.Concat(o.Nodata, lowMarks)
	if tiles, ok := m.Raster.(*mosaic); ok {
		if err := tiles.addOverview(ctx, marks); err != nil {
			return nil, err
		}
	}
	d.raster = named{raster.Masked{Raster: m.Raster, Values: marks}, d.name}
	grid, err := terrain.OpenGrid(ctx, d.raster)
	if failure, ok := errors.AsType[namedError](err); ok {
		err = failure.cause // the caller names the file
	}
	return grid, err
}

// named is a raster whose errors name its file, since they surface long after it was opened.
type named struct {
	terrain.Raster
	name string
}

type namedError struct {
	name  string
	cause error
}

func (e namedError) Error() string { return e.name + ": " + e.cause.Error() }
func (e namedError) Unwrap() error { return e.cause }

func (n named) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	if err := n.Raster.Read(ctx, level, area, values); err != nil {
		return namedError{n.name, err}
	}
	return nil
}
