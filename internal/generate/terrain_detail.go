package generate

import "github.com/scarp3d/scarp/internal/parallel"

// addRoughness adds fractal noise with an amplitude in metres, mostly on steep ground.
// It also gives streams the irregularities that they need in order to gather and branch.
func addRoughness(field heightField, amplitude float32, seed random) {
	const levelFraction = 0.19  // of the amplitude, on level ground
	steep := interval{0.2, 1.2} // slopes over which the noise reaches full amplitude
	cells := field.size - 1
	bumps, before := valueNoise{cells / 8, cells / 2, 0.6}.render(cells, seed), field.clone()
	parallel.For(field.size, func(y int) {
		row := field.row(y)
		for x := range row {
			row[x] += amplitude * bumps.at(x, y) * lerp(levelFraction, 1, steep.smoothstep(before.slope(x, y)))
		}
	})
}

// domainWarp resamples the field at positions offset by noise, which bends the straight lines left by a coarser grid.
func domainWarp(field heightField, seed random) {
	const warpCells = 2.1 // cells of offset per unit of noise
	cells := field.size - 1
	warp := valueNoise{cells / 32, cells / 4, 0.66}
	offsetX, offsetZ := warp.render(cells, seed.fork(0)), warp.render(cells, seed.fork(1))
	before, metres := field.clone(), warpCells*field.cell()
	parallel.For(field.size, func(y int) {
		row := field.row(y)
		for x := range row {
			row[x] = before.sample(field.position(x)+metres*offsetX.at(x, y), field.position(y)+metres*offsetZ.at(x, y))
		}
	})
}

// addRidgedNoise breaks steep ground, and the crests above it, into sharp towers and notches.
// Ridged noise is the negated absolute value of noise (Musgrave, in Ebert et al. 2003).
func addRidgedNoise(field heightField, seed random) {
	const largeAmplitude, smallAmplitude = 34, 12 // metres
	steep := interval{0.85, 1.45}                 // slopes over which it fades in
	// The mask is computed on a grid four times as coarse and blurred, so that it spreads over the crests.
	steepness := newHeightField(field.size/4 + 1)
	for i := range steepness.heights {
		steepness.heights[i] = steep.smoothstep(field.slope(i%steepness.size*4, i/steepness.size*4))
	}
	steepness = steepness.blurred(2).resampled(field.size)
	cells := field.size - 1
	large, small := valueNoise{64, 256, 0.4}.render(cells, seed.fork(0)), valueNoise{256, 512, 0.45}.render(cells, seed.fork(1))
	parallel.For(field.size, func(y int) {
		const meanAbs = 0.4 // about the mean of the noise's absolute value, so that the mean height stays
		row := field.row(y)
		for x, strength := range steepness.row(y) {
			row[x] += strength * (largeAmplitude*(meanAbs-abs(large.at(x, y))) + smallAmplitude*(meanAbs-abs(small.at(x, y))))
		}
	})
}

// addStrata cuts cliff bands and ledges into steep faces. The offset is noise along the depth through tilted, folded rock beds.
func addStrata(field heightField, seed random) {
	const (
		dipX, dipZ = 0.22, -0.14 // metres that the beds rise per metre
		fold       = 45          // metres by which they undulate
		period     = 9000        // metres of rock after which the sequence of beds repeats
		relief     = 25          // metres of offset per unit of noise
		drift      = 0.06        // repeats of the noise per width of the map, so that beds thicken and pinch out along the range
	)
	steep := interval{0.8, 1.3} // slopes over which the strata fade in
	beds := valueNoise{64, 128, 0.8}.render(256, seed.fork(0))
	folds := valueNoise{8, 128, 0.55}.render(field.size-1, seed.fork(1))
	smoothed := field.blurred(1)
	parallel.For(field.size, func(y int) {
		row := field.row(y)
		for x, h := range row {
			if strength := steep.smoothstep(smoothed.slope(x, y)); strength > 0 {
				depth := h + dipX*field.position(x) + dipZ*field.position(y) + fold*folds.at(x, y)
				row[x] += relief * strength * beds.sample(depth/period, drift*float32(x+y)/float32(field.size))
			}
		}
	})
}

// retreatSlopes moves slopes back horizontally by a distance in metres (parallel slope retreat). Level ground does not
// move, so a crest that interpolation has rounded becomes a sharp edge again.
func retreatSlopes(field heightField, retreat float32) {
	const maxSlope = 1.1 // steeper walls are lowered no further, or they would become spires
	smoothed := field.blurred(1)
	parallel.For(field.size, func(y int) {
		row := field.row(y)
		for x := range row {
			row[x] -= retreat * maxSlope * saturate(smoothed.slope(x, y)/maxSlope)
		}
	})
}
