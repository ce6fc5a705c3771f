package elevation

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/geo"
)

// IsTiles reports whether a folder or a zip file contains elevation data, as opposed to a texture set.
func IsTiles(name string) bool {
	ctx := context.Background()
	in, err := openInput(ctx, name)
	if err != nil {
		return false
	}
	if in.r != nil {
		in, err = in.unzipped()
		if err != nil {
			return errors.Is(err, zipfile.ErrOverLimit) || strings.HasSuffix(strings.ToLower(name), ".hgt.zip")
		}
	}
	names, _ := in.tileNames(ctx)
	return names != nil
}

var (
	// As in 11/385/803.png, or 11-385-803@2x.webp.
	webTileName = regexp.MustCompile(`(?:^|\D)(\d{1,2})[/_-](\d{1,8})[/_-](\d{1,8})(?:@2x)?\.\w+$`)
	// As in island_x0_y1.r16.
	gridTileName  = regexp.MustCompile(`(?i)(?:^|[^a-z])x(\d{1,4})_?y(\d{1,4})\.\w+$`)
	archiveSuffix = regexp.MustCompile(`(?i)\.(gz|zip)$`)
	// Words that mark the maps of a tiled texture set, or a terrain tool's other outputs.
	textureWords = regexp.MustCompile(`(?i)colou?r|albedo|diffuse|normal|rough|splat|weight|mask`)
)

// tileKind is the evidence that a file in a folder is an elevation tile, the strongest first.
type tileKind int

const (
	byFormat     tileKind = iota // its format holds only elevation, or it is georeferenced
	byName                       // it is named as a web tile or a tile of a grid
	byLastResort                 // it is a raw file
	notATile
)

