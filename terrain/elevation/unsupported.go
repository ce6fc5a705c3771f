package elevation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
)

// unsupportedFormats are recognised only so that the error can say how to convert them. Registered formats take precedence.
var unsupportedFormats = []struct {
	name       string
	signatures []string
	extensions []string
	command    string // that converts it, if gdal_translate does not
}{
	{name: "NetCDF", signatures: []string{"CDF\x01", "CDF\x02", "CDF\x05"}, extensions: []string{".nc"}},
	{name: "HDF", signatures: []string{"\x89HDF", "\x0e\x03\x13\x01"}},
	{name: "JPEG 2000", signatures: []string{"\x00\x00\x00\x0cjP  ", "\xff\x4f\xff\x51"}},
	{name: "ERDAS Imagine", signatures: []string{"EHFA_HEADER_TAG"}},
	{name: "GeoPackage or MBTiles", signatures: []string{"SQLite format 3"}},
	{name: "DTED", signatures: []string{"UHL1", "VOL1", "HDR1"}},
	{name: "Surfer grid", signatures: []string{"DSAA", "DSBB", "DSRB"}},
	{name: "GDAL VRT", signatures: []string{"<VRTDataset"}, extensions: []string{".vrt"}},
	{name: "GRIB", signatures: []string{"GRIB"}},
	{name: "GRASS ASCII grid", signatures: []string{"north:"}},
	{name: "Terragen", signatures: []string{"TERRAGEN"}},
	{name: "VTP binary terrain", signatures: []string{"binterr"}},
	{name: "GIF", signatures: []string{"GIF8"}},
	{name: "BMP", extensions: []string{".bmp"}},
	{name: "PNM", extensions: []string{".pgm", ".ppm"}},
	{name: "ESRI binary grid", extensions: []string{".bil", ".bip", ".bsq", ".flt", ".adf"}},
	{name: "USGS DEM", extensions: []string{".dem"}},
	{name: "SAGA grid", extensions: []string{".sdat", ".sgrd"}},
	{name: "XYZ text", extensions: []string{".xyz", ".csv"}},
	{name: "A LAS point cloud", signatures: []string{"LASF"}, command: "pdal translate IN OUT.tif --writers.gdal.resolution=1"},
	{name: "UTF-16 text", signatures: []string{"\xff\xfe", "\xfe\xff"}, command: "iconv -f UTF-16 -t UTF-8 IN > OUT.asc"},
}

// unsupportedError explains why no registered format recognises a file.
func unsupportedError(in input, head []byte) error {
	expected := dem.ByExtension(in.name)
	for _, other := range unsupportedFormats {
		if dem.HasMagic(head, other.signatures...) || expected == nil && slices.Contains(other.extensions, in.extension()) {
			command := cmp.Or(other.command, "gdal_translate -of COG IN OUT.tif")
			return fmt.Errorf("%s is not supported; convert it with: %s", other.name, strings.Replace(command, "IN", path.Base(in.name), 1))
		}
	}
	if text := bytes.ToLower(bytes.TrimSpace(head)); hasPrefix(text, "<!doctype html") || hasPrefix(text, "<html") {
		return errors.New("it is a web page, not the file that the page is about")
	}
	if hasPrefix(head, "version https://git-lfs") {
		return errors.New("it is a pointer of Git LFS; fetch the file with: git lfs pull")
	}
	if expected != nil && expected.NoMatch != nil {
		return expected.NoMatch
	}
	var names, headerless []string
	for _, format := range dem.Formats() {
		if format.Headerless() {
			headerless = append(headerless, format.Extensions...)
		} else {
			names = append(names, format.Name)
		}
	}
	return fmt.Errorf("not an elevation file: it is no %s, and is not named %s", fileformat.OrList(names), fileformat.OrList(headerless))
}
