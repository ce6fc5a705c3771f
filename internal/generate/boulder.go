package generate

// plane is one face of a boulder, as a linear height function: its height in metres at the boulder's centre, and its slopes.
type plane struct{ height, slopeX, slopeY float32 }

// boulder is a convex block, as a height function: the smooth minimum of its faces' planes. Lengths are in metres.
type boulder struct {
	x, y             float32 // its centre on the tile
	extentX, extentY float32 // half sides of a box that bounds its part above height 0
	rounding         float32 // height over which its edges are rounded
	faces            [maxFaces]plane
	count            int // of the faces in use; the first is the top
}

const maxFaces = 12

// boulderShape holds the parameters from which a random boulder is generated. Lengths are in metres.
type boulderShape struct {
	length, width float32  // half axes of the rim, the ellipse where the top meets the sides
	heading       float32  // radians from the x axis to the long axis
	top           float32  // height at its centre
	tiltX, tiltY  float32  // slope of its top
	sides         interval // slopes of the side faces
	bevel         interval // slopes of the facets that chip its top
	rounding      float32
}

// generate returns a boulder centred at x, y, with a top, five to eight sides and three bevels.
func (s boulderShape) generate(x, y float32, r *random) boulder {
	const (
		minSides = 5
		maxSides = 8
		bevels   = maxFaces - maxSides - 1
		skew     = 0.3 // of the even spacing, by which a side may be turned
		overhang = 2.6 // bound on how far corners stand out, in radii of the ellipse that sides touch
	)
	sideStart, bevelStart := interval{0.7, 1}, interval{-0.1, 0.55} // fractions of the distance from the centre to the rim
	b := boulder{x: x, y: y, rounding: s.rounding, count: 1}
	b.faces[0] = plane{s.top, s.tiltX, s.tiltY}
	alongX, alongY := direction(s.heading)
	// face adds a plane that meets the top at a fraction of the distance to the rim, and falls outwards at a slope.
	face := func(angle, fraction, slope float32) {
		u, v := direction(angle)
		u, v = u/s.length, v/s.width
		toRim := 1 / hypot(u, v)
		outX, outY := (u*alongX-v*alongY)*toRim, (u*alongY+v*alongX)*toRim
		b.faces[b.count] = plane{s.top + slope*fraction*toRim, s.tiltX - slope*outX, s.tiltY - slope*outY}
		b.count++
	}
	sides, start := int(r.uniform(interval{minSides, maxSides + 1})), r.unit()
	for i := range sides {
		face(fullTurn*(start+(float32(i)+skew*r.signed())/float32(sides)), r.uniform(sideStart), r.uniform(s.sides))
	}
	for i := range bevels {
		face(fullTurn*(start+(float32(i)+r.unit())/bevels), r.uniform(bevelStart), r.uniform(s.bevel))
	}
	spread := s.top / s.sides.from
	b.extentX = overhang*hypot(s.length*alongX, s.width*alongY) + spread
	b.extentY = overhang*hypot(s.length*alongY, s.width*alongX) + spread
	return b
}

// chord returns the interval of x, at a distance y from the centre, over which the boulder
// stands above height 0. If there is none, from is greater than to.
func (b *boulder) chord(y float32) interval {
	c := interval{-b.extentX, b.extentX}
	for _, f := range b.faces[:b.count] {
		heightAtY := f.height + f.slopeY*y
		if f.slopeX*c.from+heightAtY < 0 {
			if f.slopeX <= 0 {
				return interval{1, -1}
			}
			c.from = -heightAtY / f.slopeX
		}
		if f.slopeX*c.to+heightAtY < 0 {
			if f.slopeX >= 0 {
				return interval{1, -1}
			}
			c.to = -heightAtY / f.slopeX
		}
	}
	return c
}

// heightAt returns the boulder's height at a position relative to its centre. It returns early, with a value
// no higher than hidden, once the height is known to be no higher than that.
func (b *boulder) heightAt(x, y, hidden float32) float32 {
	f := &b.faces[0]
	h := f.height + f.slopeX*x + f.slopeY*y
	for i := 1; i < b.count && h > hidden; i++ {
		f = &b.faces[i]
		if g := f.height + f.slopeX*x + f.slopeY*y; g < h+b.rounding {
			h = smoothMin(h, g, b.rounding)
		}
	}
	return h
}