// tileNames lists a folder's elevation tiles: all the files of the strongest [tileKind] that it has.
func (in input) tileNames(ctx context.Context) ([]string, error) {
	const maxDepth = 3 // as in z/x/y.png
	var byKind [notATile + 1][]string
	georeferenced := map[*dem.Format]bool{}
	err := fs.WalkDir(in.fsys, in.name, func(name string, entry fs.DirEntry, err error) error {
		if err := cmp.Or(err, ctx.Err()); err != nil || name == in.name {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"
		if entry.IsDir() && (hidden || strings.Count(in.relativePath(name), "/") >= maxDepth-1) {
			return fs.SkipDir
		}
		if !entry.IsDir() && !hidden {
			kind := in.classify(ctx, name, georeferenced)
			byKind[kind] = append(byKind[kind], name)
		}
		return nil
	})
	for _, names := range byKind[:notATile] {
		if names != nil {
			return names, err
		}
	}
	return nil, err
}

// classify applies the [dem.TileRule] of a file's format. Once one file of a format has a georeference, the format is
// recorded in georeferenced and its other files are not opened.
func (in input) classify(ctx context.Context, name string, georeferenced map[*dem.Format]bool) tileKind {
	if strings.HasSuffix(strings.ToLower(name), "_num.tif") { // ASTER's count of scenes, which comes beside each tile
		return notATile
	}
	if unpacked := dem.ByExtension(archiveSuffix.ReplaceAllString(name, "")); unpacked != nil && unpacked.Tiles == nil {
		return byFormat
	}
	var rule dem.TileRule
	format := dem.ByExtension(name)
	if format != nil && format.Tiles != nil {
		rule = *format.Tiles
	}
	_, isWebTile := webTileOf(in.labelOf(name))
	switch {
	case rule.Georeference != nil && (georeferenced[format] || in.isGeoreferenced(ctx, name, rule)):
		georeferenced[format] = true
		return byFormat
	case textureWords.MatchString(path.Base(name)):
		return notATile
	case isWebTile, rule.GridNames && gridTileName.MatchString(name):
		return byName
	case rule.LastResort:
		return byLastResort
	}
	return notATile
}

// relativePath returns a file's path relative to the input folder.
func (in input) relativePath(name string) string { return strings.TrimPrefix(name, in.name+"/") }

// labelOf returns the name by which the user knows a file in the input folder.
func (in input) labelOf(name string) string {
	return path.Join(filepath.ToSlash(in.label), in.relativePath(name))
}

func (in input) isGeoreferenced(ctx context.Context, name string, rule dem.TileRule) bool {
	file, err := openInputFS(in.fsys, name, name)
	if err != nil {
		return false
	}
	place, err := rule.Georeference(ctx, file.file(Options{}))
	if err == nil {
		place, _ = file.completeGeoreference(place)
	}
	return place != nil
}

// decodeFolder opens a folder's tiles as one model.
func decodeFolder(ctx context.Context, in input, o Options) (*dem.Model, error) {
	const maxNesting = 2 // a folder of zip files, in a zip file
	if in.depth > maxNesting {
		return nil, errors.New("its zip files are nested too deeply")
	}
	names, err := in.tileNames(ctx)
	if err != nil {
		return nil, err
	}
	if names == nil {
		return nil, errors.New("it holds no elevation tiles: .hgt, .asc, GeoTIFF, or images named z/x/y or x0_y0")
	}
	names = in.finestZoom(names)
	if len(names) > limits.Tiles {
		return nil, fmt.Errorf("its %d tiles are over the limit of %d; join them with: gdalwarp -of COG TILES... OUT.tif", len(names), limits.Tiles)
	}
	if _, isZip := in.fsys.(*zip.Reader); isZip { // share the budget, so that nested archives cannot multiply it
		in.unpackBudget /= int64(len(names))
	}
	load := func(ctx context.Context, name string) (m *dem.Model, err error) {
		file, err := openInputFS(in.fsys, name, in.labelOf(name))
		file.depth, file.unpackBudget = in.depth+1, in.unpackBudget
		if err == nil {
			m, err = decode(ctx, file, o)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", in.relativePath(name), err)
		}
		return m, nil
	}
	if len(names) == 1 {
		return load(ctx, names[0])
	}
	return newMosaic(ctx, names, load)
}

// finestZoom drops the web tiles of all but the highest zoom level.
func (in input) finestZoom(names []string) []string {
	zoom := func(name string) int {
		at, _ := webTileOf(in.labelOf(name))
		return at.zoom
	}
	finest := zoom(slices.MaxFunc(names, func(a, b string) int { return zoom(a) - zoom(b) }))
	return slices.DeleteFunc(names, func(name string) bool { return zoom(name) < finest })
}

// webTile is the address of a Web Mercator map tile, with x and y counted from the north-west.
type webTile struct{ zoom, x, y int }

// matchWebTile returns the submatches of webTileName, or nil if the name is not that of a web tile of heights.
func matchWebTile(name string) []string {
	if !dem.IsWebTileExtension(name) {
		return nil
	}
	return webTileName.FindStringSubmatch(name)
}

func webTileOf(name string) (webTile, bool) {
	found := matchWebTile(filepath.ToSlash(name))
	if found == nil {
		return webTile{}, false
	}
	const maxZoom = 24
	t := webTile{atoi(found[1]), atoi(found[2]), atoi(found[3])}
	if t.zoom > maxZoom || max(t.x, t.y)>>t.zoom != 0 {
		return webTile{}, false
	}
	return t, true
}

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// georeference returns the georeference of the tile's image, which has the given size in pixels.
func (t webTile) georeference(size image.Point) *geo.Reference {
	const equator = 2 * math.Pi * 6378137 // metres
	side := math.Ldexp(equator, -t.zoom)
	// Mapbox's tiles of 514 or 258 pixels have a border from their neighbours.
	var border float64
	if size.X == 258 || size.X == 514 {
		border = 1
	}
	world := geo.Transform{-equator / 2, side, 0, equator / 2, 0, -side}
	tile := world.Window(float64(t.x), float64(t.y), 1/(float64(size.X)-2*border), 1/(float64(size.Y)-2*border))
	return &geo.Reference{Transform: tile.Window(-border, -border, 1, 1), System: geo.Coded(3857)}
}
