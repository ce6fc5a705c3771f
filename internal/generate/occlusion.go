package generate

// ambientOcclusion estimates the fraction of the sky that each texel of a height map sees. At each level of a mip pyramid,
// a texel's depth below its blurred surroundings approximates the slope of its horizon. This is a multi-scale form of
// unsharp masking the depth (Luft, Colditz and Deussen 2006). Heights and tileSize are in metres.
func ambientOcclusion(height tile, tileSize float32) tile {
	const (
		coarsest = 16  // cells across the tile of the widest blur
		strength = 1.1 // light lost per unit of horizon slope, at each scale
	)
	levels := []tile{height}
	for t := height; t.size > coarsest; {
		t = t.downsampled()
		levels = append(levels, t)
	}
	// The levels are summed from coarse to fine. Each term is clamped at 0, so that the prominence
	// of a boulder does not cancel the occlusion in its cracks.
	horizon := newTile(levels[len(levels)-1].size)
	for level := len(levels) - 2; level >= 0; level-- {
		fine, blurred := levels[level], levels[level+1].upsampled()
		horizon = horizon.upsampled()
		perMetre := float32(fine.size) / tileSize
		for i, h := range fine.values {
			depth := (blurred.values[i] - h) * perMetre
			horizon.values[i] += (depth + abs(depth)) / 2
		}
	}
	for i, h := range horizon.values {
		horizon.values[i] = 1 / (1 + strength*h)
	}
	return horizon
}
