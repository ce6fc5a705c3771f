package generate

// shedTalus drops rubble from the cliffs and lets each load roll until the ground is gentle
// enough to hold it, which builds cones below gullies and aprons below walls. It returns the
// rubble's depth, which it has added to l.
func shedTalus(l land, seed random) land {
	const (
		tries      = 260000
		loadVolume = 750 // cubic metres
		longestRun = 90  // cells
		scatter    = 0.45 // random sideways slope that a bouncing load feels
	)
	cliff := span{0.7, 1.2}    // slopes over which rockfall sets in
	repose := span{0.36, 0.68} // slopes on which loads stop; the spread makes the cones' feet concave
	bedrock, load := l.clone(), loadVolume/(l.cell()*l.cell())
	inner := span{1, float32(l.n - 2)}
	for try := range tries {
		// Sweeping down the map keeps the walks in cache, and doing so often keeps it fair.
		const sweeps = 26
		x, y := seed.within(inner), inner.at(float32(try%(tries/sweeps))/(tries/sweeps))
		if seed.unit() >= cliff.ease(bedrock.slope(int(x), int(y))) {
			continue
		}
		holds := repose.at(sqrt(seed.unit()))
		for range longestRun {
			if x < inner.from || y < inner.from || x >= inner.to || y >= inner.to {
				break
			}
			column, row := int(x+0.5), int(y+0.5)
			dx, dz := l.gradient(column, row)
			slope := hypot(dx, dz)
			if slope < holds {
				heap(l, row*l.n+column, load)
				break
			}
			swerve, stride := scatter*seed.signed(), 1.5/slope
			x, y = x-(dx-swerve*dz)*stride, y-(dz+swerve*dx)*stride
		}
	}
	for i, h := range l.h {
		bedrock.h[i] = h - bedrock.h[i]
	}
	return bedrock
}

// heap spreads a depth of rubble over the inner cell i and its neighbours.
func heap(l land, i int, depth float32) {
	for k, share := range [...]float32{0.25, 0.5, 0.25} {
		row := l.h[i+(k-1)*l.n-1:][:3]
		row[0] += depth * share / 4
		row[1] += depth * share / 2
		row[2] += depth * share / 4
	}
}

// bury hides the detail of l under a smooth mantle wherever the rubble lies deep.
func bury(l, mantle, rubble land) {
	const mostHidden = 0.9
	deep := span{0.5, 7} // metres
	for i, depth := range rubble.h {
		l.h[i] = lerp(l.h[i], mantle.h[i], mostHidden*deep.ease(depth))
	}
}
