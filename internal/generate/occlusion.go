package generate

// openness estimates the share of the sky that each texel sees. At each of a few scales, how
// far a texel lies below its blurred surroundings stands in for the height of its horizon.
func openness(height tile, tileSize float32) tile {
	const (
		coarsest = 16  // cells across the tile of the widest blur
		strength = 1.1 // light lost per unit of horizon slope, at each scale
	)
	levels := []tile{height}
	for t := height; t.n > coarsest; {
		t = t.halved()
		levels = append(levels, t)
	}
	// Each scale's term is linear in the texel's height, so summing them on the way up the
	// pyramid is cheap; the clamp at each level stops a boulder's top lighting its own cracks.
	horizon := newTile(levels[len(levels)-1].n)
	for l := len(levels) - 2; l >= 0; l-- {
		fine, around := levels[l], levels[l+1].doubled()
		horizon = horizon.doubled()
		perMetre := float32(fine.n) / tileSize
		for i, h := range fine.v {
			depth := (around.v[i] - h) * perMetre
			horizon.v[i] += (depth + abs(depth)) / 2
		}
	}
	for i, h := range horizon.v {
		horizon.v[i] = 1 / (1 + strength*h)
	}
	return horizon
}
