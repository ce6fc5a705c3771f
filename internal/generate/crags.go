package generate

import "github.com/scarp3d/scarp/internal/parallel"

// roughen adds knolls and crags of about an amplitude in metres, most of all on steep ground.
// It also gives streams the irregularities that they need in order to gather and branch.
func roughen(l land, amplitude float32, seed random) {
	const meadowShare = 0.19 // of the amplitude, on level ground
	steep := span{0.2, 1.2}
	cells := l.n - 1
	bumps, before := noise{cells / 8, cells / 2, 0.6}.tile(cells, seed), l.clone()
	parallel.For(l.n, func(y int) {
		row := l.row(y)
		for x := range row {
			row[x] += amplitude * bumps.at(x, y) * lerp(meadowShare, 1, steep.ease(before.slope(x, y)))
		}
	})
}

// meander pushes the land about by a few cells, which bends whatever a coarser grid left straight.
func meander(l land, seed random) {
	const reach = 2.1 // cells
	cells := l.n - 1
	wobble := noise{cells / 32, cells / 4, 0.66}
	pushX, pushZ := wobble.tile(cells, seed.fork(0)), wobble.tile(cells, seed.fork(1))
	before, metres := l.clone(), reach*l.cell()
	parallel.For(l.n, func(y int) {
		row := l.row(y)
		for x := range row {
			row[x] = before.sample(l.position(x)+metres*pushX.at(x, y), l.position(y)+metres*pushZ.at(x, y))
		}
	})
}

// shatter breaks steep ground, and the crests above it, into sharp towers and notches.
func shatter(l land, seed random) {
	const buttress, tower = 34, 12 // metres
	steep := span{0.85, 1.45}
	steepness := newLand(l.n/4 + 1)
	for i := range steepness.h {
		steepness.h[i] = steep.ease(l.slope(i%steepness.n*4, i/steepness.n*4))
	}
	steepness = steepness.blurred(2).resampled(l.n)
	cells := l.n - 1
	large, small := noise{64, 256, 0.4}.tile(cells, seed.fork(0)), noise{256, 512, 0.45}.tile(cells, seed.fork(1))
	parallel.For(l.n, func(y int) {
		const meanFold = 0.4 // of the noise's absolute value
		row := l.row(y)
		for x, strength := range steepness.row(y) {
			row[x] += strength * (buttress*(meanFold-abs(large.at(x, y))) + tower*(meanFold-abs(small.at(x, y))))
		}
	})
}

// stratify steps steep faces into the cliff bands and ledges of tilted beds of rock.
func stratify(l land, seed random) {
	const (
		dipX, dipZ = 0.22, -0.14 // metres that the beds rise per metre
		fold       = 45          // metres by which they undulate
		period     = 9000        // metres of rock after which the sequence of beds repeats
		relief     = 25          // metres
	)
	steep := span{0.8, 1.3}
	beds := noise{64, 128, 0.8}.tile(256, seed.fork(0))
	folds := noise{8, 128, 0.55}.tile(l.n-1, seed.fork(1))
	guide := l.blurred(1)
	parallel.For(l.n, func(y int) {
		row := l.row(y)
		for x, h := range row {
			if strength := steep.ease(guide.slope(x, y)); strength > 0 {
				depth := h + dipX*l.position(x) + dipZ*l.position(y) + fold*folds.at(x, y)
				// Drifting across the tile lets beds thicken and pinch out along the range.
				row[x] += relief * strength * beds.sample(depth/period, 0.06*float32(x+y)/float32(l.n))
			}
		}
	})
}

// hone wears slopes back by a distance in metres. Level ground stays put, so the slopes either
// side of a crest that interpolation has rounded come to meet in an edge.
func hone(l land, retreat float32) {
	const steepest = 1.1 // slope beyond which walls retreat no faster, lest they become spires
	guide := l.blurred(1)
	parallel.For(l.n, func(y int) {
		row := l.row(y)
		for x := range row {
			row[x] -= retreat * steepest * saturate(guide.slope(x, y)/steepest)
		}
	})
}
