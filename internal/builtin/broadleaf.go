package builtin

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// crown is a broad-leaved plant that is being grown. The ends of its shoots are chosen first, in lobes on an ellipsoid.
// Stems then head for the centroid of the ends that they serve, and fork where those are divided.
type crown struct {
	builder
	centre, radii v3
	shootRadius   float64 // of the thinnest stems
	twigLength    float64
	twigsPerShoot int
	bark, leaves  v3 // tints
}

// shootEnd is where a shoot ends, in a lobe with some centre.
type shootEnd struct{ at, lobe, tint v3 }

func broadleaf() (*mesh.Mesh, []material.Material) {
	c := crown{
		builder: newBuilder("broadleaf", 3), centre: xyz(0, 6.5, 0), radii: xyz(4.1, 5.1, 4.1),
		shootRadius: 0.0085, twigLength: 0.51, twigsPerShoot: 6, bark: xyz(0.75, 0.75, 0.7), leaves: xyz(1, 1, 1),
	}
	ends := c.shootEnds(56, 8, -0.8)
	var trunk []node
	for _, y := range []float64{-0.6, -0.1, 0.1, 0.3, 0.6, 1.1, 1.7, 2.3} {
		trunk = append(trunk, node{xyz(0.06*math.Sin(y), y, 0.012*y*y), c.radius(len(ends)) * (1.12 - 0.05*y)})
	}
	c.grow(trunk, ends)
	const sway = 0.03
	return c.Mesh, []material.Material{solid(barkMaps(), sway), foliage(leafMaps(), sway, 0.45)}
}

func bush() (*mesh.Mesh, []material.Material) {
	c := crown{
		builder: newBuilder("bush", 5), centre: xyz(0, 0.5, 0), radii: xyz(0.85, 0.95, 0.85),
		shootRadius: 0.0024, twigLength: 0.22, twigsPerShoot: 4, bark: xyz(0.8, 0.7, 0.6), leaves: xyz(0.85, 0.88, 0.95),
	}
	const stems = 5
	var sectors [stems][]shootEnd
	for _, end := range c.shootEnds(30, 4, -0.45) {
		sector := int((math.Atan2(end.at.Z, end.at.X)/math.Pi+1)/2*stems) % stems
		sectors[sector] = append(sectors[sector], end)
	}
	for _, ends := range sectors {
		foot, radius := times(centroid(ends), xyz(0.15, 0, 0.15)), c.radius(len(ends))
		c.grow([]node{{foot.Scale(0.3).Sub(up.Scale(0.25)), radius}, {foot.Add(up.Scale(0.06)), radius}}, ends)
	}
	const sway = 0.06
	return c.Mesh, []material.Material{solid(barkMaps(), sway), foliage(leafMaps(), sway, 0.4)}
}

// shootEnds spreads lobes by a Fibonacci spiral, from the top of the crown down to some sine of latitude.
func (c *crown) shootEnds(lobes, perLobe int, lowest float64) (ends []shootEnd) {
	for i := range lobes {
		y := lerp(1, lowest, (float64(i)+0.3)/float64(lobes))
		out := level(float64(i)*goldenAngle + c.between(-0.3, 0.3)).Scale(math.Sqrt(1 - y*y)).Add(up.Scale(y))
		lobe, tint := c.centre.Add(times(out, c.radii).Scale(c.between(0.58, 0.86))), times(c.leaves, c.tint(0.1))
		for range perLobe {
			offset := c.inBall(1).Unit().Add(out.Scale(0.3)).Scale(c.radii.X * c.between(0.1, 0.22))
			ends = append(ends, shootEnd{lobe.Add(times(offset, xyz(1, 0.7, 1))), lobe, tint})
		}
	}
	return ends
}

// radius follows the pipe model (Shinozaki et al. 1964): a stem's cross-section grows with the number of shoots that it serves.
func (c *crown) radius(shoots int) float64 { return c.shootRadius * math.Pow(float64(shoots), 0.56) }

func (c *crown) light(p v3) (outward, color v3) {
	q := times(p.Sub(c.centre), xyz(1/c.radii.X, 1/c.radii.Y, 1/c.radii.Z))
	return q.Add(up.Scale(0.45)).Unit(), mix(xyz(0.5, 0.54, 0.52), xyz(0.9, 0.9, 0.85), smoothstep(0.35, 1, q.Len()+0.15*q.Y))
}

func centroid(ends []shootEnd) (sum v3) {
	for _, end := range ends {
		sum = sum.Add(end.at.Scale(1 / float64(len(ends))))
	}
	return sum
}

// grow continues a stem to one of some ends, and forks off branches to the others.
func (c *crown) grow(path []node, ends []shootEnd) {
	for {
		last := path[len(path)-1]
		step := centroid(ends).Sub(last.at)
		if len(ends) == 1 {
			path = append(path, node{ends[0].at, c.shootRadius / 3})
			c.tube(path, c.bark, c.light)
			c.leafShoot(last.at, ends[0])
			return
		}
		step = step.Scale(lerp(0.42, 0.17, smoothstep(2, 60, float64(len(ends)))))
		next := last.at.Add(step).Add(c.inBall(0.22 * step.Len()))
		if len(path) > 1 { // a thick stem turns gradually
			heading := last.at.Sub(path[len(path)-2].at).Unit().Scale(step.Len())
			next = mix(next, last.at.Add(heading), 0.35)
		}
		path = append(path, node{next, c.radius(len(ends))})
		branch := c.divide(ends, next)
		c.grow([]node{{mix(last.at, next, 0.6), c.radius(branch)}}, ends[:branch])
		ends = ends[branch:]
	}
}

// divide sorts ends, so that those for a side branch come first, and returns their number. They lie around the most outlying one.
func (c *crown) divide(ends []shootEnd, fork v3) int {
	middle := centroid(ends)
	heading := middle.Sub(fork).Unit()
	along := func(axis v3) func(a, b shootEnd) int {
		return func(a, b shootEnd) int {
			return cmp.Compare(a.at.Sub(fork).Unit().Dot(axis), b.at.Sub(fork).Unit().Dot(axis))
		}
	}
	outlier := slices.MinFunc(ends, along(heading))
	slices.SortStableFunc(ends, along(fork.Sub(outlier.at)))
	return max(int(float64(len(ends))*c.between(0.22, 0.42)), 1)
}

// leafShoot sets twigs in a spiral along the last part of a shoot.
func (c *crown) leafShoot(from v3, end shootEnd) {
	shoot := end.at.Sub(from)
	axis, leafy := shoot.Unit(), min(shoot.Len(), 1.7*c.twigLength)
	light := func(p v3) (v3, v3) {
		outward, color := c.light(p)
		return outward.Add(p.Sub(end.lobe).Unit().Scale(0.6)).Unit(), color
	}
	side := across(c.inBall(1), axis)
	for i := range c.twigsPerShoot {
		root, spiral := end.at.Sub(axis.Scale(leafy*float64(i)/float64(c.twigsPerShoot))), level(float64(i)*goldenAngle)
		outward, _ := light(root)
		facing := outward.Scale(0.7).Add(c.inBall(1)).Unit()
		heading := axis.Scale(0.6).Add(side.Scale(spiral.X)).Add(axis.Cross(side).Scale(spiral.Z)).Unit()
		heading = mix(heading, across(heading, facing), 0.85).Unit()
		c.twig(root, heading.Scale(c.twigLength*c.between(0.8, 1.2)), facing, 0.9, times(end.tint, c.tint(0.07)), light)
	}
}
