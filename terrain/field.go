package terrain

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/terraingpu"
)

// field is a terrain's samples in metres, with its holes filled, and a border of one so that every cell has 4x4 around it.
type field struct {
	columns, rows int // of cells
	stride        int
	heights       []float32
	cell          [2]float32
	interpolation Interpolation
}

// newField returns a field of zeros, for a level whose cells are 2^level of the terrain's across.
func newField(s *shape, level int, cells image.Point, capacity int) *field {
	stride := cells.X + 3
	return &field{
		columns: cells.X, rows: cells.Y, stride: stride,
		heights:       make([]float32, stride*(cells.Y+3), max(capacity, stride*(cells.Y+3))),
		cell:          [2]float32{float32(math.Ldexp(s.cell[0], level)), float32(math.Ldexp(s.cell[1], level))},
		interpolation: s.interpolation,
	}
}

func (f *field) cells() image.Rectangle { return image.Rect(0, 0, f.columns, f.rows) }

func (f *field) slab() slab { return slab{cornersOf(f.cells()).Inset(-1), f.heights} }

// load takes in an area of a grid in memory, and returns the area of heights that this can have changed.
func (f *field) load(s *shape, g *Grid, area image.Rectangle) image.Rectangle {
	heights := f.slab()
	area = area.Inset(-shoreReach).Intersect(g.area())
	eachRow(area, func(y int) {
		row := heights.span(area.Min.X, area.Max.X, y)
		for i, value := range g.samples.span(area.Min.X, area.Max.X, y) {
			if isVoid(value) {
				value = g.samples.shored(area.Min.X+i, y)
			}
			row[i] = s.metres(value)
		}
	})
	if g.holes {
		filled := heights.cut(area.Inset(-1).Intersect(g.area()))
		filled.fillSmoothly(s.metres(g.low))
		heights.paste(filled)
	}
	area = area.Inset(-2).Intersect(heights.area)
	heights.extend(g.area(), area)
	return area
}

// row returns the heights of a row from column -1 on.
func (f *field) row(row int) []float32 { return f.heights[(row+1)*f.stride:][:f.stride] }

func (f *field) at(column, row int) float32 { return f.heights[(row+1)*f.stride+column+1] }

// size is the longer side of a cell, the unit of the pyramid's lengths.
func (f *field) size() float32 { return max(f.cell[0], f.cell[1]) }

