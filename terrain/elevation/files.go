package elevation

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Files lists the files that a copy of an elevation file or a folder of tiles needs: the rasters, and the sidecar files that
// georeference them. It reads no heights.
func Files(ctx context.Context, fsys fs.FS, name string) ([]string, error) {
	in, err := openInputFS(fsys, name, name)
	rasters := []string{name}
	if err == nil && in.r == nil {
		rasters, err = in.tileNames(ctx)
		if rasters != nil {
			rasters = in.finestZoom(rasters)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	names := slices.Clone(rasters)
	for _, raster := range rasters {
		in.name = raster
		if in.extension() == ".gz" {
			in.name = strings.TrimSuffix(raster, path.Ext(raster))
		}
		for _, suffixes := range [][]string{{in.auxSuffix()}, in.worldFileSuffixes(), {".prj"}} {
			if found, _ := in.sidecar(suffixes...); found != "" {
				names = append(names, path.Join(path.Dir(raster), found))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
