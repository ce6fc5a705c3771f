package scarp

import "github.com/scarp3d/scarp/tess"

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
