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

func (in input) head(ctx context.Context) ([]byte, error) {
	if in.size == 0 {
		return nil, errors.New("the file is empty")
	}
	head := make([]byte, min(in.size, dem.HeadSize))
	return head, raster.ReadAt(ctx, in.r, head, 0)
}

func starts(head []byte, signature string) bool { return bytes.HasPrefix(head, []byte(signature)) }

// decode returns an input's model, with its rows from north to south.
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
	case starts(head, "PK\x03\x04") && !headerless:
		if in, err = in.unzipped(); err != nil {
			return nil, err
		}
		return decodeFolder(ctx, in, o)
	case starts(head, "\x1f\x8b\x08") && !headerless:
		if in, err = in.gunzipped(ctx); err == nil {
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
	if m.Georeference, err = in.place(m.Georeference); err != nil {
		return nil, err
	}
	if at, ok := webTileOf(in.label); ok && m.Georeference == nil && m.FromColors {
		m.Georeference = at.georeference(m.Levels()[0])
		m.Guesses = append(m.Guesses, "is named as a web map's tile, z/x/y, and is placed as one")
	}
	turnNorthUp(m)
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

func turnNorthUp(m *dem.Model) {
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
