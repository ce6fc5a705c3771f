package generate

import "github.com/scarp3d/scarp/internal/parallel"

// diffuseHollows is one step of hillslope diffusion (Culling 1960), made asymmetric. It raises hollows towards their
// local mean, which widens channels beyond one cell and fills pits, but barely lowers crests, which stay sharp.
func diffuseHollows(field heightField) {
	const (
		hollowRate = 0.4  // fraction of the distance to the local mean, for a sample below it
		crestRate  = 0.05 // the same for a sample above it
	)
	smooth := field.blurred(1)
	parallel.For(field.size, func(y int) {
		row := field.row(y)
		for x, mean := range smooth.row(y) {
			rise := mean - row[x]
			row[x] += rise*(hollowRate+crestRate)/2 + abs(rise)*(hollowRate-crestRate)/2
		}
	})
}

// removeSpikes clamps each sample to the range of its four neighbours, since a spline through an isolated peak or pit would ring.
func removeSpikes(field heightField) {
	before := field.clone()
	parallel.For(field.size, func(y int) {
		above, middle, below, row := before.row(y-1), before.row(y), before.row(y+1), field.row(y)
		for x := 1; x < field.size-1; x++ {
			a, b, c, d := above[x], below[x], middle[x-1], middle[x+1]
			row[x] = lesser(greater(middle[x], lesser(lesser(a, b), lesser(c, d))), greater(greater(a, b), greater(c, d)))
		}
	})
}
