package generate

import "github.com/scarp3d/scarp/internal/parallel"

// cutGullies corrugates slopes with ribs and gullies that run down the fall line; depth is
// in metres. Each call on a finer grid sees the walls of the coarser gullies as slopes in their
// own right, which makes the pattern branch.
func cutGullies(field heightField, depth float32, seed random) {
	const spacing = 10            // cells from rib to rib
	steep := interval{0.12, 0.85} // slopes over which gullies fade in
	smoothed := field.blurred(2)

	// One set of stripes cannot follow a turning slope. So, much as in Gabor noise (Lagae et al. 2009), each node of a
	// lattice has a triangle wave oriented across the slope there, and neighbouring waves are blended.
	type kernel struct {
		x, y             float32 // its position, in cells
		acrossX, acrossY float32 // its wave vector, in cycles per cell
		phase            float32 // cycles
		depth            float32 // metres from rib to gully
	}
	const pitch = spacing + 1                                               // cells between nodes
	frequencyFactor, depthFactor := interval{0.7, 1.25}, interval{0.4, 1.4} // random variation between kernels
	side := field.size/pitch + 2
	kernels := make([]kernel, side*side)
	for i := range kernels {
		x, y := float32(i%side)*pitch, float32(i/side)*pitch
		dx, dz := smoothed.gradient(int(x), int(y))
		const epsilon = 1e-6 // keeps flat ground from dividing by zero
		perCell := seed.uniform(frequencyFactor) / (spacing * (hypot(dx, dz) + epsilon))
		kernels[i] = kernel{x, y, -dz * perCell, dx * perCell, seed.unit(), depth * seed.uniform(depthFactor)}
	}
	parallel.For(field.size, func(y int) {
		v := float32(y) / pitch
		upper, lower, blendV := kernels[int(v)*side:], kernels[(int(v)+1)*side:], smoothstep(0, 1, v-float32(int(v)))
		row := field.row(y)
		for x := range row {
			strength := steep.smoothstep(smoothed.slope(x, y))
			if strength == 0 {
				continue
			}
			stripe := func(p *kernel) float32 {
				const bias = 8 // whole cycles, which keep the value positive so that truncation rounds down
				turns := (float32(x)-p.x)*p.acrossX + (float32(y)-p.y)*p.acrossY + p.phase + bias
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
