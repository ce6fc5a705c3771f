package render

import (
	"errors"
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/tess"
)

func readTexels[T any](t *gpu.Texture, r image.Rectangle) ([]T, error) {
	data, err := t.ReadRect(r)
	texels := make([]T, r.Dx()*r.Dy())
	copy(gpu.Bytes(texels), data)
	return texels, err
}

// ReadPixels waits for the last frame, and returns an area of its viewport before tone mapping. A pixel is the view's three values, and then
// its coverage in a lit view, or its view depth in a data view. Both are 0 where nothing was drawn.
func (r *Renderer) ReadPixels(area image.Rectangle) ([][4]float32, error) {
	if r.image.Radiance == nil {
		return readTexels[[4]float32](r.image.Values, area)
	}
	halves, err := readTexels[[4]uint16](r.image.Radiance, area)
	pixels := make([][4]float32, len(halves))
	for i, texel := range halves {
		for channel, value := range texel {
			pixels[i][channel] = half.To(value)
		}
	}
	return pixels, err
}

// ResolvedPixels waits for the last frame, which must be lit, and returns about how many pixels a kernel evaluated materials for.
func (r *Renderer) ResolvedPixels() (int, error) {
	if r.context.Forward {
		return r.forward.Resolved()
	}
	return r.deferred.Resolved()
}

// Tessellator returns the camera's tessellator, and the triangles of the last frame.
func (r *Renderer) Tessellator() (*patchtree.Tessellator, patchtree.Triangles, error) {
	tessellator, triangles := r.tessellation.Last()
	if tessellator == nil {
		return nil, triangles, errors.New("no frame has been drawn")
	}
	return tessellator, triangles, nil
}

// Stats waits for the last frame, and returns its counts and the settings that it was tessellated with.
// The counts of a still are summed over its tiles.
func (r *Renderer) Stats() (tess.Stats, tess.Settings, error) {
	tessellator, _, err := r.Tessellator()
	if err != nil {
		return tess.Stats{}, r.settings, err
	}
	s, err := tessellator.Stats()
	if err != nil {
		return s, r.settings, err
	}
	occluded, err := r.opaque.Occluded()
	before := r.earlierTiles
	return tess.Stats{
		Patches: before.Patches + s.Patches, Emitted: before.Emitted + s.Emitted, Drawn: before.Drawn + s.Drawn - occluded, Scale: max(before.Scale, s.Scale),
	}, r.settings, err
}
