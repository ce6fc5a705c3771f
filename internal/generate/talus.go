package generate

import "github.com/scarp3d/scarp/internal/parallel"

// shedRubble weathers a layer of rubble off the steep ground and lets it slide until it lies at
// its angle of repose, in cones below gullies and aprons below walls. It returns the depths.
func shedRubble(bedrock land) land {
	const (
		weathered = 17 // metres
		steps     = 90
	)
	cliff := span{0.55, 1.1} // slopes over which rockfall sets in
	n := bedrock.n
	rubble, surface := newLand(n), bedrock.clone()
	for i := range rubble.h {
		rubble.h[i] = weathered * cliff.ease(bedrock.slope(i%n, i/n))
	}
	for range steps {
		spill(rubble)
		for i, depth := range rubble.h {
			surface.h[i] = bedrock.h[i] + depth
		}
		slide(rubble, surface)
	}
	return rubble
}

// spill removes the rubble that has reached the map's edge, where it would bank up.
func spill(rubble land) {
	for i := range rubble.n {
		for _, edge := range [...]int{0, 1, rubble.n - 2, rubble.n - 1} {
			rubble.row(edge)[i], rubble.row(i)[edge] = 0, 0
		}
	}
}

// slide moves rubble one step down the surface. The threshold applies to the whole slope, not to
// its part along each axis, or the cones would come out as pyramids.
func slide(rubble, surface land) {
	const (
		repose   = 0.56  // slope
		mobility = 0.2   // share of an excess drop that moves in a step; a quarter is the stable limit
		creep    = 0.025 // mobility below the angle of repose, which gives cones their concave feet
	)
	n, h, restingDrop := surface.n, surface.h, repose*surface.cell()
	move := func(from, to int, sideways float32) {
		drop := h[from] - h[to]
		if drop < 0 {
			from, to, drop = to, from, -drop
		}
		const trace = 0.01 // metres
		if available := rubble.h[from]; available > trace {
			share := lerp(creep, mobility, saturate(1-restingDrop/hypot(drop, sideways)))
			moved := min(share*drop, available/2)
			rubble.h[from] -= moved
			rubble.h[to] += moved
		}
	}
	for y := 1; y < n-2; y++ {
		parallel.Yield()
		for i := y*n + 1; i < (y+1)*n-2; i++ {
			move(i, i+1, (h[i+n]+h[i+n+1]-h[i-n]-h[i-n+1])/4)
			move(i, i+n, (h[i+1]+h[i+n+1]-h[i-1]-h[i+n-1])/4)
		}
	}
}

// bury lays talus over l, leaving the rock that stands proud of it.
func bury(l land) {
	const (
		coarsening = 4  // rubble is smooth, and settles far faster on a coarse grid
		bare       = 14 // metres by which the talus surface dips under rock that holds none
		blend      = 4  // metres
	)
	covered := span{0, 5} // metres of rubble
	talus := l.blurred(1).resampled((l.n-1)/coarsening + 1)
	for i, depth := range shedRubble(talus).h {
		talus.h[i] += depth - bare*(1-covered.ease(depth))
	}
	talus = talus.resampled(l.n)
	parallel.For(l.n, func(y int) {
		row := l.row(y)
		for x, h := range talus.row(y) {
			row[x] = smoothMax(row[x], h, blend)
		}
	})
}
