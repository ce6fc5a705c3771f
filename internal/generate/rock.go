package generate

import "github.com/scarp3d/scarp/internal/parallel"

const rockSeed random = 23

const (
	rockTileSize = 8    // metres
	rockRelief   = 0.32 // metres
)

// jointSet is one scale of the blocks into which the cliff has split.
type jointSet struct {
	across int  // blocks across the tile, and as many down it
	radius span // metres
	proud  span // metres from the back of the cliff to a block's face
}

var jointSets = []jointSet{
	{across: 8, radius: span{0.5, 0.8}, proud: span{0.13, 0.25}},
	{across: 15, radius: span{0.18, 0.38}, proud: span{0.1, 0.23}},
	{across: 22, radius: span{0.07, 0.18}, proud: span{0.06, 0.17}},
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
	elongation := span{1.15, 2}
	r, shades := rockSeed.fork(0), []float32{0}
	for _, set := range jointSets {
		pitch := rockTileSize / float32(set.across)
		for i := range set.across * set.across {
			radius, stretch, heading := r.within(set.radius), r.within(elongation), float32(bedding)
			if r.unit() > bedShare {
				heading = upright
			}
			b := boulderShape{
				length: radius * stretch, width: radius / stretch, heading: heading + splay*r.signed(),
				top: r.within(set.proud), tiltX: tilt * r.signed(), tiltY: lean + tilt*r.signed(),
				sides: span{0.8, 3}, bevel: span{0.1, 0.42}, wear: 0.012,
			}.cut((float32(i%set.across)+r.unit())*pitch, (float32(i/set.across)+r.unit())*pitch, &r)
			p.add(&b, len(shades))
			shades = append(shades, r.signed())
		}
	}
	return shades
}

// cliffFace is the split rock and the noises that weather it.
type cliffFace struct {
	pile
	shades                         []float32
	broad, mottle, grain, colonies tile
}

// flake adds the scars of shed flakes, by stepping a noise that is drawn out along the beds.
func (f cliffFace) flake() {
	const (
		thickness = 0.012 // metres
		layers    = 1.1   // per unit of noise
		ragged    = 0.13  // layers by which the scars' edges are frayed
	)
	edge := span{0.8, 1}     // part of a layer that its edge takes up
	fissile := span{-1.2, 1} // shades over which blocks go from massive to flaky
	n := f.height.n
	parallel.For(n, func(y int) {
		for x := range n {
			i := y*n + x
			u, v := f.height.centre(x, y)
			shade := f.shades[f.owner[i]]
			level := layers*f.broad.sample(u+shade, 2*v+u) + ragged*f.mottle.v[i]
			step := float32(floor(level))
			f.height.v[i] += thickness * (level/2 + fissile.ease(shade)*(step+edge.ease(level-step)-level))
		}
	})
}

func (f cliffFace) paint(i int) (colour, float32) {
	const (
		blockContrast, mottleContrast, grainContrast = 0.08, 0.17, 0.18 // shares of the albedo
		rustOpacity, paleOpacity, blackOpacity       = 0.3, 0.55, 0.45
		seepDarkening                                = 0.28
		seepStretch                                  = 4 // whole, so that the stains tile
	)
	cool, warm := colour{0.2, 0.2, 0.205}, colour{0.255, 0.235, 0.205}
	rusty, seeping, pale, black := span{0.5, 1.4}, span{0, 1.1}, span{0.95, 1.2}, span{-0.85, -1.2}
	roughness := span{0.86, 0.7} // from dry to seep-polished

	u, v := f.height.centre(f.height.coordinates(i))
	shade, broad, patch := f.shades[f.owner[i]], f.broad.v[i], f.mottle.v[i]
	seep, growth := seeping.ease(f.broad.sample(seepStretch*u, v)+patch/3), f.colonies.v[i]+patch/2
	c := cool.towards(warm, saturate(0.5+shade/4+broad/3)).towards(rustColour, rustOpacity*rusty.ease(broad-patch))
	c = c.times((1 + blockContrast*shade + mottleContrast*patch + grainContrast*f.grain.v[i]) * (1 - seepDarkening*seep))
	c = c.towards(paleLichen, paleOpacity*pale.ease(growth)).towards(blackLichen, blackOpacity*black.ease(growth))
	return c, roughness.at(seep)
}

// Rock returns a weathered, fractured cliff face; up the image is up the cliff.
// The size must be a power of two.
func Rock(size int) Maps {
	checkTextureSize(size)
	const (
		chipping   = 0.03  // metres
		grainDepth = 0.004 // metres
		evenCells  = 8     // across the tile; relief broader than this would show the repeat
	)
	p := newPile(newTile(size), rockTileSize)
	shades := splitRock(p)
	f := cliffFace{
		pile:     p.chipped(noise{16, 256, 0.58}, chipping, rockSeed.fork(1)),
		shades:   shades,
		broad:    noise{16, 256, 0.55}.tile(size, rockSeed.fork(2)),
		mottle:   noise{32, 512, 0.85}.tile(size, rockSeed.fork(3)),
		grain:    noise{128, 1024, 0.7}.tile(size, rockSeed.fork(4)),
		colonies: noise{64, 512, 0.75}.tile(size, rockSeed.fork(5)),
	}
	f.flake()
	for i, swell := range f.height.blurred(evenCells).v {
		f.height.v[i] -= swell
	}
	fitRelief(f.height.v, rockRelief)
	return surface{
		tileSize: rockTileSize, relief: rockRelief, height: f.height,
		grain: f.grain, grainDepth: grainDepth, openness: openness(f.height, rockTileSize), paint: f.paint,
	}.maps()
}