// cellShape describes the surface within one cell.
type cellShape struct {
	middle   float32 // the height there
	bend     float32 // the second derivative in any direction, in metres per cell squared
	steepest float32 // rise over run
	facing   float32 // the most that a vertical distance keeps when measured square to the surface
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func dot(a, b [4]float32) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

// Catmull-Rom's weights halfway along a cell, and with their two derivatives at its quarter points.
var (
	halfway       = [4]float32{-1.0 / 16, 9.0 / 16, 9.0 / 16, -1.0 / 16}
	quarterValue  = [2][4]float32{{-9.0 / 128, 111.0 / 128, 29.0 / 128, -3.0 / 128}, {-3.0 / 128, 29.0 / 128, 111.0 / 128, -9.0 / 128}}
	quarterSlope  = [2][4]float32{{-3.0 / 32, -31.0 / 32, 39.0 / 32, -5.0 / 32}, {5.0 / 32, -39.0 / 32, 31.0 / 32, 3.0 / 32}}
	quarterSecond = [2][4]float32{{1.25, -2.75, 1.75, -0.25}, {-0.25, 1.75, -2.75, 1.25}}
)

// shapeOf measures a cell. Its heights are relative to the cell's north-west sample.
func (f *field) shapeOf(column, row int) cellShape {
	var h [4][4]float32
	origin, level := f.at(column, row), true
	for j := range h {
		samples := f.row(row + j - 1)[column:][:4]
		h[j] = [4]float32{samples[0] - origin, samples[1] - origin, samples[2] - origin, samples[3] - origin}
		level = level && h[j] == [4]float32{}
	}
	switch {
	case level:
		return cellShape{facing: 1}
	case f.interpolation == Bilinear:
		return f.bilinearShape(h[1][2], h[2][1], h[2][2])
	}

	var midRows [4]float32
	for j := range h {
		midRows[j] = dot(h[j], halfway)
	}
	s := cellShape{middle: dot(midRows, halfway)}
	least, most := float32(math.MaxFloat32), float32(0)
	for across := range 2 {
		var value, slope, second [4]float32
		for j := range h {
			value[j], slope[j], second[j] = dot(h[j], quarterValue[across]), dot(h[j], quarterSlope[across]), dot(h[j], quarterSecond[across])
		}
		for down := range 2 {
			x, z := dot(slope, quarterValue[down])/f.cell[0], dot(value, quarterSlope[down])/f.cell[1]
			least, most = min(least, x*x+z*z), max(most, x*x+z*z)
			xx, zz, xz := dot(second, quarterValue[down]), dot(value, quarterSecond[down]), dot(slope, quarterSlope[down])
			s.bend = max(s.bend, abs(xx), abs(zz), abs(xx+zz)/2+abs(xz))
		}
	}
	// No point of the cell is farther than sqrt(2)/4 from a quarter point.
	gentlest := max(sqrt(least)-0.36*s.bend/min(f.cell[0], f.cell[1]), 0)
	s.steepest, s.facing = sqrt(most), 1/sqrt(1+gentlest*gentlest)
	return s
}

func (f *field) bilinearShape(east, south, southEast float32) cellShape {
	extremes := func(a, b, run float32) (least, most float32) {
		if a*b > 0 {
			least = min(abs(a), abs(b)) / run
		}
		return least, max(abs(a), abs(b)) / run
	}
	leastX, mostX := extremes(east, southEast-south, f.cell[0])
	leastZ, mostZ := extremes(south, southEast-east, f.cell[1])
	return cellShape{
		middle:   (east + south + southEast) / 4,
		bend:     abs(southEast - east - south),
		steepest: sqrt(mostX*mostX + mostZ*mostZ),
		facing:   1 / sqrt(1+leastX*leastX+leastZ*leastZ),
	}
}

// point is a sample's column and row.
type point struct{ x, z int }

// clamp moves a point of the root square that is off the terrain onto its border.
func (f *field) clamp(p point) point { return point{min(p.x, f.columns), min(p.z, f.rows)} }

// length returns the distance between two samples in metres.
func (f *field) length(a, b point) float32 {
	a, b = f.clamp(a), f.clamp(b)
	x, y, z := float32(a.x-b.x)*f.cell[0], f.at(a.x, a.z)-f.at(b.x, b.z), float32(a.z-b.z)*f.cell[1]
	return sqrt(x*x + y*y + z*z)
}

// departure returns how far the samples under a triangle are from its plane.
func (f *field) departure(a, b, c point, metric terraingpu.Metric) float32 {
	if min(a.x, b.x, c.x, a.z, b.z, c.z) < 0 {
		return 0
	}
	a, b, c = f.clamp(a), f.clamp(b), f.clamp(c)
	area := (b.x-a.x)*(c.z-a.z) - (c.x-a.x)*(b.z-a.z)
	if area == 0 {
		return 0
	}
	if area < 0 {
		b, c, area = c, b, -area
	}
	origin := f.at(a.x, a.z)
	riseB, riseC := f.at(b.x, b.z)-origin, f.at(c.x, c.z)-origin
	perColumn := (riseB*float32(c.z-a.z) - riseC*float32(b.z-a.z)) / float32(area)
	perRow := (riseC*float32(b.x-a.x) - riseB*float32(c.x-a.x)) / float32(area)

	var worst, squares float32
	count := -3 // the corners are on the plane
	west, east := min(a.x, b.x, c.x), max(a.x, b.x, c.x)
	for z, south := min(a.z, b.z, c.z), max(a.z, b.z, c.z); z <= south; z++ {
		from, to := narrow(west, east, z, a, b)
		from, to = narrow(from, to, z, b, c)
		from, to = narrow(from, to, z, c, a)
		samples, plane := f.row(z)[1:], perRow*float32(z-a.z)
		for x := from; x <= to; x++ {
			gap := abs(samples[x] - origin - plane - perColumn*float32(x-a.x))
			if squares += gap * gap; gap > worst {
				worst = gap
			}
		}
		count += max(to-from+1, 0)
	}
	if metric == terraingpu.Vertical {
		return worst
	}
	// Smooth ground is near its worst over much of a triangle. Rough ground gets there at one peak,
	// and the error allowed need only hold for 99 pixels in 100, if no peak is off by twice as much.
	const typical, peak = 1.6, 1.5
	worst = min(max(typical*sqrt(squares/float32(max(count, 1))), worst/peak), worst)
	slopeX, slopeZ := perColumn/f.cell[0], perRow/f.cell[1]
	return worst / sqrt(1+slopeX*slopeX+slopeZ*slopeZ)
}

// narrow cuts a span of columns in a row down to those on the inner side of the edge from p to q.
func narrow(from, to, z int, p, q point) (int, int) {
	run, fall := q.x-p.x, q.z-p.z
	var x float64
	switch {
	case fall == 0:
		return from, to
	case run == 0:
		x = float64(p.x)
	default:
		x = float64(p.x) + float64(run*(z-p.z))/float64(fall)
	}
	if fall > 0 {
		return from, min(to, int(math.Floor(x)))
	}
	return max(from, int(math.Ceil(x))), to
}
