package builtin

import "math"

// lattice returns a number from -1 to 1 for a lattice point, by the finaliser of MurmurHash3.
func lattice(x, y, z int) float64 {
	h := uint32(x)*0x8da6b343 + uint32(y)*0xd8163841 + uint32(z)*0xcb1ab31f
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return float64(int32(h^h>>16)) / (1 << 31)
}

// tilingNoise is value noise from -1 to 1 that repeats with u and v. The counts of cells in a repeat are powers of two.
func tilingNoise(u, v float64, columns, rows, seed int) float64 {
	u, v = u*float64(columns), v*float64(rows)
	left, top := math.Floor(u), math.Floor(v)
	u, v = u-left, v-top
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	x0, x1, y0, y1 := int(left)&(columns-1), int(left+1)&(columns-1), int(top)&(rows-1), int(top+1)&(rows-1)
	return lerp(lerp(lattice(x0, y0, seed), lattice(x1, y0, seed), u), lerp(lattice(x0, y1, seed), lattice(x1, y1, seed), u), v)
}

// solidNoise is value noise from -1 to 1, with cells of one unit.
func solidNoise(p v3) float64 {
	const period = 1 << 10
	slice := math.Floor(p.Z)
	near, far := tilingNoise(p.X/period, p.Y/period, period, period, int(slice)), tilingNoise(p.X/period, p.Y/period, period, period, int(slice)+1)
	return lerp(near, far, smoothstep(0, 1, p.Z-slice))
}

// cells is cellular noise (Worley 1996) that repeats with u and v. It returns how much farther the second nearest feature point is
// than the nearest, in cells, which is 0 on a border, and a number from -1 to 1 for the nearest.
func cells(u, v float64, columns, rows, seed int) (inside, identity float64) {
	u, v = u*float64(columns), v*float64(rows)
	left, top := int(math.Floor(u))-1, int(math.Floor(v))-1
	first, second := 9.0, 9.0 // squared
	for i := range 9 {
		x, y := left+i%3, top+i/3
		jitter := lattice(x&(columns-1), y&(rows-1), seed)
		other := jitter*1024 - math.Floor(jitter*1024)
		dx, dy := float64(x)+0.5+jitter/2-u, float64(y)+other-v
		if d := dx*dx + dy*dy; d < first {
			first, second, identity = d, first, jitter
		} else if d < second {
			second = d
		}
	}
	return math.Sqrt(second) - math.Sqrt(first), identity
}
