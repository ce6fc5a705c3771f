package pyramid

// coverage says whether a square contains ground, holes, or both.
type coverage uint8

const (
	hasGround coverage = 1 << iota
	hasHole
)

// outlineError is the error, in cells, that a hole's outline gives to the edges of a square with a side of so many cells.
// A triangle is kept or cut out whole, by its centroid, so those that the outline crosses must be small.
func (c coverage) outlineError(side int) code {
	if c != hasGround|hasHole {
		return 0
	}
	const halfDiagonal = 0.7
	return encode(halfDiagonal * float32(side))
}
