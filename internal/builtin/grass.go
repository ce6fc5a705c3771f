package builtin

import (
	"math"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// grass returns a tuft of cards, which lean farther out the farther they are from its middle.
func grass() (*mesh.Mesh, []material.Material) {
	b := newBuilder("grass", 1)
	light := func(p v3) (outward, color v3) { // nearly as the ground is lit, so that a meadow is of a piece
		return xyz(p.X, 1, p.Z).Unit(), xyz(1, 1, 1).Scale(lerp(0.7, 0.92, smoothstep(0, 0.25, p.Y)))
	}
	const cards = 30
	for i := range cards {
		spread, angle := math.Sqrt((float64(i)+0.5)/cards), float64(i)*goldenAngle
		out, right := level(angle), level(angle+math.Pi/2+b.between(-1, 1)).Scale(b.between(0.085, 0.11))
		top := up.Add(out.Scale(spread * b.between(0.3, 1.1))).Unit().Scale(lerp(0.47, 0.33, spread) * b.between(0.88, 1.08))
		b.card(out.Scale(0.11*spread).Sub(right.Scale(0.5)).Sub(up.Scale(0.04)), right, top, b.tint(0.08), 0, light)
	}
	return b.Mesh, []material.Material{foliage(bladeMaps(), 0.3, 0.45)}
}
