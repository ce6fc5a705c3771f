package generate

import "github.com/scarp3d/scarp/internal/parallel"

// cutGullies corrugates slopes with ribs and gullies that run down the fall line; depth is
// in metres. Each call on a finer grid sees the walls of the coarser gullies as slopes in their
// own right, which makes the pattern branch.
func cutGullies(l land, depth float32, seed random) {
	const spacing = 10        // cells from rib to rib
	steep := span{0.12, 0.85} // slopes over which gullies fade in
	guide := l.blurred(2)

	// Stripes are laid round scattered pivots and blended, since one set of stripes cannot
	// follow a turning slope.
	type pivot struct{ x, y, acrossX, acrossY, phase, depth float32 }
	const pitch = spacing + 1 // cells
	side := l.n/pitch + 2
	pivots := make([]pivot, side*side)
	for i := range pivots {
		x, y := float32(i%side)*pitch, float32(i/side)*pitch
		dx, dz := guide.gradient(int(x), int(y))
		const level = 1e-6 // keeps flat ground from dividing by zero
		perCell := seed.within(span{0.7, 1.25}) / (spacing * (hypot(dx, dz) + level))
		pivots[i] = pivot{x, y, -dz * perCell, dx * perCell, seed.unit(), depth * seed.within(span{0.4, 1.4})}
	}
	parallel.For(l.n, func(y int) {
		v := float32(y) / pitch
		upper, lower, blendV := pivots[int(v)*side:], pivots[(int(v)+1)*side:], smoothstep(0, 1, v-float32(int(v)))
		row := l.row(y)
		for x := range row {
			strength := steep.ease(guide.slope(x, y))
			if strength == 0 {
				continue
			}
			stripe := func(p *pivot) float32 {
				const positive = 8 // whole turns, so that truncation rounds down
				turns := (float32(x)-p.x)*p.acrossX + (float32(y)-p.y)*p.acrossY + p.phase + positive
				return p.depth * (2*abs(turns-float32(int(turns))-0.5) - 0.5)
			}
			u := float32(x) / pitch
			i := int(u)
			blendU := smoothstep(0, 1, u-float32(i))
			row[x] += strength * lerp(
				lerp(stripe(&upper[i]), stripe(&upper[i+1]), blendU),
				lerp(stripe(&lower[i]), stripe(&lower[i+1]), blendU), blendV)
		}
	})
}
