package generate

const (
	rockSeed     random = 23
	rockTileSize        = 8    // metres
	rockRelief          = 0.36 // metres
)

// jointSet is one scale of the blocks into which the cliff has split.
type jointSet struct {
	across int  // blocks across the tile, and as many down it
	radius span // metres
	proud  span // metres from the back of the cliff to a block's face
}

var jointSets = []jointSet{
	{across: 7, radius: span{0.5, 0.85}, proud: span{0.2, 0.34}},
	{across: 14, radius: span{0.2, 0.42}, proud: span{0.14, 0.31}},
	{across: 26, radius: span{0.07, 0.18}, proud: span{0.1, 0.26}},
}

// splitRock fills the pile with blocks, and returns a shade from -1 to 1 for each owner.
func splitRock(p pile) []float32 {
	const (
		bedding  = -0.2  // radians from the horizontal
		upright  = 1.35  // radians; the joints that cross the beds
		bedShare = 0.62  // of blocks that lie along the beds
		splay    = 0.2   // radians
		lean     = -0.05 // slope down the image: blocks jut at the top and so make ledges
		tilt     = 0.12  // slope
	)
	r, shades := rockSeed.fork(0), []float32{0}
	for _, set := range jointSets {
		pitch := rockTileSize / float32(set.across)
		for i := range set.across * set.across {
			radius, stretch, heading := r.within(set.radius), r.within(span{1.1, 1.8}), float32(bedding)
			if r.unit() > bedShare {
				heading = upright
			}
			top := r.within(set.proud)
			b := boulderShape{
				length: radius * stretch, width: radius / stretch, heading: heading + splay*r.signed(),
				top: top, skirt: top, tiltX: tilt * r.signed(), tiltY: lean + tilt*r.signed(),
				sides: span{0.8, 3}, bevel: span{0.1, 0.45}, wear: 0.012,
			}.cut((float32(i%set.across)+r.unit())*pitch, (float32(i/set.across)+r.unit())*pitch, &r)
			p.add(&b, 0, len(shades))
			shades = append(shades, r.signed())
		}
	}
	return shades
}

// Rock returns a weathered, fractured cliff face; up the image is up the cliff.
// The size must be a power of two.
func Rock(size int) Maps {
	checkTextureSize(size)
	const (
		back      = 0.08   // metres
		chipping  = 0.03   // metres
		flakes    = 0.012  // metres
		rockGrain = 0.0028 // metres
		evenCells = 8      // across the tile; relief broader than this would show the repeat
	)
	wall := newTile(size)
	for i := range wall.v {
		wall.v[i] = back
	}
	p := newPile(wall, rockTileSize)
	shades := splitRock(p)
	p = p.chipped(noise{16, 256, 0.58}, chipping, rockSeed.fork(1))

	layers := noise{16, 256, 0.55}.tile(size, rockSeed.fork(2))
	mottle := noise{16, 512, 0.85}.tile(size, rockSeed.fork(3))
	grain := noise{128, 1024, 0.65}.tile(size, rockSeed.fork(4))
	colonies := noise{64, 512, 0.75}.tile(size, rockSeed.fork(5))
	swell, seams := p.height.blurred(evenCells/2), newTile(size)
	for i, owner := range p.owner {
		// Stepping a noise that is drawn out along the beds leaves the scars of shed flakes.
		u, v := (float32(i&(size-1))+0.5)/float32(size), (float32(i/size)+0.5)/float32(size)
		level := 1.6*layers.sample(u, 3*v+u+shades[owner]) + 0.15*mottle.v[i]
		step := float32(floor(level))
		seams.v[i] = smoothstep(0.8, 1, level-step)
		p.height.v[i] += flakes*(step+seams.v[i]-level/2) - swell.v[i]
		grain.v[i] *= rockGrain
	}
	fitRelief(p.height.v, rockRelief)

	cool, warm := colour{0.2, 0.2, 0.205}, colour{0.265, 0.24, 0.205}
	open := openness(p.height, rockTileSize)
	paint := func(i int) (colour, float32) {
		u, v := (float32(i&(size-1))+0.5)/float32(size), (float32(i/size)+0.5)/float32(size)
		shade, patch := shades[p.owner[i]], mottle.v[i]
		c := cool.towards(warm, saturate(0.45+0.25*shade+0.35*layers.v[i]))
		c = c.towards(rustColour, 0.45*smoothstep(0.5, 1.4, layers.v[i]-0.6*patch))
		seep := smoothstep(0, 1.1, layers.sample(4*u, v)+0.3*patch) // water stains run down the face
		c = c.times((1 + 0.08*shade + 0.15*patch + 0.16*grain.v[i]/rockGrain) * (1 - 0.28*seep))
		growth := colonies.v[i] + 0.5*patch
		c = c.towards(paleLichen, 0.55*smoothstep(0.95, 1.2, growth)).towards(blackLichen, 0.45*smoothstep(-0.85, -1.2, growth))
		return c, 0.85 - 0.15*seep + 0.04*patch
	}
	return surface{rockTileSize, rockRelief, p.height, grain, open, paint}.maps()
}
