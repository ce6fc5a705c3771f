package gpuscatter

import (
	"math"
	"sync"
)

const (
	patternSide = 64    // cells, after which it repeats
	cellSteps   = 32768 // of an offset, to a cell
)

// pattern returns the point of each cell of a tile, as two 16-bit offsets from half a cell before its corner.
// They start at random in their cells and push each other apart, until no two are much nearer than three quarters of a cell.
// It works in integers, so that it is the same on every processor.
var pattern = sync.OnceValue(func() []uint32 {
	const (
		rounds      = 40
		repelRadius = cellSteps * 86 / 100 // any more would order the points into a lattice
		maxStray    = cellSteps / 4        // from a point's own cell
	)
	var points [patternSide][patternSide][2]int64
	state := uint64(1)
	for i := range 2 * patternSide * patternSide {
		state = state*6364136223846793005 + 1442695040888963407 // Knuth's generator
		points[i/2/patternSide][i/2%patternSide][i%2] = int64(state>>40) % cellSteps
	}
	for range rounds {
		for i := range patternSide * patternSide {
			row, column := i/patternSide, i%patternSide
			p := &points[row][column]
			var push [2]int64
			for k := range 25 {
				down, across := k/5-2, k%5-2
				q := points[(row+down+patternSide)%patternSide][(column+across+patternSide)%patternSide]
				dx, dy := p[0]-q[0]-int64(across)*cellSteps, p[1]-q[1]-int64(down)*cellSteps
				if squared := dx*dx + dy*dy; squared > 0 && squared < repelRadius*repelRadius {
					distance := int64(math.Sqrt(float64(squared)))
					push[0], push[1] = push[0]+dx*(repelRadius-distance)/distance, push[1]+dy*(repelRadius-distance)/distance
				}
			}
			for axis := range p {
				p[axis] = min(max(p[axis]+push[axis]*2/3, -maxStray), cellSteps+maxStray)
			}
		}
	}
	packed := make([]uint32, patternSide*patternSide)
	for i := range packed {
		p := points[i/patternSide][i%patternSide]
		packed[i] = uint32(p[0]+cellSteps/2) | uint32(p[1]+cellSteps/2)<<16
	}
	return packed
})
