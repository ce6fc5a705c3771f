package generate

import "github.com/scarp3d/scarp/internal/parallel"

const snowSeed random = 43

const (
	snowTileSize = 6    // metres
	snowRelief   = 0.08 // metres
)

// Snow returns wind-packed snow with soft sastrugi, which are ridges carved by the wind. The size must be a power of two.
//
// The height is two sets of sheared noise (the drifts), terraced where the snow is glazed and rippled where it is powder.
func Snow(size int) Maps {
	checkTextureSize(size)
	const (
		sway        = 0.0045 // tile widths of domain warp, per unit of noise
		crusts      = 1.3    // terraces per unit of drift
		scour       = 0.55   // 0..1, the blend from smooth to terraced drifts
		crosswind   = 0.45   // relative amplitude of the second set of drifts
		compression = 0.5    // flattens the few extreme drifts, which would use up the relief
		ripple      = 0.045  // amplitude of the ripples, in units of drift
		grainDepth  = 0.0004 // metres per unit of noise, of the crystals in the normal map
	)
	windward := interval{-0.7, 0.7} // noise over which rippled powder gives way to glazed crust
	lip := interval{0.35, 1}        // part of a layer that its scoured edge takes up
	drifts := valueNoise{8, 64, 0.3}.render(size, snowSeed.fork(0))
	wander := valueNoise{16, 64, 0.4}.render(size, snowSeed.fork(1))
	ripples := valueNoise{64, 128, 0.4}.render(size, snowSeed.fork(2))
	height, glaze := newTile(size), newTile(size)
	parallel.For(size, func(y int) {
		for x := range size {
			// Integer shears stretch the noise along a slanting wind, and still tile.
			i := y*size + x
			u, v := height.centre(x, y)
			v += sway * wander.values[i]
			drift := drifts.sample(u+v, 4*v-u) + crosswind*drifts.sample(2*u+v, 5*v-2*u)
			drift /= sqrt(1 + compression*drift*drift)
			level := crusts * drift
			step := float32(floor(level))
			terraced := (step + lip.smoothstep(level-step)) / crusts
			glaze.values[i] = windward.smoothstep(wander.at(x+size/2, y+size/4))
			height.values[i] = lerp(drift, terraced, scour*glaze.values[i]) + ripple*(1-glaze.values[i])*ripples.sample(2*u-v, v)
		}
	})
	stretchToRelief(height.values, snowRelief)

	grain := valueNoise{256, 1024, 0.9}.render(size, snowSeed.fork(3))
	powder, packed := color{0.87, 0.88, 0.89}, color{0.83, 0.85, 0.88}
	roughness := interval{0.7, 0.55} // from powder to glaze
	evaluate := func(i int) (color, float32) {
		const glint, facet = 0.015, 0.08 // how far crystals vary the albedo and the roughness
		sparkle := grain.values[i]
		return powder.mix(packed, glaze.values[i]/2).scaled(1 + glint*sparkle), roughness.at(glaze.values[i]) + facet*sparkle
	}
	return floatMaterial{
		tileSize: snowTileSize, relief: snowRelief, height: height,
		grain: grain, grainDepth: grainDepth, ambientOcclusion: ambientOcclusion(height, snowTileSize), evaluate: evaluate,
	}.encode()
}
