package generate

import "github.com/scarp3d/scarp/internal/parallel"

// slump eases hollows towards the mean of their neighbours, which widens channels beyond one
// cell and silts up pits, but barely touches crests, which stay sharp.
func slump(l land) {
	const (
		hollowRate = 0.4
		crestRate  = 0.05
	)
	smooth := l.blurred(1)
	parallel.For(l.n, func(y int) {
		row := l.row(y)
		for x, mean := range smooth.row(y) {
			rise := mean - row[x]
			row[x] += rise*(hollowRate+crestRate)/2 + abs(rise)*(hollowRate-crestRate)/2
		}
	})
}
