// Package dem is the registry of elevation file formats. Each [Format] decodes a [File] into a [Model], a digital elevation
// model as the file stores it. Package elevation does the rest for all formats: URLs, zip and gzip files, folders of tiles,
// world files and .prj files, units, voids and streaming.
//
// # Adding a format
//
// Write one package under terrain/internal/format, such as terrain/internal/format/toy/toy.go:
//
//	// Package toy reads toy grids: "TOY1", the columns and rows as uint16, then float32 heights, all little-endian.
//	package toy
//
//	import (
//		"context"
//		"encoding/binary"
//		"image"
//		"io"
//
//		"github.com/scarp3d/scarp/internal/fileformat/dem"
//		"github.com/scarp3d/scarp/internal/heightfield/limits"
//		"github.com/scarp3d/scarp/terrain/internal/raster"
//	)
//
//	func init() {
//		dem.Register(dem.Format{Name: "toy grid", Extensions: []string{".toy"}, Magic: []string{"TOY1"}, Decode: decode})
//	}
//
//	func decode(ctx context.Context, f dem.File) (*dem.Model, error) {
//		var header [8]byte
//		if err := raster.ReadAt(ctx, f.Data, header[:], 0); err != nil {
//			return nil, err
//		}
//		size := image.Pt(int(binary.LittleEndian.Uint16(header[4:])), int(binary.LittleEndian.Uint16(header[6:])))
//		if err := limits.CheckSize(size.X, size.Y, limits.Paged); err != nil {
//			return nil, err
//		}
//		samples := io.NewSectionReader(f.Data, int64(len(header)), f.Size)
//		rows := raster.Rows{File: samples, Size: size, Type: raster.Type{Kind: raster.Float, Bytes: 4}}
//		return &dem.Model{Raster: rows, Scale: 1, Unit: 1}, nil // the values are metres
//	}
//
// Then add a blank import of it to terrain/elevation/formats.go. The format now opens in every command, in scene files,
// folders and zip files, in the viewer and on a site, and appears in shell completion and error messages.
//
// A decoder checks sizes with package limits before it allocates, and leaves the file's name out of its errors. It returns
// a raster.Rows to read samples on demand, or a raster.Memory if it has decoded them all; package esriasc is a short example
// of the latter, with a georeference. `scarp site` publishes a file of a new format unchanged, so if the format can hold
// private metadata, teach package scrub to remove it.
//
// # How a format is chosen
//
// [Detect] tries signatures first, and then the extensions of formats that have no signature. Formats are tried in the
// order of [Formats], which does not depend on the order in which they were registered.
package dem
