package builtin

import (
	"math"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// The spruce, in metres.
const (
	coniferHeight = 14
	coniferSkirt  = 2.3 // the height of the lowest living branches
	coniferReach  = 2.7 // their length
)

var coniferBark = xyz(0.8, 0.68, 0.6)

// coniferRadius is the crown's radius at a height.
func coniferRadius(y float64) float64 {
	below := min(max((coniferHeight-y)/(coniferHeight-coniferSkirt), 0), 1)
	return 0.1 + coniferReach*below*(1.25-0.32*below)
}

func coniferAxis(y float64) v3 { return xyz(0.05*math.Sin(0.5*y), y, 0.04*math.Sin(0.37*y)) }

func coniferLight(p v3) (outward, color v3) {
	radial := xyz(p.X+1e-3, 0, p.Z)
	exposed := smoothstep(0.15, 0.95, (radial.Len()+0.3)/(coniferRadius(p.Y)+0.3))
	return radial.Unit().Add(up.Scale(0.75)).Unit(), mix(xyz(0.5, 0.5, 0.48), xyz(0.9, 0.9, 0.85), exposed)
}

// conifer returns a spruce: one trunk with whorls of branches, which droop more the lower they are.
func conifer() (*mesh.Mesh, []material.Material) {
	b := newBuilder("conifer", 1)
	var trunk []node
	for y := -0.6; y < coniferHeight-0.3; y += min(0.2+0.3*math.Abs(y), 1.2, max(coniferHeight-0.4-y, 0.2)) {
		trunk = append(trunk, node{coniferAxis(y), 0.22 * (1 - y/coniferHeight)})
	}
	b.tube(trunk, coniferBark, coniferLight)

	angle := 0.0
	for y := 1.1; y < coniferSkirt; y += 0.13 { // dead stubs
		angle += goldenAngle
		stub := level(angle).Scale(b.between(0.2, 0.5))
		middle := coniferAxis(y).Add(stub)
		b.tube([]node{{coniferAxis(y), 0.02}, {middle, 0.012}, {middle.Add(stub).Add(b.inBall(0.1)).Sub(up.Scale(0.1)), 0.003}}, coniferBark, coniferLight)
	}
	for y := float64(coniferSkirt); y < coniferHeight-0.65; y += lerp(0.5, 0.2, y/coniferHeight) {
		const branches = 6
		angle += goldenAngle
		for i := range branches {
			b.coniferBranch(y+b.between(-0.12, 0.12), level(angle+2*math.Pi*(float64(i)+b.between(-0.25, 0.25))/branches))
		}
	}
	for i := range 6 { // the leading shoot
		b.twig(coniferAxis(coniferHeight-0.6-0.1*float64(i)), up.Scale(0.6), level(float64(i)*goldenAngle), 0.2+0.06*float64(i), xyz(1, 1, 1), coniferLight)
	}
	const sway = 0.025
	return b.Mesh, []material.Material{solid(barkMaps(), sway), foliage(needleMaps(), sway, 0.25)}
}

// coniferBranch adds a bough that sags and turns up at its tip. Sprays spread to either side, and others hang below.
func (b builder) coniferBranch(y float64, out v3) {
	length, side := coniferRadius(y)*b.between(0.8, 1.08), up.Cross(out)
	rise, swerve := lerp(-0.42, 0.6, math.Pow(y/coniferHeight, 2.5))+b.between(-0.08, 0.08), b.between(-0.12, 0.12)
	spray, tint := min(0.33+0.09*length, 0.46), b.tint(0.1)
	length = max(length-0.6*spray, 0.08)
	at := func(t float64) v3 {
		return coniferAxis(y).Add(out.Scale(t).Add(up.Scale(t * (rise - 0.2*t + 0.3*t*t*t))).Add(side.Scale(swerve * t * t)).Scale(length))
	}
	var path []node
	for i, segments := 0, 1+int(length*1.4); i <= segments; i++ {
		t := float64(i) / float64(segments)
		path = append(path, node{at(t), lerp(0.005+0.008*length, 0.004, t)})
	}
	b.tube(path, coniferBark.Scale(0.7), coniferLight)

	b.twig(at(0.97), at(1).Sub(at(0.9)).Unit().Scale(spray), up.Add(b.inBall(0.4)), 0.7, tint, coniferLight)
	count := 3 + int(length*(7.5+1.5*length))
	for i := range count {
		t := lerp(1, 0.25, math.Pow((float64(i)+b.Float64())/float64(count), 1.25))
		sideways := side.Scale(float64(i%2*2 - 1))
		axis, facing := out.Scale(0.75).Add(sideways).Add(up.Scale(rise/2-0.6)), up.Add(sideways.Scale(0.5)).Add(out.Scale(0.9))
		if i%5 >= 2 {
			axis, facing = out.Scale(0.6).Add(sideways.Scale(0.3)).Sub(up), sideways.Scale(b.between(0, 2)).Add(out)
		}
		size := spray * b.between(0.8, 1.15) * (1 + 0.9*t*(1-t))
		b.twig(at(t), axis.Add(b.inBall(0.3)).Unit().Scale(size), facing.Add(b.inBall(0.5)), 0.6, times(tint, b.tint(0.08)), coniferLight)
	}
}
