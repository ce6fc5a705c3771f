package render

import (
	"image"

	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/post"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/internal/vec"
)

// Picked is what a pixel sees.
type Picked struct {
	Position, Normal vec.V3 // the position is from the eye
	Object           int    // an index into the frame's objects, or -1
	Scatter          int    // an index into its scatters, or -1
	Origin           vec.V3 // of a scattered copy, from the eye
}

// Pick returns what a pixel of a frame sees, or nil for the sky. It draws two data views as stills, and changes the frame to do so.
func (r *Renderer) Pick(f *pass.Frame, pixel image.Point) (*Picked, error) {
	area := image.Rect(0, 0, 1, 1).Add(pixel)
	f.Still, f.AnyMips = true, true
	var values [2]vec.V3
	for i, name := range []string{"position-relative", "normal"} {
		number, err := views.Find(name)
		if err != nil {
			return nil, err
		}
		f.ViewNumber = number
		if err := r.Draw(f, post.Target{}); err != nil {
			return nil, err
		}
		pixels, err := r.ReadPixels(area)
		if err != nil || pixels[0][3] == 0 {
			return nil, err
		}
		values[i] = vec.Of([3]float32(pixels[0][:3]))
	}
	owner, err := r.visible.OwnerAt(pixel)
	picked := &Picked{values[0], values[1], r.context.Scene.ObjectOfRoot(owner.Root), owner.Scatter, owner.Origin}
	if owner.Slot >= 0 {
		picked.Object = r.context.Scene.ObjectOfSlot(owner.Slot)
	}
	return picked, err
}
