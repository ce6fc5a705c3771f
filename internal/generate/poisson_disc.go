package generate

// discGrid places discs by dart throwing, for a Poisson-disc distribution (Cook 1986) on a tile that wraps.
// It is a uniform grid of buckets, each listing the discs that overlap it. Lengths are in metres.
type discGrid struct {
	side    float32
	buckets [][]disc
}

type disc struct{ x, y, radius float32 }

const discGridBuckets = 32 // across the tile; a power of two

func newDiscGrid(side float32) discGrid {
	return discGrid{side, make([][]disc, discGridBuckets*discGridBuckets)}
}

// visitBuckets calls visit with each bucket within a radius of a point. It stops, and returns false, when visit does.
func (c discGrid) visitBuckets(x, y, radius float32, visit func(bucket *[]disc) bool) bool {
	const wrap = discGridBuckets - 1
	scale := discGridBuckets / c.side
	for row := floor((y - radius) * scale); row <= floor((y+radius)*scale); row++ {
		for column := floor((x - radius) * scale); column <= floor((x+radius)*scale); column++ {
			if !visit(&c.buckets[row&wrap*discGridBuckets+column&wrap]) {
				return false
			}
		}
	}
	return true
}

// tryAdd adds a disc and returns true, unless it is nearer to an earlier one than spacing times their summed
// radii. The spacing must not increase from call to call.
func (c discGrid) tryAdd(x, y, radius, spacing float32) bool {
	wrappedDistance := func(a, b float32) float32 { return c.side/2 - abs(abs(a-b)-c.side/2) }
	free := c.visitBuckets(x, y, radius*spacing, func(bucket *[]disc) bool {
		for _, d := range *bucket {
			if hypot(wrappedDistance(x, d.x), wrappedDistance(y, d.y)) < spacing*(radius+d.radius) {
				return false
			}
		}
		return true
	})
	return free && c.visitBuckets(x, y, radius*spacing, func(bucket *[]disc) bool {
		*bucket = append(*bucket, disc{x, y, radius})
		return true
	})
}
