// Package elevation opens an elevation file of any format as a terrain at its true scale:
//
//	data, err := elevation.Open(ctx, "dem.tif", elevation.Options{})
//	...
//	scene, err := scarp.NewScene(data.Terrain)
//
// It reads GeoTIFF, SRTM, ESRI ASCII grids, PNG, JPEG and WebP (grey, Terrain-RGB or Terrarium), OpenEXR and raw files, and
// folders and zip files of adjacent tiles. A small raster is read whole. A large one is streamed as the view needs it, so its
// files must not change while it is in use. No file is held open.
//
// Cells in degrees, feet or Web Mercator are converted to metres on the ground. Small voids (regions of nodata) are filled, and
// large ones become holes. Whatever a file does not state is guessed, and each guess is a line of [Data.Notes]; [Options] override
// the guesses.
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

// Options override or supply what a file states. A zero field is taken from the file, or else guessed.
type Options struct {
	CellSize    [2]float64 // east-west and north-south, in metres
	HeightScale float64    // metres per unit of the stored values
	Nodata      []float32  // values that mark missing samples, besides any that the file declares
	Encoding    Encoding
	Raw         RawLayout
}

// Encoding is how an image stores heights. The zero value means Auto.
type Encoding string

// Encodings.
const (
	Auto       Encoding = "auto" // whichever gives heights that are found on Earth
	Gray       Encoding = "gray"
	TerrainRGB Encoding = "terrain-rgb" // (65536 red + 256 green + blue) / 10 - 10000 metres
	Terrarium  Encoding = "terrarium"   // 256 red + green + blue / 256 - 32768 metres
)

// RawLayout describes a headerless file. A field that is zero or "auto" is inferred where possible.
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
	Format  string   // a description for the user, such as "TIFF, float32, deflate, strips"
	Notes   []string // what was guessed or repaired, one line each
	// Surveyed is true if the terrain's heights are real elevations, and false if their scale is a guess.
	Surveyed bool

	name       string
	raster     terrain.Raster // nil if it was read whole
	remote     bool
	statistics Statistics
	preScale   preScale
}

// A raster of up to this many samples is read whole, and a larger one is streamed. The local limit admits a 4097x4097 height map
// and a 3601x3601 SRTM tile.
const (
	maxWholeLocal  = 4200 * 4200
	maxWholeRemote = 1536 * 1536
)

// Open opens a file, a folder, or an http or https URL. The context covers the opening only.
func Open(ctx context.Context, name string, o Options) (*Data, error) {
	in, err := openInput(ctx, name)
	return open(ctx, in, err, o)
}

// OpenFS opens a file or a folder of a file system.
func OpenFS(ctx context.Context, fsys fs.FS, name string, o Options) (*Data, error) {
	in, err := openInputFS(fsys, name, name)
	return open(ctx, in, err, o)
}

func open(ctx context.Context, in input, err error, o Options) (*Data, error) {
	d := &Data{name: in.label, remote: in.remote}
	err = cmp.Or(err, o.check())
	if err == nil {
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

// read decodes the input and builds the scaled terrain.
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
	if samples := int64(size.X) * int64(size.Y); inMemory || samples <= maxWholeRemote || samples <= maxWholeLocal && !in.remote {
		grid, err = d.readWhole(ctx, m, o)
	} else {
		grid, err = d.openStreamed(ctx, m, o)
	}
	if err != nil {
		return err
	}
	const maxPlausible = 1e10 // beyond any 32-bit integer
	if low, high, _ := grid.Summary(); max(-low, high) > maxPlausible {
		return fmt.Errorf("values from %g to %g are no heights; the file is damaged, or needs terrain.nodata", float32(low), float32(high))
	}
	d.Terrain, d.preScale = terrain.New(grid, guessedCellSize, 1), preScale{metadataOf(*m), len(d.Notes)}
	if err := d.scale(m, o); err != nil {
		return err
	}
	return d.Terrain.Validate()
}

// readWhole loads every sample, masks nodata, gathers the statistics and fills small voids.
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
	for _, sentinel := range maskSentinels(whole.Values, m.Georeference != nil && !m.GrayLevels) {
		d.notef("has samples of %g, far from all the others; using terrain.nodata=%g", sentinel, sentinel)
	}
	var sums accumulator
	sums.add(whole.Values)
	d.statistics = sums.statistics()
	if filled, left := fillVoids(whole); filled+left > 0 {
		d.notef("has %d samples of nodata: %d in small voids are filled, and %d are cut out", filled+left, filled, left)
	}
	return terrain.NewGrid(size.X, size.Y, whole.Values)
}

// openStreamed makes a paged grid that reads its samples on demand.
func (d *Data) openStreamed(ctx context.Context, m *dem.Model, o Options) (*terrain.Grid, error) {
	// The values cannot all be examined first, so the usual low sentinels always count as nodata.
	sentinels := slices.Concat(o.Nodata, lowSentinels)
	if tiles, ok := m.Raster.(*mosaic); ok {
		if err := tiles.addOverview(ctx, sentinels); err != nil {
			return nil, err
		}
	}
	d.raster = namedRaster{raster.Masked{Raster: m.Raster, Values: sentinels}, d.name}
	grid, err := terrain.OpenGrid(ctx, d.raster)
	if failure, ok := errors.AsType[namedError](err); ok {
		err = failure.cause // the caller names the file
	}
	return grid, err
}

// namedRaster adds the file's name to read errors, which can occur long after Open has returned.
type namedRaster struct {
	terrain.Raster
	name string
}

type namedError struct {
	name  string
	cause error
}

func (e namedError) Error() string { return e.name + ": " + e.cause.Error() }
func (e namedError) Unwrap() error { return e.cause }

func (n namedRaster) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	if err := n.Raster.Read(ctx, level, area, values); err != nil {
		return namedError{n.name, err}
	}
	return nil
}
