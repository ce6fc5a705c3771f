package atlas

import (
	"math"

	"github.com/scarp3d/scarp/bake/internal/chart"
	"github.com/scarp3d/scarp/internal/storedbake"
)

// SeamPoints returns pairs of positions in the atlas, in texels, that are one point of a smooth surface.
// There are about two to a texel along each seam.
func (l *Layout) SeamPoints() (pairs [][2][2]float64) {
	for i := range l.Objects {
		o := &l.Objects[i]
		for _, seam := range o.Shape.Charts.Seams {
			if o.Sides == 2 && o.Material(int(seam[0].Face)).Cull != o.Material(int(seam[1].Face)).Cull {
				continue // one of the faces lacks a side
			}
			// The two half-edges run in opposite directions.
			from := [2]point{l.corner(o, seam[0], 0), l.corner(o, seam[1], 1)}
			to := [2]point{l.corner(o, seam[0], 1), l.corner(o, seam[1], 0)}
			count := 1 + int(2*math.Hypot(to[0][0]-from[0][0], to[0][1]-from[0][1]))
			for _, origin := range o.Origins[:o.Sides] {
				for step := range count {
					var pair [2]point
					for half := range pair {
						for k := range 2 {
							pair[half][k] = float64(origin[k]) + from[half][k] + (to[half][k]-from[half][k])*(float64(step)+0.5)/float64(count)
						}
					}
					pairs = append(pairs, pair)
				}
			}
		}
	}
	return pairs
}

// corner returns the start (0) or the end (1) of a half-edge, in texels within its object's rectangle.
func (l *Layout) corner(o *Object, edge chart.HalfEdge, end int) point {
	c := l.Faces[o.FirstFace+int(edge.Face)][(int(edge.Corner)+end)%o.Shape.Mesh.Faces[edge.Face].Sides]
	p := point{float64(c[0]) / storedbake.StepsPerTexel, float64(c[1]) / storedbake.StepsPerTexel}
	if o.Warp != nil {
		return point{o.Warp.Curve.Apply(0, p[0]), o.Warp.Curve.Apply(1, p[1])}
	}
	return p
}
