package generate

// clearance keeps discs apart on a tile that wraps. Lengths are in metres.
type clearance struct {
	side    float32
	buckets [][]disc
}

type disc struct{ x, y, radius float32 }

const clearanceBuckets = 32 // across the tile; a power of two

func newClearance(side float32) clearance {
	return clearance{side, make([][]disc, clearanceBuckets*clearanceBuckets)}
}

// around calls visit with each bucket within reach of a point, for as long as it returns true.
func (c clearance) around(x, y, reach float32, visit func(bucket *[]disc) bool) bool {
	const wrap = clearanceBuckets - 1
	scale := clearanceBuckets / c.side
	for row := floor((y - reach) * scale); row <= floor((y+reach)*scale); row++ {
		for column := floor((x - reach) * scale); column <= floor((x+reach)*scale); column++ {
			if !visit(&c.buckets[row&wrap*clearanceBuckets+column&wrap]) {
				return false
			}
		}
	}
	return true
}

// claim records a disc, unless it is nearer to an earlier one than spacing times their summed
// radii. No call may ask for a greater spacing than an earlier one did.
func (c clearance) claim(x, y, radius, spacing float32) bool {
	apart := func(a, b float32) float32 { return c.side/2 - abs(abs(a-b)-c.side/2) }
	free := c.around(x, y, radius*spacing, func(bucket *[]disc) bool {
		for _, d := range *bucket {
			if hypot(apart(x, d.x), apart(y, d.y)) < spacing*(radius+d.radius) {
				return false
			}
		}
		return true
	})
	return free && c.around(x, y, radius*spacing, func(bucket *[]disc) bool {
		*bucket = append(*bucket, disc{x, y, radius})
		return true
	})
}
