package elevation

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/geotiff"
	"github.com/scarp3d/scarp/terrain/internal/limits"
)

// OpenImage opens a picture to drape on a terrain: a PNG, JPEG, WebP or GeoTIFF file, or its URL.
// The georeference is the file's own or that of a world file beside it, and nil if there is neither.
func OpenImage(ctx context.Context, name string) (img image.Image, place *geo.Reference, err error) {
	in, err := find(ctx, name)
	var head []byte
	if err == nil && in.r == nil {
		err = errors.New("it is a folder, not an image")
	}
	if err == nil {
		head, err = in.head(ctx)
	}
	if err == nil && geotiff.Is(head) {
		img, place, err = geotiff.DecodeImage(ctx, in.r, in.size, gpu.MaxTextureSize)
	} else if err == nil {
		img, _, err = in.image()
	}
	if err == nil {
		place, err = in.place(place)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", in.label, err)
	}
	return img, place, nil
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
	auxName, text := in.companion(path.Ext(in.name) + ".aux.xml")
	if err := xml.Unmarshal([]byte(text), &aux); err != nil && auxName != "" {
		return nil, fmt.Errorf("%s: %w", auxName, err)
	}
	var err error
	if e := cmp.Or(in.extension(), ".wld"); own == nil {
		own = new(geo.Reference)
		name, text := in.companion(e[:min(2, len(e))]+e[len(e)-1:]+"w", e+"w", ".wld")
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
