//go:build linux && (amd64 || arm64)

package main

import (
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

// padding is the number of extrapolated samples along each axis: one before the grid and two after it.
const padding = 3

// heightfield is a terrain's heights and their min/max pyramid.
type heightfield struct {
	columns, rows   int
	cell, maxRelief float64         // in metres; maxRelief is the largest displacement by the material
	padded          []float32       // heights in metres, with the padding
	ranges          [][]heightRange // by level; level 0 has one for each cell, and the last level has one for the whole terrain
}

type heightRange struct{ low, high float32 }

var emptyRange = heightRange{math.MaxFloat32, -math.MaxFloat32}

func (a heightRange) union(b heightRange) heightRange {
	return heightRange{min(a.low, b.low), max(a.high, b.high)}
}

func newHeightfield(t *terrain.Terrain, maxRelief float64) *heightfield {
	g := &heightfield{cell: t.CellSize[0], maxRelief: maxRelief}
	g.columns, g.rows = t.Grid.Size()
	extend := func(i, n int, sample func(int) float64) float64 {
		if end := min(max(i, 0), n-1); end != i {
			return 2*sample(end) - sample(min(max(i, 1), n-2))
		}
		return sample(i)
	}
	stride := g.columns + padding
	g.padded = make([]float32, stride*(g.rows+padding))
	parallel.For(g.rows+padding, func(row int) {
		for column := range stride {
			g.padded[row*stride+column] = float32(t.HeightOffset + t.HeightScale*extend(row-1, g.rows, func(j int) float64 {
				return extend(column-1, g.columns, func(i int) float64 { return float64(t.Grid.At(i, j)) })
			}))
		}
	})
	g.ranges = make([][]heightRange, bits.Len(uint(max(g.columns, g.rows)-2))+1)
	for level := range g.ranges {
		across, down := g.levelSize(level)
		g.ranges[level] = make([]heightRange, across*down)
		parallel.For(down, func(z int) {
			for x := range across {
				if level == 0 {
					g.ranges[0][z*across+x] = g.hull(float64(x), float64(z), 1)
				} else {
					g.ranges[level][z*across+x] = g.rangeOf(level-1, 2*x, 2*z, 2*x+2, 2*z+2)
				}
			}
		})
	}
	return g
}

// levelSize returns how many squares of 2^level cells cover the terrain.
func (g *heightfield) levelSize(level int) (across, down int) {
	if level < 0 {
		return (g.columns - 1) << -level, (g.rows - 1) << -level
	}
	return (g.columns-2)>>level + 1, (g.rows-2)>>level + 1
}

// rangeOf returns the bounds of a block of one level's squares, which may extend past the edge.
func (g *heightfield) rangeOf(level, west, north, east, south int) heightRange {
	across, down := g.levelSize(level)
	bounds := emptyRange
	for z := north; z < min(south, down); z++ {
		for x := west; x < min(east, across); x++ {
			bounds = bounds.union(g.ranges[level][z*across+x])
		}
	}
	return bounds
}

// catmullRom returns the value and slope of a Catmull-Rom spline (Catmull and Rom 1974) between the middle two of four samples.
func catmullRom(p [4]float64, t float64) (value, slope float64) {
	b, c, d := (p[2]-p[0])/2, p[0]-2.5*p[1]+2*p[2]-p[3]/2, (p[3]-p[0])/2+1.5*(p[1]-p[2])
	return p[1] + t*(b+t*(c+t*d)), b + t*(2*c+3*t*d)
}

// bezier returns the Bézier control values of an interval of a Catmull-Rom spline.
func bezier(p [4]float64, from, length float64) [4]float64 {
	a, slopeA := catmullRom(p, from)
	b, slopeB := catmullRom(p, from+length)
	return [4]float64{a, a + slopeA*length/3, b - slopeB*length/3, b}
}

func (g *heightfield) row(column, row int) (p [4]float64) {
	for i, height := range g.padded[row*(g.columns+padding)+column:][:4] {
		p[i] = float64(height)
	}
	return p
}

// hull bounds the heights of a square within one cell, by the convex hull of its Bézier control values.
func (g *heightfield) hull(x, z, side float64) heightRange {
	var rows [4][4]float64
	for j := range rows {
		rows[j] = bezier(g.row(int(x), int(z)+j), x-math.Floor(x), side)
	}
	bounds := emptyRange
	for i := range rows {
		for _, height := range bezier([4]float64{rows[0][i], rows[1][i], rows[2][i], rows[3][i]}, z-math.Floor(z), side) {
			bounds = bounds.union(heightRange{float32(height), float32(height)})
		}
	}
	return bounds
}

// world converts a position in cells to world space, and clamps it to the terrain.
func (g *heightfield) world(x, z, height float64) vec.V3 {
	east, south := float64(g.columns-1), float64(g.rows-1)
	return vec.V3{X: (min(x, east) - east/2) * g.cell, Y: height, Z: (min(z, south) - south/2) * g.cell}
}

// point returns the surface, without relief, at a position in cells.
func (g *heightfield) point(x, z float64) vec.V3 {
	x, z = min(x, float64(g.columns-1)), min(z, float64(g.rows-1))
	var column [4]float64
	for j := range column {
		column[j], _ = catmullRom(g.row(int(x), int(z)+j), x-math.Floor(x))
	}
	height, _ := catmullRom(column, z-math.Floor(z))
	return g.world(x, z, height)
}

func (g *heightfield) box(x, z, side float64, heights heightRange) box {
	return boxAround(g.world(x, z, float64(heights.low)), g.world(x+side, z+side, float64(heights.high)), g.maxRelief)
}

// setEye writes the eye's position to the uniforms, split into whole and fractional parts so that float32 is precise enough.
func (g *heightfield) setEye(u *uniforms, eye vec.V3, tile float64) {
	x, z := eye.X/g.cell+float64(g.columns-1)/2, eye.Z/g.cell+float64(g.rows-1)/2
	u.eyeCell = [2]float32{float32(math.Floor(x)), float32(math.Floor(z))}
	u.eyeFraction, u.eyeHeight = [2]float32{float32(x - math.Floor(x)), float32(z - math.Floor(z))}, float32(eye.Y)
	u.eyeInTiles = vec.V3{X: math.Mod(eye.X, tile), Y: math.Mod(eye.Y, tile), Z: math.Mod(eye.Z, tile)}.Scale(1 / tile).Float32()
}
