package generate

// plane is a height, in metres, that is linear in a position about a boulder's centre.
type plane struct{ height, slopeX, slopeY float32 }

// boulder is a convex block: the space under all of its faces. Lengths are in metres.
type boulder struct {
	x, y           float32
	reachX, reachY float32 // half sides of a box that holds what shows of it
	wear           float32 // height over which its edges are rounded
	faces          [maxFaces]plane
	count          int
}

const maxFaces = 12

// boulderShape is what is asked of a boulder; its faces are drawn at random to suit.
type boulderShape struct {
	length, width float32 // half axes of its shoulder, the rim where top meets sides
	heading       float32 // radians
	top           float32 // height at its centre
	tiltX, tiltY  float32 // slope of its top
	sides         span    // slopes
	bevel         span    // slopes of the facets that chip its top
	wear          float32
}

func (s boulderShape) cut(x, y float32, r *random) boulder {
	const (
		fewestSides = 5
		mostSides   = 8
		bevels      = maxFaces - mostSides - 1
		skew        = 0.3 // of the even spacing, by which a side may be turned
		overhang    = 2.6 // bound on how far corners stand out, in radii of the ellipse that sides touch
	)
	sideStart, bevelStart := span{0.7, 1}, span{-0.1, 0.55} // shares of the way out to the rim
	b := boulder{x: x, y: y, wear: s.wear, count: 1}
	b.faces[0] = plane{s.top, s.tiltX, s.tiltY}
	alongX, alongY := direction(s.heading)
	// face adds one that leaves the top at a share of the way out to the rim.
	face := func(angle, share, slope float32) {
		u, v := direction(angle)
		u, v = u/s.length, v/s.width
		toRim := 1 / hypot(u, v)
		outX, outY := (u*alongX-v*alongY)*toRim, (u*alongY+v*alongX)*toRim
		b.faces[b.count] = plane{s.top + slope*share*toRim, s.tiltX - slope*outX, s.tiltY - slope*outY}
		b.count++
	}
	sides, start := int(r.within(span{fewestSides, mostSides + 1})), r.unit()
	for i := range sides {
		face(fullTurn*(start+(float32(i)+skew*r.signed())/float32(sides)), r.within(sideStart), r.within(s.sides))
	}
	for i := range bevels {
		face(fullTurn*(start+(float32(i)+r.unit())/bevels), r.within(bevelStart), r.within(s.bevel))
	}
	spread := s.top / s.sides.from
	b.reachX = overhang*hypot(s.length*alongX, s.width*alongY) + spread
	b.reachY = overhang*hypot(s.length*alongY, s.width*alongX) + spread
	return b
}

// chord returns the stretch of x, at a distance y from the centre, over which the boulder
// stands above height 0. It is empty, with from above to, if there is none.
func (b *boulder) chord(y float32) span {
	c := span{-b.reachX, b.reachX}
	for _, f := range b.faces[:b.count] {
		clearance := f.height + f.slopeY*y
		if f.slopeX*c.from+clearance < 0 {
			if f.slopeX <= 0 {
				return span{1, -1}
			}
			c.from = -clearance / f.slopeX
		}
		if f.slopeX*c.to+clearance < 0 {
			if f.slopeX >= 0 {
				return span{1, -1}
			}
			c.to = -clearance / f.slopeX
		}
	}
	return c
}

// heightAt returns the boulder's height at a position about its centre. It gives up early,
// with something no higher than hidden, once it is known to be no higher than that.
func (b *boulder) heightAt(x, y, hidden float32) float32 {
	f := &b.faces[0]
	h := f.height + f.slopeX*x + f.slopeY*y
	for i := 1; i < b.count && h > hidden; i++ {
		f = &b.faces[i]
		if g := f.height + f.slopeX*x + f.slopeY*y; g < h+b.wear {
			h = smoothMin(h, g, b.wear)
		}
	}
	return h
}
