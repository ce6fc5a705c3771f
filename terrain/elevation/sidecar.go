package elevation

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/geo"
)

// auxSuffix is what follows the input's stem in the name of GDAL's metadata file, as in dem.tif.aux.xml.
func (in input) auxSuffix() string { return path.Ext(in.name) + ".aux.xml" }

// worldFileSuffixes returns the extensions that the input's world file may have: for a .tif, they are .tfw, .tifw and .wld.
func (in input) worldFileSuffixes() []string {
	e := cmp.Or(in.extension(), ".wld")
	return []string{e[:min(2, len(e))] + e[len(e)-1:] + "w", e + "w", ".wld"}
}

// sidecar returns the name and text of the first file beside the input that has its stem and one of the suffixes, in lower or
// upper case. The name is empty if there is none.
func (in input) sidecar(suffixes ...string) (name, text string) {
	for _, suffix := range suffixes {
		for _, spelt := range []string{suffix, strings.ToUpper(suffix)} {
			name = strings.TrimSuffix(in.name, path.Ext(in.name)) + spelt
			if data, err := readStart(in.fsys, name, limits.Sidecar); err == nil {
				return path.Base(name), string(data)
			}
		}
	}
	return "", ""
}

func readStart(fsys fs.FS, name string, maxBytes int64) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxBytes))
}

// completeGeoreference fills in what a file's own georeference lacks from a world file, a .prj file or GDAL's .aux.xml. Both own
// and the result may be nil.
func (in input) completeGeoreference(own *geo.Reference) (*geo.Reference, error) {
	if in.fsys == nil || own != nil && own.System.Projection != geo.Unknown {
		return own, nil
	}
	var aux struct{ SRS, GeoTransform string }
	auxName, text := in.sidecar(in.auxSuffix())
	if err := xml.Unmarshal([]byte(text), &aux); err != nil && auxName != "" {
		return nil, fmt.Errorf("%s: %w", auxName, err)
	}
	var err error
	if own == nil {
		own = new(geo.Reference)
		name, text := in.sidecar(in.worldFileSuffixes()...)
		switch t := &own.Transform; {
		case name != "":
			*t, err = geo.ParseWorldFile(text)
		case aux.GeoTransform != "":
			name = auxName
			_, err = fmt.Sscan(strings.ReplaceAll(aux.GeoTransform, ",", " "), &t[0], &t[1], &t[2], &t[3], &t[4], &t[5])
			err = cmp.Or(err, t.Check())
		default:
			return nil, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	name, text := in.sidecar(".prj")
	if strings.TrimSpace(text) == "" {
		name, text = auxName, aux.SRS
	}
	if code, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(text), "EPSG:")); err == nil {
		own.System = geo.Coded(code)
	} else if text != "" {
		own.System, err = geo.ParseWKT(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return own, nil
}
