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

// blunt levels any sample that stands above, or lies below, all four of its neighbours, since
// a spline through it would ring.
func blunt(l land) {
	before := l.clone()
	parallel.For(l.n, func(y int) {
		above, level, below, row := before.row(y-1), before.row(y), before.row(y+1), l.row(y)
		for x := 1; x < l.n-1; x++ {
			a, b, c, d := above[x], below[x], level[x-1], level[x+1]
			row[x] = min(max(level[x], min(a, b, c, d)), max(a, b, c, d))
		}
	})
}
