package render_test

import (
	"image"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

// trueSurface is the reference for a displaced terrain of one layer, at full resolution. It is written from the
// manual's definition in double precision, and shares no code with the renderer.
type trueSurface struct {
	ground   *terrain.Terrain
	material material.Material
	heights  [][]float64 // the material's height map; nil without relief
}

func newTrueSurface(ground *terrain.Terrain) *trueSurface {
	s := &trueSurface{ground: ground, material: ground.Layers[0].Material}
	if set := s.material.Textures; set != nil && s.material.Relief > 0 {
		s.heights = greenChannel(set.Height)
	}
	return s
}

// greenChannel returns an image's green values, from 0 to 1, row by row.
func greenChannel(img image.Image) (rows [][]float64) {
	for y := range img.Bounds().Dy() {
		row := make([]float64, img.Bounds().Dx())
		for x := range row {
			_, green, _, _ := img.At(x, y).RGBA()
			row[x] = float64(green) / 65535
		}
		rows = append(rows, row)
	}
	return rows
}

// interpolate returns the value and the slope at a position among n samples, on a Catmull-Rom spline or linearly,
// as the terrain asks. The slope is continuous in both cases.
func (s *trueSurface) interpolate(n int, at float64, sample func(int) float64) (value, slope float64) {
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
	if s.ground.Interpolation == terrain.Bilinear {
		return a + (b-a)*t, slopeA + (slopeB-slopeA)*t
	}
	square, cube := 3*(b-a)-2*slopeA-slopeB, 2*(a-b)+slopeA+slopeB // Hermite form
	return a + t*(slopeA+t*(square+t*cube)), slopeA + t*(2*square+3*t*cube)
}

// base returns the undisplaced surface and its normal.
func (s *trueSurface) base(x, z float64) (point, normal scarp.Vec3) {
	g := s.ground
	width, height := g.Grid.Size()
	halfX, halfZ := float64(width-1)/2, float64(height-1)/2
	column, row := min(max(x/g.CellSize[0]+halfX, 0), 2*halfX), min(max(z/g.CellSize[1]+halfZ, 0), 2*halfZ)
	alongRow := func(j int) (float64, float64) {
		return s.interpolate(width, column, func(i int) float64 { return float64(g.Grid.At(i, j))*g.HeightScale + g.HeightOffset })
	}
	y, perRow := s.interpolate(height, row, func(j int) float64 { value, _ := alongRow(j); return value })
	perColumn, _ := s.interpolate(height, row, func(j int) float64 { _, slope := alongRow(j); return slope })
	return v3((column-halfX)*g.CellSize[0], y, (row-halfZ)*g.CellSize[1]), v3(-perColumn/g.CellSize[0], 1, -perRow/g.CellSize[1]).Unit()
}

// sampleHeightMap filters the material's repeating height map bilinearly.
func (s *trueSurface) sampleHeightMap(u, v float64) float64 {
	n := len(s.heights)
	x, y := (u-math.Floor(u))*float64(n)+float64(n)-0.5, (v-math.Floor(v))*float64(n)+float64(n)-0.5
	i, j, across, down := int(x), int(y), x-math.Floor(x), y-math.Floor(y)
	top, bottom := s.heights[j%n], s.heights[(j+1)%n]
	return (top[i%n]*(1-across)+top[(i+1)%n]*across)*(1-down) + (bottom[i%n]*(1-across)+bottom[(i+1)%n]*across)*down
}

// relief returns the triplanar displacement in metres, at a base point p with normal n.
func (s *trueSurface) relief(p, n scarp.Vec3) float64 {
	if s.heights == nil {
		return 0
	}
	m := s.material
	p = p.Scale(1 / m.TileSize)
	var sum, total float64
	for _, axis := range [3]struct{ facing, u, v float64 }{
		{n.X, -p.Z * math.Copysign(1, n.X), 0.5 - p.Y},
		{n.Y, p.X, p.Z},
		{n.Z, 0.5 + p.X*math.Copysign(1, n.Z), -p.Y},
	} {
		if weight := math.Abs(axis.facing) - m.Triplanar.Offset; weight > 0 {
			height := s.sampleHeightMap(axis.u, axis.v)
			weight = math.Pow(weight*(1+(height-1)*m.Triplanar.HeightStrength), m.Triplanar.Exponent)
			sum, total = sum+weight*height, total+weight
		}
	}
	return (sum/total - m.Midlevel) * m.Relief
}

// point returns the displaced point whose base is at x, z.
func (s *trueSurface) point(x, z float64) scarp.Vec3 {
	base, normal := s.base(x, z)
	return base.Add(normal.Scale(s.relief(base, normal)))
}

// distance searches for the shortest distance from p to the surface, and stops early once it is under goodEnough.
// Every candidate is a point of the surface, so the result is never too small.
func (s *trueSurface) distance(p scarp.Vec3, goodEnough float64) float64 {
	x, z := p.X, p.Z
	best := s.point(x, z).Sub(p).Len()
	try := func(atX, atZ float64) {
		if d := s.point(atX, atZ).Sub(p).Len(); d < best {
			best, x, z = d, atX, atZ
		}
	}
	for range 3 { // move toward the base point whose normal passes through p
		base, normal := s.base(x, z)
		foot := p.Sub(normal.Scale(p.Sub(base).Dot(normal)))
		try(foot.X, foot.Z)
	}
	for step, round := best/3, 0; round < 12 && best > goodEnough; step, round = min(step/2.5, best/3), round+1 {
		if round > 2 && step < best/50 && best < 4*goodEnough {
			break
		}
		// Search ever finer grids. On a steep slope the rows are closer together, to stay evenly spaced on the surface.
		_, normal := s.base(x, z)
		uphill := v3(normal.X+1e-9, 0, normal.Z).Unit()
		middleX, middleZ, reach := x, z, max(3-round, 1)
		for i := -reach; i <= reach; i++ {
			for j := -reach; j <= reach; j++ {
				along, across := float64(i)*step*normal.Y, float64(j)*step
				try(middleX+uphill.X*along-uphill.Z*across, middleZ+uphill.Z*along+uphill.X*across)
			}
		}
	}
	return best
}
