package bench

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

// oracle is the reference surface, in double precision. It shares no code with Scarp or the baselines.
type oracle interface {
	// distance searches for the distance in metres from p to the surface. It measures to a real point of the surface,
	// so the answer is never too small. It stops early once the distance is under goodEnough.
	distance(p vec.V3, goodEnough float64) float64
}

// minimizeOnGrids is a pattern search for the minimum of a distance over two coordinates, both roughly in metres.
// It starts at the origin, moves to the best point of a small grid, and halves the grid's step, for up to 12 rounds.
func minimizeOnGrids(distanceAt func(a, b float64) float64, step, goodEnough float64) float64 {
	var a, b float64
	best := distanceAt(a, b)
	for round := 0; round < 12 && best > goodEnough && (round < 3 || step > best/100); round++ {
		step = min(step, best/3)
		middleA, middleB, reach := a, b, max(3-round, 1)
		for i := -reach; i <= reach; i++ {
			for j := -reach; j <= reach; j++ {
				atA, atB := middleA+float64(i)*step, middleB+float64(j)*step
				if d := distanceAt(atA, atB); d < best {
					best, a, b = d, atA, atB
				}
			}
		}
		step /= 2
	}
	return best
}

// terrainOracle is the oracle for a bicubic height field with triplanar relief.
type terrainOracle struct {
	ground *terrain.Terrain
	relief *Relief
}

// hermite interpolates n samples at a position along them, as Catmull-Rom does, and gives the derivative.
func hermite(n int, at float64, sample func(int) float64) (value, slope float64) {
	i := min(int(at), n-2)
	t := at - float64(i)
	a, b := sample(i), sample(i+1)
	slopeA, slopeB := b-a, b-a // one-sided at the ends
	if i > 0 {
		slopeA = (b - sample(i-1)) / 2
	}
	if i < n-2 {
		slopeB = (sample(i+2) - a) / 2
	}
	square, cube := 3*(b-a)-2*slopeA-slopeB, 2*(a-b)+slopeA+slopeB
	return a + t*(slopeA+t*(square+t*cube)), slopeA + t*(2*square+3*t*cube)
}

// base returns the undisplaced surface's point and unit normal at a world position.
func (o terrainOracle) base(x, z float64) (point, normal vec.V3) {
	g := o.ground
	width, height := g.Grid.Size()
	halfX, halfZ := float64(width-1)/2, float64(height-1)/2
	column, row := min(max(x/g.CellSize[0]+halfX, 0), 2*halfX), min(max(z/g.CellSize[1]+halfZ, 0), 2*halfZ)
	var slopes [4]float64 // along the rows that were read, by row modulo 4
	y, perRow := hermite(height, row, func(j int) (value float64) {
		value, slopes[j&3] = hermite(width, column, func(i int) float64 { return float64(g.Grid.At(i, j))*g.HeightScale + g.HeightOffset })
		return value
	})
	perColumn, _ := hermite(height, row, func(j int) float64 { return slopes[j&3] })
	return vec.V3{X: (column - halfX) * g.CellSize[0], Y: y, Z: (row - halfZ) * g.CellSize[1]},
		vec.V3{X: -perColumn / g.CellSize[0], Y: 1, Z: -perRow / g.CellSize[1]}.Unit()
}

func (o terrainOracle) distance(p vec.V3, goodEnough float64) float64 {
	best, start, up := math.Inf(1), p, vec.V3{}
	for foot, i := p, 0; i < 4 && best > goodEnough; i++ { // iterate towards the projection of p onto the base surface
		base, normal := o.base(foot.X, foot.Z)
		if d := o.relief.displace(base, normal).Sub(p).Len(); d < best {
			best, start, up = d, base, normal
		}
		foot = p.Sub(normal.Scale(p.Sub(base).Dot(normal)))
	}
	if best <= goodEnough {
		return best
	}
	downhill := vec.V3{X: up.X + 1e-9, Z: up.Z}.Unit()
	return minimizeOnGrids(func(along, across float64) float64 {
		along *= up.Y // from distance along the slope to horizontal distance
		return o.relief.displace(o.base(start.X+downhill.X*along-downhill.Z*across, start.Z+downhill.Z*along+downhill.X*across)).Sub(p).Len()
	}, best, goodEnough)
}
