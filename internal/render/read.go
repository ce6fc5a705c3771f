package render

import (
	"errors"
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

func readTexels[T any](t *gpu.Texture, r image.Rectangle) ([]T, error) {
	data, err := t.ReadRect(r)
	texels := make([]T, r.Dx()*r.Dy())
	copy(gpu.Bytes(texels), data)
	return texels, err
}

// Picture waits for the last frame, which was f, and returns a part of its window. A pixel is the view's three values, and
// then its coverage if it is lit, and otherwise the distance ahead of the eye. Both are 0 where nothing was drawn.
func (r *Renderer) Picture(f *Frame, part image.Rectangle) ([][4]float32, error) {
	part = part.Sub(f.window().Min)
	if !f.Lit() {
		return readTexels[[4]float32](r.targets.value.shapes, part)
	}
	halves, err := readTexels[[4]uint16](r.targets.value.picture, part)
	pixels := make([][4]float32, len(halves))
	for i, texel := range halves {
		for channel, value := range texel {
			pixels[i][channel] = half.To(value)
		}
	}
	return pixels, err
}

// Picked is what a pixel sees.
type Picked struct {
	Position, Normal vec.V3 // the first is from the eye
	Object           int    // or -1 for the terrain
}

// Pick draws a frame and returns what one of its pixels sees, or nil for the sky.
func (r *Renderer) Pick(f Frame, pixel image.Point) (*Picked, error) {
	at := image.Rect(0, 0, 1, 1).Add(pixel)
	var values [2]vec.V3
	for i, view := range []string{"position-relative", "normal"} {
		f.View = view
		if err := r.Draw(&f, nil); err != nil {
			return nil, err
		}
		p, err := r.Picture(&f, at)
		if err != nil || p[0][3] == 0 {
			return nil, err
		}
		values[i] = vec.V3{X: float64(p[0][0]), Y: float64(p[0][1]), Z: float64(p[0][2])}
	}
	point, err := readTexels[[4]float32](r.targets.value.opaque.points, at.Sub(f.window().Min))
	picked := &Picked{values[0], values[1], -1}
	root := terraingpu.Roots
	for i, instance := range r.world.placed {
		if root <= int(point[0][3]) {
			picked.Object = r.world.objects[i]
		}
		faces, quads := r.world.meshes.value.Count(instance.Mesh)
		root += faces + quads
	}
	return picked, err
}

// Tessellator returns the tessellator of the last frame.
func (r *Renderer) Tessellator() (*tess.Tessellator, error) {
	if r.world.tessellator.value == nil {
		return nil, errors.New("no frame has been drawn")
	}
	return r.world.tessellator.value, nil
}
