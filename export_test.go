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
