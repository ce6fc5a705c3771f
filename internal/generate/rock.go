package generate

import "github.com/scarp3d/scarp/internal/parallel"

const rockSeed random = 23

const (
	rockTileSize = 8    // metres
	rockRelief   = 0.32 // metres
)

// jointSet is one scale of the blocks into which the cliff has split.
type jointSet struct {
	countAcross int      // blocks across the tile, and as many down it
	radius      interval // metres
	protrusion  interval // metres from the back of the cliff to a block's face
}

var jointSets = []jointSet{
	{countAcross: 8, radius: interval{0.5, 0.8}, protrusion: interval{0.13, 0.25}},
	{countAcross: 15, radius: interval{0.18, 0.38}, protrusion: interval{0.1, 0.23}},
	{countAcross: 22, radius: interval{0.07, 0.18}, protrusion: interval{0.06, 0.17}},
}

// splitRock fills the field with blocks on jittered grids, and returns a random shade from -1 to 1 for each boulder ID.
func splitRock(p boulderField) []float32 {
	const (
		bedding        = -0.2  // radians from the horizontal
		upright        = 1.35  // radians; the joints that cross the beds
		beddedFraction = 0.62  // of blocks that lie along the beds
		splay          = 0.2   // radians of random variation in a block's heading
		lean           = -0.05 // slope down the image: blocks jut at the top and so make ledges
		tilt           = 0.12  // random variation in the slope of a block's face
	)
	elongation := interval{1.15, 2} // multiplies a block's length, and divides its width
	r, shades := rockSeed.fork(0), []float32{0}
	for _, set := range jointSets {
		pitch := rockTileSize / float32(set.countAcross)
		for i := range set.countAcross * set.countAcross {
			radius, stretch, heading := r.uniform(set.radius), r.uniform(elongation), float32(bedding)
			if r.unit() > beddedFraction {
				heading = upright
			}
			b := boulderShape{
				length: radius * stretch, width: radius / stretch, heading: heading + splay*r.signed(),
				top: r.uniform(set.protrusion), tiltX: tilt * r.signed(), tiltY: lean + tilt*r.signed(),
				sides: interval{0.8, 3}, bevel: interval{0.1, 0.42}, rounding: 0.012,
			}.generate((float32(i%set.countAcross)+r.unit())*pitch, (float32(i/set.countAcross)+r.unit())*pitch, &r)
			p.add(&b, len(shades))
			shades = append(shades, r.signed())
		}
	}
	return shades
}

// cliffFace is the field of blocks, and the noise tiles that add detail and colour to it.
type cliffFace struct {
	boulderField
	shades                            []float32 // by boulder ID
	broad, mottle, grain, lichenNoise tile
}

// addFlakeScars adds the scars of shed flakes, by terracing a noise that is stretched along the beds.
func (f cliffFace) addFlakeScars() {
	const (
		thickness = 0.012 // metres, of one layer
		layers    = 1.1   // per unit of noise
		ragged    = 0.13  // layers by which the scars' edges are frayed
	)
	edge := interval{0.8, 1}       // part of a layer that its edge takes up
	flakiness := interval{-1.2, 1} // shades over which blocks go from massive to flaky
	n := f.height.size
	parallel.For(n, func(y int) {
		for x := range n {
			i := y*n + x
			u, v := f.height.centre(x, y)
			shade := f.shades[f.boulderID[i]]
			level := layers*f.broad.sample(u+shade, 2*v+u) + ragged*f.mottle.values[i]
			step := float32(floor(level))
			f.height.values[i] += thickness * (level/2 + flakiness.smoothstep(shade)*(step+edge.smoothstep(level-step)-level))
		}
	})
}

// evaluate returns a texel's albedo and roughness: grey rock with rust, vertical seepage stains and two lichens.
func (f cliffFace) evaluate(i int) (color, float32) {
	const (
		blockContrast, mottleContrast, grainContrast = 0.08, 0.17, 0.18 // fractions of the albedo, per unit of noise
		rustOpacity, paleOpacity, blackOpacity       = 0.3, 0.55, 0.45  // of the rust and the lichens at full cover
		seepDarkening                                = 0.28             // fraction of the albedo that a stain removes
		seepStretch                                  = 4                // the stains' height over their width; an integer, so that they tile
	)
	cool, warm := color{0.2, 0.2, 0.205}, color{0.255, 0.235, 0.205}
	// The noise values over which each covering fades in.
	rusty, seeping, pale, black := interval{0.5, 1.4}, interval{0, 1.1}, interval{0.95, 1.2}, interval{-0.85, -1.2}
	roughness := interval{0.86, 0.7} // from dry to seep-polished

	u, v := f.height.centre(f.height.coordinates(i))
	shade, broad, patch := f.shades[f.boulderID[i]], f.broad.values[i], f.mottle.values[i]
	seep, growth := seeping.smoothstep(f.broad.sample(seepStretch*u, v)+patch/3), f.lichenNoise.values[i]+patch/2
	c := cool.mix(warm, saturate(0.5+shade/4+broad/3)).mix(rustColor, rustOpacity*rusty.smoothstep(broad-patch))
	c = c.scaled((1 + blockContrast*shade + mottleContrast*patch + grainContrast*f.grain.values[i]) * (1 - seepDarkening*seep))
	c = c.mix(paleLichen, paleOpacity*pale.smoothstep(growth)).mix(blackLichen, blackOpacity*black.smoothstep(growth))
	return c, roughness.at(seep)
}

// Rock returns a weathered, fractured cliff face; up the image is up the cliff.
// The size must be a power of two.
func Rock(size int) Maps {
	checkTextureSize(size)
	const (
		warpDistance  = 0.03  // metres
		grainDepth    = 0.004 // metres per unit of noise, in the normal map only
		highPassCells = 8     // across the tile; relief broader than this would show the repeat
	)
	p := newBoulderField(newTile(size), rockTileSize)
	shades := splitRock(p)
	f := cliffFace{
		boulderField: p.warped(valueNoise{16, 256, 0.58}, warpDistance, rockSeed.fork(1)),
		shades:       shades,
		broad:        valueNoise{16, 256, 0.55}.render(size, rockSeed.fork(2)),
		mottle:       valueNoise{32, 512, 0.85}.render(size, rockSeed.fork(3)),
		grain:        valueNoise{128, 1024, 0.7}.render(size, rockSeed.fork(4)),
		lichenNoise:  valueNoise{64, 512, 0.75}.render(size, rockSeed.fork(5)),
	}
	f.addFlakeScars()
	for i, lowPass := range f.height.blurred(highPassCells).values {
		f.height.values[i] -= lowPass
	}
	stretchToRelief(f.height.values, rockRelief)
	return floatMaterial{
		tileSize: rockTileSize, relief: rockRelief, height: f.height,
		grain: f.grain, grainDepth: grainDepth, ambientOcclusion: ambientOcclusion(f.height, rockTileSize), evaluate: f.evaluate,
	}.encode()
}
