package elevation

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/internal/codec/imagefile"
	"github.com/scarp3d/scarp/terrain/internal/dem"
	"github.com/scarp3d/scarp/terrain/internal/esriasc"
	"github.com/scarp3d/scarp/terrain/internal/geotiff"
	"github.com/scarp3d/scarp/terrain/internal/heightexr"
	"github.com/scarp3d/scarp/terrain/internal/heightpng"
	"github.com/scarp3d/scarp/terrain/internal/heightraw"
	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
	"github.com/scarp3d/scarp/terrain/internal/srtm"
)

var rawExtensions = []string{".raw", ".r8", ".r16", ".r32"}

func (in input) head(ctx context.Context) ([]byte, error) {
	if in.size == 0 {
		return nil, errors.New("the file is empty")
	}
	head := make([]byte, min(in.size, 256))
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
	// These have no signature, and their first heights may look like a short one.
	headerless := in.extension() == ".hgt" || slices.Contains(rawExtensions, in.extension())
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
	if at, ok := webTileOf(in.label); ok && m.Georeference == nil && encoded(m) {
		m.Georeference = at.georeference(m.Levels()[0])
		m.Guesses = append(m.Guesses, "is named as a web map's tile, z/x/y, and is placed as one")
	}
	turnNorthUp(m)
	return m, nil
}

// encoded reports whether a model's heights came from colours.
func encoded(m *dem.Model) bool {
	return strings.HasSuffix(m.Format, string(dem.Terrarium)) || strings.HasSuffix(m.Format, string(dem.TerrainRGB))
}

func decodeFile(ctx context.Context, in input, head []byte, o Options) (*dem.Model, error) {
	switch {
	case starts(head, "\x89PNG"):
		return heightpng.Decode(in.r, in.size, dem.Encoding(o.Encoding))
	case geotiff.Is(head):
		return geotiff.Decode(ctx, in.r, in.size, dem.Encoding(o.Encoding))
	case exr.Is(head):
		return heightexr.Decode(in.r, in.size)
	case esriasc.Is(head):
		return esriasc.Decode(in.r, in.size)
	case in.extension() == ".hgt":
		return srtm.Decode(in.r, in.size, in.name)
	case slices.Contains(rawExtensions, in.extension()) || o.Raw.Size != [2]int{}:
		return heightraw.Decode(ctx, in.r, in.size, in.name, heightraw.Layout(o.Raw))
	case starts(head, "\xff\xd8\xff"), starts(head, "RIFF") && starts(head[min(8, len(head)):], "WEBP"):
		img, format, err := in.image()
		if err != nil {
			return nil, err
		}
		return raster.OfImage(img, map[string]string{"jpeg": "JPEG", "webp": "WebP"}[format], dem.Encoding(o.Encoding))
	}
	return nil, refusal(in, head)
}

func (in input) image() (image.Image, string, error) {
	_, err := imagefile.Measure(io.NewSectionReader(in.r, 0, in.size), in.size, func(width, height int) error {
		if int64(width)*int64(height) > limits.InMemory {
			return fmt.Errorf("%dx%d is over the limit of %d pixels", width, height, limits.InMemory)
		}
		return nil
	})
	if err != nil {
		return nil, "", err
	}
	return imagefile.Decode(in.stream())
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
