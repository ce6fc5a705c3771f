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

	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/limits"
)

func (in input) auxEnding() string { return path.Ext(in.name) + ".aux.xml" }

// worldEndings are those of a world file, such as .tfw, .tifw and .wld.
func (in input) worldEndings() []string {
	e := cmp.Or(in.extension(), ".wld")
	return []string{e[:min(2, len(e))] + e[len(e)-1:] + "w", e + "w", ".wld"}
}

// companion returns the first file beside the input that has its stem and one of some endings.
func (in input) companion(endings ...string) (name, text string) {
	for _, ending := range endings {
		for _, spelt := range []string{ending, strings.ToUpper(ending)} {
			name = strings.TrimSuffix(in.name, path.Ext(in.name)) + spelt
			if data, err := readStart(in.fsys, name, limits.Companion); err == nil {
				return path.Base(name), string(data)
			}
		}
	}
	return "", ""
}

func readStart(fsys fs.FS, name string, most int64) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, most))
}

// place completes a file's own georeference, which may be nil, from a world file, a .prj file or GDAL's .aux.xml.
func (in input) place(own *geo.Reference) (*geo.Reference, error) {
	if in.fsys == nil || own != nil && own.System.Projection != geo.Unknown {
		return own, nil
	}
	var aux struct{ SRS, GeoTransform string }
	auxName, text := in.companion(in.auxEnding())
	if err := xml.Unmarshal([]byte(text), &aux); err != nil && auxName != "" {
		return nil, fmt.Errorf("%s: %w", auxName, err)
	}
	var err error
	if own == nil {
		own = new(geo.Reference)
		name, text := in.companion(in.worldEndings()...)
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
	name, text := in.companion(".prj")
	if strings.TrimSpace(text) == "" {
		name, text = auxName, aux.SRS
	}
	if code, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(text), "EPSG:")); err == nil {
		own.System = geo.Coded(code)
	} else if text != "" {
		if own.System, err = geo.ParseWKT(text); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return own, nil
}
