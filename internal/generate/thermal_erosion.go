package generate

import "github.com/scarp3d/scarp/internal/parallel"

// talusDepths simulates thermal erosion (Musgrave, Kolb and Mace 1989). It puts a layer of rubble on steep ground and lets it
// slide to its angle of repose, in cones below gullies and aprons below walls. It returns the rubble's depths in metres.
func talusDepths(bedrock heightField) heightField {
	const (
		weathered = 17 // metres of rubble that a cliff starts with
		steps     = 90 // of sliding
	)
	cliff := interval{0.55, 1.1} // slopes over which rockfall sets in
	n := bedrock.size
	rubble, surface := newHeightField(n), bedrock.clone()
	for i := range rubble.heights {
		rubble.heights[i] = weathered * cliff.smoothstep(bedrock.slope(i%n, i/n))
	}
	for range steps {
		clearEdges(rubble)
		for i, depth := range rubble.heights {
			surface.heights[i] = bedrock.heights[i] + depth
		}
		slideTalus(rubble, surface)
	}
	return rubble
}

// clearEdges removes the rubble that has reached the map's edge, where it would bank up.
func clearEdges(rubble heightField) {
	for i := range rubble.size {
		for _, edge := range [...]int{0, 1, rubble.size - 2, rubble.size - 1} {
			rubble.row(edge)[i], rubble.row(i)[edge] = 0, 0
		}
	}
}

// slideTalus moves rubble one step down the surface. The threshold applies to the whole slope, not to
// its part along each axis, or the cones would come out as pyramids.
func slideTalus(rubble, surface heightField) {
	const (
		repose   = 0.56  // the slope at the angle of repose, about 29 degrees
		mobility = 0.2   // fraction of an excess drop that moves in a step; a quarter is the stable limit
		creep    = 0.025 // mobility below the angle of repose, which gives cones their concave feet
	)
	n, h, restingDrop := surface.size, surface.heights, repose*surface.cell()
	move := func(from, to int, sideways float32) {
		drop := h[from] - h[to]
		if drop < 0 {
			from, to, drop = to, from, -drop
		}
		const minDepth = 0.01 // metres; thinner rubble does not move
		if available := rubble.heights[from]; available > minDepth {
			share := lerp(creep, mobility, saturate(1-restingDrop/hypot(drop, sideways)))
			moved := lesser(share*drop, available/2)
			rubble.heights[from] -= moved
			rubble.heights[to] += moved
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

// addTalus lays talus over the field. Rock that is higher than the talus stays exposed.
func addTalus(field heightField) {
	const (
		coarsening = 4  // rubble is smooth, and settles far faster on a coarse grid
		bare       = 14 // metres by which the talus surface dips under rock that holds none
		blend      = 4  // metres over which talus rounds into rock
	)
	covered := interval{0, 5} // metres of rubble over which that dip fades out
	talus := field.blurred(1).resampled((field.size-1)/coarsening + 1)
	for i, depth := range talusDepths(talus).heights {
		talus.heights[i] += depth - bare*(1-covered.smoothstep(depth))
	}
	talus = talus.resampled(field.size)
	parallel.For(field.size, func(y int) {
		row := field.row(y)
		for x, h := range talus.row(y) {
			row[x] = smoothMax(row[x], h, blend)
		}
	})
}
