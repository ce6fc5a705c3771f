package scarp

import (
	"image"

	"github.com/scarp3d/scarp/tess"
)

// Emitted returns the last frame's vertex and index buffers.
func (r *Renderer) Emitted() ([]tess.Vertex, []uint32, error) {
	tessellator, err := r.passes.Tessellator()
	if err != nil {
		return nil, nil, err
	}
	return tessellator.Read()
}

// Triangles returns what a picture would draw, without the cost of drawing it. It culls no single triangles.
func (r *Renderer) Triangles(scene *Scene, width, height int) ([]tess.Vertex, []uint32, error) {
	frame, err := r.frame(scene, Depth, width, height)
	if err != nil {
		return nil, nil, err
	}
	frame.Still = true
	emitted, err := r.passes.Tessellate(frame, frame.TessView())
	return emitted.Vertices, emitted.Indices, err
}

// MovingPositions draws a frame as a window does, with what earlier frames left, and returns its relative positions.
func (r *Renderer) MovingPositions(scene *Scene, width, height int) (*Floats, error) {
	frame, err := r.frame(scene, PositionRelative, width, height)
	if err == nil {
		err = r.passes.Draw(frame, nil)
	}
	if err != nil {
		return nil, err
	}
	pixels, err := r.passes.Picture(frame, image.Rect(0, 0, width, height))
	out := &Floats{width, height, make([][3]float32, len(pixels))}
	for i, p := range pixels {
		out.Pixels[i] = PositionRelative.value(p, scene.Camera.Eye)
	}
	return out, err
}
