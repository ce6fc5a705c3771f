package elevation

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Files lists what a copy of a file or a folder of tiles needs in order to open as the original does: the rasters,
// and the files beside them that place them on the Earth. It reads no heights.
func Files(ctx context.Context, fsys fs.FS, name string) ([]string, error) {
	in, err := findIn(fsys, name, name)
	rasters := []string{name}
	if err == nil && in.r == nil {
		if rasters, err = in.tileNames(ctx); rasters != nil {
			rasters = in.finestZoom(rasters)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	names := slices.Clone(rasters)
	for _, raster := range rasters {
		if in.name = raster; in.extension() == ".gz" {
			in.name = strings.TrimSuffix(raster, path.Ext(raster))
		}
		for _, endings := range [][]string{{in.auxEnding()}, in.worldEndings(), {".prj"}} {
			if found, _ := in.companion(endings...); found != "" {
				names = append(names, path.Join(path.Dir(raster), found))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
