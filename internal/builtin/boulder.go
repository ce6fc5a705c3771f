package builtin

import (
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// boulder returns a block of granite: a cube's grid, projected onto a worn convex polyhedron and then roughened.
func boulder() (*mesh.Mesh, []material.Material) {
	const (
		cellsAcross = 36  // a face of the cube
		repeats     = 1.3 // of the maps, across a face
		step        = 0.012
	)
	b := newBuilder("boulder", 7)
	shape := newBoulderShape(b.random)
	axes := [3]v3{{X: 1}, {Y: 1}, {Z: 1}}
	var faces [6]builder
	parallel.For(len(faces), func(face int) {
		sign := float64(face%2*2 - 1)
		out, right, top := axes[face/2].Scale(sign), axes[(face/2+1)%3].Scale(sign), axes[(face/2+2)%3]
		faces[face] = newBuilder("", 0)
		// Equal angles make the cells alike in size. The ends are exact, so that faces meet.
		warp := func(i int) float64 { return math.Round(math.Tan((float64(i)/cellsAcross-0.5)*math.Pi/2)*1024) / 1024 }
		for i := range (cellsAcross + 1) * (cellsAcross + 1) {
			column, row := i%(cellsAcross+1), i/(cellsAcross+1)
			d := out.Add(right.Scale(warp(column))).Add(top.Scale(warp(row))).Unit()
			p, cavity := shape.at(d)
			east := across(xyz(0.31, 0.57, 0.76), d)
			p1, _ := shape.at(d.Add(east.Scale(step)).Unit())
			p2, _ := shape.at(d.Add(d.Cross(east).Scale(step)).Unit())
			normal := p1.Sub(p).Cross(p2.Sub(p)).Unit()
			u, v := float64(column)/cellsAcross*repeats+0.37*float64(face), -float64(row)/cellsAcross*repeats
			faces[face].vertex(p, normal, right, u, v, boulderColor(p, normal, cavity))
		}
	})
	for _, face := range faces {
		b.Vertices = append(b.Vertices, face.Vertices...)
		b.grid(cellsAcross+1, cellsAcross+1, 0)
	}
	return b.Mesh, []material.Material{solid(graniteMaps(), 0)}
}

// boulderShape is the planes that bound a boulder, each as its normal over its distance from the centre.
type boulderShape []v3

func newBoulderShape(r random) (planes boulderShape) {
	const count = 22
	for i := range count {
		y := 1 - 2*(float64(i)+0.5)/count
		normal := level(float64(i) * goldenAngle).Scale(math.Sqrt(1 - y*y)).Add(up.Scale(y)).Add(r.inBall(0.35)).Unit()
		planes = append(planes, normal.Scale(1/r.between(0.78, 1.05)))
	}
	return planes
}

// at returns the surface in a direction from the centre, and how deep in a hollow it is there, from 0 to 1.
func (s boulderShape) at(d v3) (p v3, cavity float64) {
	var sum float64 // a 32-norm is a maximum with rounded edges
	for _, plane := range s {
		if x := plane.Dot(d); x > 0 {
			x *= x * x * x
			x *= x * x * x
			sum += x * x
		}
	}
	p = d.Scale(math.Pow(sum, -1.0/32))
	broad, medium, fine := solidNoise(p.Scale(2.1)), solidNoise(p.Scale(5.3)), solidNoise(p.Scale(12.7))
	bedding := p.Dot(xyz(0.45, 0.85, 0.27)) + 0.09*broad + 0.025*medium
	crack := smoothstep(0.06, 0, math.Abs(bedding-0.42)) * smoothstep(-0.7, 0.3, broad)
	ledges := smoothstep(0.46, 0.38, bedding) + smoothstep(0.02, -0.06, bedding)
	p = p.Scale(0.96 + 0.035*broad + 0.022*medium + 0.01*fine + 0.035*ledges - 0.035*crack)
	return times(p, xyz(0.76, 0.58, 0.62)).Add(up.Scale(0.24)), max(crack, -0.3*(medium+fine))
}

// boulderColor stains the rock, darkens its hollows and its foot, and puts moss on parts of its top.
func boulderColor(p, normal v3, cavity float64) v3 {
	patches := solidNoise(p.Scale(3.1)) + 0.5*solidNoise(p.Scale(9.7)) + 0.3*solidNoise(p.Scale(23))
	color := mix(xyz(0.8, 0.82, 0.84), xyz(1, 0.92, 0.8), smoothstep(-0.7, 0.9, solidNoise(xyz(4*p.X+9, 1.3*p.Y, 4*p.Z))))
	color = mix(color, xyz(0.42, 0.48, 0.24), 0.7*smoothstep(0.65, 1.3, patches+0.5*normal.Y))
	return color.Scale((1 - 0.55*cavity) * lerp(0.6, 1, smoothstep(-0.05, 0.25, p.Y+0.06*patches)))
}

// graniteMaps returns a grain with spots of lichen. It has no direction and no large features, so that the seams of the UVs do not show.
func graniteMaps() *material.Set {
	return paintTiling(512, func(u, v float64) (v3, float64) {
		grain, pits, lumps := tilingNoise(u, v, 256, 256, 1), tilingNoise(u+v, v-u, 64, 64, 2), tilingNoise(u+v+v, v-u-u, 16, 16, 3)
		flake := tilingNoise(u+v, v-u, 8, 8, 4) + 0.45*lumps + 0.15*pits
		color := xyz(0.19, 0.183, 0.17).Scale(1 + 0.28*grain + 0.14*pits + 0.1*lumps)
		color = mix(color, xyz(0.33, 0.345, 0.27), 0.7*smoothstep(0.75, 0.9, flake+0.2*grain))
		return color, 0.0005*grain + 0.0013*pits + 0.003*lumps + 0.0025*smoothstep(-0.15, 0, flake)
	})
}
