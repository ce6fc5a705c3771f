package generate

import "github.com/scarp3d/scarp/internal/parallel"

const snowSeed random = 43

const (
	snowTileSize = 6    // metres
	snowRelief   = 0.08 // metres
)

// Snow returns wind-packed snow with soft sastrugi. The size must be a power of two.
func Snow(size int) Maps {
	checkTextureSize(size)
	const (
		sway      = 0.0045 // tiles by which the wind's lines wander
		crusts    = 1.3    // layers per unit of drift
		scour     = 0.55   // how far the drifts are cut back into terraces
		crosswind = 0.45   // strength of an older set of drifts
		packing   = 0.5    // flattens the few extreme drifts, which would use up the relief
		ripple    = 0.045  // of a unit of drift
		crystals  = 0.0004 // metres
	)
	windward := span{-0.7, 0.7} // noise over which rippled powder gives way to glazed crust
	lip := span{0.35, 1}        // part of a layer that its scoured edge takes up
	drifts := noise{8, 64, 0.3}.tile(size, snowSeed.fork(0))
	wander := noise{16, 64, 0.4}.tile(size, snowSeed.fork(1))
	ripples := noise{64, 128, 0.4}.tile(size, snowSeed.fork(2))
	height, glaze := newTile(size), newTile(size)
	parallel.For(size, func(y int) {
		for x := range size {
			// Whole-number shears draw the noise out along a slanting wind, and still tile.
			i := y*size + x
			u, v := height.centre(x, y)
			v += sway * wander.v[i]
			drift := drifts.sample(u+v, 4*v-u) + crosswind*drifts.sample(2*u+v, 5*v-2*u)
			drift /= sqrt(1 + packing*drift*drift)
			level := crusts * drift
			step := float32(floor(level))
			terraced := (step + lip.ease(level-step)) / crusts
			glaze.v[i] = windward.ease(wander.at(x+size/2, y+size/4))
			height.v[i] = lerp(drift, terraced, scour*glaze.v[i]) + ripple*(1-glaze.v[i])*ripples.sample(2*u-v, v)
		}
	})
	fitRelief(height.v, snowRelief)

	grain := noise{256, 1024, 0.9}.tile(size, snowSeed.fork(3))
	powder, packed := colour{0.87, 0.88, 0.89}, colour{0.83, 0.85, 0.88}
	roughness := span{0.7, 0.55} // from powder to glaze
	paint := func(i int) (colour, float32) {
		const glint, facet = 0.015, 0.08 // how far crystals vary the albedo and the roughness
		sparkle := grain.v[i]
		return powder.towards(packed, glaze.v[i]/2).times(1 + glint*sparkle), roughness.at(glaze.v[i]) + facet*sparkle
	}
	return surface{
		tileSize: snowTileSize, relief: snowRelief, height: height,
		grain: grain, grainDepth: crystals, openness: openness(height, snowTileSize), paint: paint,
	}.maps()
}
