package generate

import "github.com/scarp3d/scarp/internal/parallel"

const grassSeed random = 31

const (
	grassTileSize = 3    // metres
	grassRelief   = 0.05 // metres
)

var (
	thatchColour = colour{0.05, 0.055, 0.022}
	lushColour   = colour{0.085, 0.135, 0.032}
	fadedColour  = colour{0.145, 0.165, 0.048}
	strawColour  = colour{0.28, 0.235, 0.115}
)

// sward is the layer of blades, seen from above.
type sward struct {
	lift   tile // metres from the turf to the uppermost blade
	colour []colour
}

// blade is one leaf, bowed sideways. Lengths are in metres.
type blade struct {
	x, y, dx, dy float32 // its root, and from there to its tip
	bow          float32 // of its length
	rise         float32
	colour       colour
}

func (s sward) draw(b blade) {
	const (
		width     = 0.003 // metres
		rootShade = 0.75  // leaves bleach towards the tip
		tipShade  = 1.2
	)
	perMetre := float32(s.lift.n) / grassTileSize
	x, y, dx, dy := b.x*perMetre, b.y*perMetre, b.dx*perMetre, b.dy*perMetre
	length := hypot(dx, dy)
	steps := int(length) + 1
	// Where texels are wider than blades, a blade tints them by the share it covers.
	cover, breadth := saturate(width*perMetre*length/float32(steps)), max(1, int(width*perMetre+0.5))
	for step := range steps {
		t := (float32(step) + 0.5) / float32(steps)
		aside, lift := b.bow*t*t, b.rise*t*(2-t)
		column, row := floor(x+dx*t-dy*aside), floor(y+dy*t+dx*aside)
		for j := range breadth {
			for k := range breadth {
				if i := s.lift.index(column+k, row+j); lift > s.lift.v[i] {
					s.lift.v[i] = lerp(s.lift.v[i], lift, cover)
					s.colour[i] = s.colour[i].towards(b.colour.times(lerp(rootShade, tipShade, t)), cover)
				}
			}
		}
	}
}

// tuft is a kind of clump of blades that fan out from one crown.
type tuft struct {
	across int     // tufts across the tile, and as many down it
	blades int     // in each
	crown  float32 // metres in radius
	length span    // metres
	mound  float32 // metres by which the turf swells under it
}

var tufts = []tuft{
	{across: 84, blades: 13, crown: 0.02, length: span{0.02, 0.06}},
	{across: 15, blades: 130, crown: 0.05, length: span{0.04, 0.12}, mound: 0.03},
}

// grow draws one tuft; dryness is 0..1.
func (s sward) grow(kind tuft, x, y, vigour, dryness float32, r *random) {
	const windX, windY = 0.3, 0.15 // of a blade's length, by which all are combed one way
	const variety, curl = 0.3, 0.5 // spread of the dryness between tufts, and of the blades' bow
	deadShare, bleach, steepness, shade := span{0.04, 0.34}, span{0.5, 1}, span{0.3, 0.8}, span{0.75, 1.3}
	parallel.Yield()
	green := lushColour.towards(fadedColour, saturate(dryness+variety*r.signed()))
	for range kind.blades {
		outX, outY := direction(fullTurn * r.unit())
		root, length := kind.crown*vigour, r.within(kind.length)*vigour
		c := green
		if r.unit() < deadShare.at(dryness*dryness) {
			c = green.towards(strawColour, r.within(bleach))
		}
		s.draw(blade{
			x: x + root*(r.signed()+outX/2), y: y + root*(r.signed()+outY/2),
			dx: length * (outX + windX), dy: length * (outY + windY),
			bow: curl * r.signed(), rise: length * r.within(steepness),
			colour: c.times(r.within(shade)),
		})
	}
}

// swell raises a smooth mound in the turf. Lengths are in metres.
func swell(turf tile, x, y, radius, height float32) {
	texel := grassTileSize / float32(turf.n)
	for row := floor((y - radius) / texel); row <= floor((y+radius)/texel); row++ {
		for column := floor((x - radius) / texel); column <= floor((x+radius)/texel); column++ {
			distance := hypot((float32(column)+0.5)*texel-x, (float32(row)+0.5)*texel-y)
			i := turf.index(column, row)
			// Mounds that overlap merge rather than stack.
			turf.v[i] += height * smoothstep(radius, 0, distance) * (1 - turf.v[i]/grassRelief)
		}
	}
}

// Grass returns alpine turf. Its height holds only the tussocks; the blades are in the other
// maps, where they cost no triangles. The size must be a power of two.
func Grass(size int) Maps {
	checkTextureSize(size)
	const (
		turfCells   = 128   // across the tile
		unevenness  = 0.006 // metres
		moundRadius = 0.17  // metres
		bladeBump   = 0.07  // share of the blades' lift that tilts normals
		deepShade   = 0.5   // openness at the foot of the sward
		canopy      = 0.03  // metres of lift at which blades are in the open
	)
	turf := noise{16, 32, 0.5}.tile(turfCells, grassSeed.fork(0))
	for i := range turf.v {
		turf.v[i] *= unevenness
	}
	vigours, parched := span{0.65, 1.2}, span{-1.1, 1.2}
	drought := noise{16, 64, 0.8}.tile(turfCells, grassSeed.fork(1))
	s, r := sward{newTile(size), make([]colour, size*size)}, grassSeed.fork(2)
	for i := range s.colour {
		s.colour[i] = thatchColour
	}
	for _, kind := range tufts {
		for i := range kind.across * kind.across {
			u, v := (float32(i%kind.across)+r.unit())/float32(kind.across), (float32(i/kind.across)+r.unit())/float32(kind.across)
			x, y, vigour := u*grassTileSize, v*grassTileSize, r.within(vigours)
			s.grow(kind, x, y, vigour, parched.ease(drought.sample(u, v)), &r)
			if kind.mound > 0 {
				swell(turf, x, y, moundRadius*vigour, kind.mound*vigour)
			}
		}
	}
	turf = turf.resized(size)
	fitRelief(turf.v, grassRelief)

	open := openness(turf, grassTileSize)
	for i, lift := range s.lift.v {
		open.v[i] *= lerp(deepShade, 1, saturate(lift/canopy))
	}
	roughness := span{0.95, 0.75} // from thatch to waxy blades
	paint := func(i int) (colour, float32) { return s.colour[i], roughness.at(saturate(s.lift.v[i] / canopy)) }
	return surface{
		tileSize: grassTileSize, relief: grassRelief, height: turf,
		grain: s.lift, grainDepth: bladeBump, openness: open, paint: paint,
	}.maps()
}
