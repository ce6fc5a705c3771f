package generate

import "github.com/scarp3d/scarp/internal/parallel"

// roughen adds knolls and crags of about an amplitude in metres, most of all on steep ground.
// It also gives streams the irregularities that they need in order to gather and branch.
func roughen(l land, amplitude float32, seed random) {
	const meadowShare = 0.1 // of the amplitude, on level ground
	steep := span{0.15, 1}
	cells := l.n - 1
	bumps, before := noise{cells / 8, cells / 2, 0.6}.tile(cells, seed), l.clone()
	parallel.For(l.n, func(y int) {
		row := l.row(y)
		for x := range row {
			row[x] += amplitude * bumps.at(x, y) * lerp(meadowShare, 1, steep.ease(before.slope(x, y)))
		}
	})
}

// stratify steps steep faces into the cliff bands and ledges of tilted beds of rock.
func stratify(l land, seed random) {
	const (
		dipX, dipZ = 0.22, -0.14 // metres that the beds rise per metre
		fold       = 45          // metres by which they undulate
		period     = 5000        // metres of rock after which the sequence of beds repeats
		relief     = 9           // metres
	)
	steep := span{0.65, 1.2}
	beds := noise{64, 128, 0.7}.tile(256, seed.fork(0))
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
