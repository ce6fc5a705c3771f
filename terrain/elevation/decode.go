package elevation

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// head returns the leading bytes by which a format is detected.
func (in input) head(ctx context.Context) ([]byte, error) {
	if in.size == 0 {
		return nil, errors.New("the file is empty")
	}
	head := make([]byte, min(in.size, dem.HeadSize))
	return head, raster.ReadAt(ctx, in.r, head, 0)
}

func hasPrefix(head []byte, signature string) bool { return bytes.HasPrefix(head, []byte(signature)) }

// decode opens a file, an archive or a folder of tiles as one model, with its rows from north to south.
func decode(ctx context.Context, in input, o Options) (*dem.Model, error) {
	if in.r == nil {
		return decodeFolder(ctx, in, o)
	}
	head, err := in.head(ctx)
	if err != nil {
		return nil, err
	}
	headerless := dem.IsHeaderless(in.name)
	switch {
	case hasPrefix(head, "PK\x03\x04") && !headerless:
		in, err = in.unzipped()
		if err != nil {
			return nil, err
		}
		return decodeFolder(ctx, in, o)
	case hasPrefix(head, "\x1f\x8b\x08") && !headerless:
		in, err = in.gunzipped(ctx)
		if err == nil {
			head, err = in.head(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("unpacking it: %w", err)
		}
	}
	m, err := decodeFile(ctx, in, head, o)
	if err != nil {
		return nil, err
	}
	m.Georeference, err = in.completeGeoreference(m.Georeference)
	if err != nil {
		return nil, err
	}
	if at, ok := webTileOf(in.label); ok && m.Georeference == nil && m.FromColors {
		m.Georeference = at.georeference(m.Levels()[0])
		m.Guesses = append(m.Guesses, "is named as a web map's tile, z/x/y, and is placed as one")
	}
	orientNorthUp(m)
	return m, nil
}

// decodeFile passes one unpacked file to the decoder of its format.
func decodeFile(ctx context.Context, in input, head []byte, o Options) (*dem.Model, error) {
	file := in.file(o)
	format := dem.Detect(file, head)
	if format == nil {
		return nil, unsupportedError(in, head)
	}
	m, err := format.Decode(ctx, file)
	if err != nil {
		return nil, err
	}
	m.Format = cmp.Or(m.Format, format.Name)
	return m, nil
}

// file returns the input as a decoder takes it.
func (in input) file(o Options) dem.File {
	return dem.File{Data: in.r, Size: in.size, Name: in.name, Encoding: dem.Encoding(o.Encoding), Raw: dem.RawLayout(o.Raw)}
}

// orientNorthUp mirrors a georeferenced model, if need be, so that columns run east and rows run south.
func orientNorthUp(m *dem.Model) {
	if m.Georeference == nil {
		return
	}
	t, size := &m.Georeference.Transform, m.Levels()[0]
	view := raster.Mirrored{Raster: m.Raster, Columns: t[1] < 0, Rows: t[5] > 0}
	if view.Columns {
		*t = t.Window(float64(size.X), 0, -1, 1)
	}
	if view.Rows {
		*t = t.Window(0, float64(size.Y), 1, -1)
	}
	if view.Columns || view.Rows {
		m.Raster = view
	}
}
