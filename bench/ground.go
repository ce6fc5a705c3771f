//go:build linux && (amd64 || arm64)

package main

import (
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

// padding is the extrapolated samples along each axis: one before the grid and two after it.
const padding = 3

// ground is a terrain's heights, and a pyramid of their bounds.
type ground struct {
	columns, rows int
	cell, reach   float64 // in metres; reach is the relief's
	padded        []float32
	ranges        [][]span // by level; level 0 has one for each cell, and the last has one in all
}

type span struct{ low, high float32 }

var noSpan = span{math.MaxFloat32, -math.MaxFloat32}

func (a span) with(b span) span { return span{min(a.low, b.low), max(a.high, b.high)} }

func newGround(t *terrain.Terrain, reach float64) *ground {
	g := &ground{cell: t.CellSize[0], reach: reach}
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
	g.ranges = make([][]span, bits.Len(uint(max(g.columns, g.rows)-2))+1)
	for level := range g.ranges {
		across, down := g.nodes(level)
		g.ranges[level] = make([]span, across*down)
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

// nodes returns how many squares of 2^level cells cover the terrain.
func (g *ground) nodes(level int) (across, down int) {
	if level < 0 {
		return (g.columns - 1) << -level, (g.rows - 1) << -level
	}
	return (g.columns-2)>>level + 1, (g.rows-2)>>level + 1
}

// rangeOf returns the bounds of a block of one level's squares, which may overhang.
func (g *ground) rangeOf(level, west, north, east, south int) span {
	across, down := g.nodes(level)
	all := noSpan
	for z := north; z < min(south, down); z++ {
		for x := west; x < min(east, across); x++ {
			all = all.with(g.ranges[level][z*across+x])
		}
	}
	return all
}

// spline returns a Catmull-Rom spline and its slope, between the middle two of four samples.
func spline(p [4]float64, t float64) (value, slope float64) {
	b, c, d := (p[2]-p[0])/2, p[0]-2.5*p[1]+2*p[2]-p[3]/2, (p[3]-p[0])/2+1.5*(p[1]-p[2])
	return p[1] + t*(b+t*(c+t*d)), b + t*(2*c+3*t*d)
}

// bezier returns the control values of a part of a spline.
func bezier(p [4]float64, from, length float64) [4]float64 {
	a, slopeA := spline(p, from)
	b, slopeB := spline(p, from+length)
	return [4]float64{a, a + slopeA*length/3, b - slopeB*length/3, b}
}

func (g *ground) row(column, row int) (p [4]float64) {
	for i, height := range g.padded[row*(g.columns+padding)+column:][:4] {
		p[i] = float64(height)
	}
	return p
}

// hull bounds the heights of a square within one cell.
func (g *ground) hull(x, z, side float64) span {
	var rows [4][4]float64
	for j := range rows {
		rows[j] = bezier(g.row(int(x), int(z)+j), x-math.Floor(x), side)
	}
	all := noSpan
	for i := range rows {
		for _, height := range bezier([4]float64{rows[0][i], rows[1][i], rows[2][i], rows[3][i]}, z-math.Floor(z), side) {
			all = all.with(span{float32(height), float32(height)})
		}
	}
	return all
}

// world returns the position of a place in cells, which is moved onto the terrain if it is beyond it.
func (g *ground) world(x, z, height float64) vec.V3 {
	east, south := float64(g.columns-1), float64(g.rows-1)
	return vec.V3{X: (min(x, east) - east/2) * g.cell, Y: height, Z: (min(z, south) - south/2) * g.cell}
}

func (g *ground) point(x, z float64) vec.V3 {
	x, z = min(x, float64(g.columns-1)), min(z, float64(g.rows-1))
	var column [4]float64
	for j := range column {
		column[j], _ = spline(g.row(int(x), int(z)+j), x-math.Floor(x))
	}
	height, _ := spline(column, z-math.Floor(z))
	return g.world(x, z, height)
}

func (g *ground) box(x, z, side float64, heights span) box {
	return boxAround(g.world(x, z, float64(heights.low)), g.world(x+side, z+side, float64(heights.high)), g.reach)
}

// place tells the shaders where an eye is, in parts that keep their precision.
func (g *ground) place(u *uniforms, eye vec.V3, tile float64) {
	x, z := eye.X/g.cell+float64(g.columns-1)/2, eye.Z/g.cell+float64(g.rows-1)/2
	u.eyeCell = [2]float32{float32(math.Floor(x)), float32(math.Floor(z))}
	u.eyeFraction, u.eyeHeight = [2]float32{float32(x - math.Floor(x)), float32(z - math.Floor(z))}, float32(eye.Y)
	u.eyeInTiles = vec.V3{X: math.Mod(eye.X, tile), Y: math.Mod(eye.Y, tile), Z: math.Mod(eye.Z, tile)}.Scale(1 / tile).Float32()
}
