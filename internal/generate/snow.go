package generate

import "github.com/scarp3d/scarp/internal/parallel"

const (
	snowSeed     random = 43
	snowTileSize        = 6    // metres
	snowRelief          = 0.08 // metres
)

// Snow returns wind-packed snow with soft sastrugi. The size must be a power of two.
func Snow(size int) Maps {
	checkTextureSize(size)
	const (
		sway     = 0.012  // tiles by which the wind's lines wander
		crusts   = 1.5    // layers per unit of drift
		scour    = 0.45   // how far the drifts are cut back into terraces
		ripple   = 0.035  // of a unit of drift
		crystals = 0.0005 // metres
	)
	drifts := noise{8, 128, 0.42}.tile(size, snowSeed.fork(0))
	wander := noise{8, 64, 0.45}.tile(size, snowSeed.fork(1))
	ripples := noise{64, 128, 0.4}.tile(size, snowSeed.fork(2))
	height, glaze := newTile(size), newTile(size)
	parallel.For(size, func(y int) {
		for x := range size {
			// Whole-number shears draw the noise out along a slanting wind, and still tile.
			i := y*size + x
			u, v := (float32(x)+0.5)/float32(size), (float32(y)+0.5)/float32(size)+sway*wander.v[i]
			drift := drifts.sample(u, 3*v+u) + 0.4*drifts.sample(v-u, 2*v+u)
			level := crusts * drift
			step := float32(floor(level))
			terraced := (step + smoothstep(0.45, 1, level-step)) / crusts
			glaze.v[i] = smoothstep(-0.7, 0.7, wander.at(x+size/2, y+size/4))
			height.v[i] = lerp(drift, terraced, scour*glaze.v[i]) + ripple*(1-glaze.v[i])*ripples.sample(2*u-v, v)
		}
	})
	fitRelief(height.v, snowRelief)

	grain := noise{256, 1024, 0.9}.tile(size, snowSeed.fork(3))
	for i := range grain.v {
		grain.v[i] *= crystals
	}
	powder, packed := colour{0.87, 0.88, 0.89}, colour{0.83, 0.85, 0.88}
	paint := func(i int) (colour, float32) {
		sparkle := grain.v[i] / crystals
		return powder.towards(packed, glaze.v[i]/2).times(1 + 0.015*sparkle), lerp(0.7, 0.55, glaze.v[i]) + 0.08*sparkle
	}
	return surface{snowTileSize, snowRelief, height, grain, openness(height, snowTileSize), paint}.maps()
}
