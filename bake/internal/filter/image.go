package filter

import "github.com/scarp3d/scarp/internal/trace"

// Image is the light in every cell of the atlas.
type Image struct {
	Width, Height int
	Cells         []trace.TexelLight // row by row
	filled        []bool
}

// NewImage puts the light of a geometry's texels in their cells. The other cells are empty, and black.
func NewImage(g *trace.Geometry, light []trace.TexelLight) *Image {
	img := &Image{g.Width, g.Height, make([]trace.TexelLight, len(g.Cells)), make([]bool, len(g.Cells))}
	for cell, texel := range g.Cells {
		if texel != trace.NoTexel {
			img.Cells[cell], img.filled[cell] = light[texel], true
		}
	}
	return img
}
