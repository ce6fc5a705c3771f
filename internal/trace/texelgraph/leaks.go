package texelgraph

// Substitutes maps each texel that would leak through a wall to the neighbour whose light should replace its own.
//
// Bilinear filtering blends the texels on both sides of a wall. If one of them is hidden, it takes the light of the visible one.
// If both are visible and one side is much darker, the bright texel takes the dark one's, since a leak into the dark shows more.
func (g *Graph) Substitutes(brightness func(texel int) float32) map[int]int {
	const minContrast = 4
	substitutes := map[int]int{}
	for i, l := range g.links {
		for direction, j := range g.neighbours(i, l.hidden|l.walled) {
			if g.links[j].hidden != 0 {
				continue
			}
			leaks := l.hidden>>direction&1 != 0 || minContrast*g.brightestAlong(j, direction, brightness) < brightness(i)
			if best, found := substitutes[i]; leaks && (!found || brightness(j) < brightness(best)) {
				substitutes[i] = j
			}
		}
	}
	// A substitute may have a substitute of its own. Each such step leads to a darker texel, so there are no cycles.
	for i, j := range substitutes {
		for next, found := substitutes[j]; found; next, found = substitutes[j] {
			j = next
		}
		substitutes[i] = j
	}
	return substitutes
}

// brightestAlong returns the maximum brightness of a texel and the next two in a direction.
// Looking that far tells a dark room from the narrow shadow under something round.
func (g *Graph) brightestAlong(texel, direction int, brightness func(int) float32) (brightest float32) {
	for steps := range 3 {
		if j := g.Walk(texel, direction, steps); j >= 0 {
			brightest = max(brightest, brightness(j))
		}
	}
	return brightest
}
