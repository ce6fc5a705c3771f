package preview

import (
	"cmp"
	"image"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

// maxSide is the most vertices along a side of the terrain.
const maxSide = 257

// lattice is the samples of a terrain that become vertices.
type lattice struct {
	*terrain.Terrain
	grid, size image.Point // in samples, and in vertices
	heights    []float64   // in the world, or NaN in a hole
}

func newLattice(t *terrain.Terrain) *lattice {
	grid := image.Pt(t.Grid.Size())
	l := &lattice{Terrain: t, grid: grid, size: image.Pt(min(grid.X, maxSide), min(grid.Y, maxSide))}
	l.heights = make([]float64, l.size.X*l.size.Y)
	for i := range l.heights {
		l.heights[i] = l.heightOf(l.sample(i%l.size.X, i/l.size.X))
	}
	return l
}

// sample returns the sample that a vertex lies on.
func (l *lattice) sample(x, y int) image.Point {
	return image.Pt(x*(l.grid.X-1)/(l.size.X-1), y*(l.grid.Y-1)/(l.size.Y-1))
}

func (l *lattice) exaggeration() float64 { return cmp.Or(l.Exaggeration, 1) }

func (l *lattice) heightOf(sample image.Point) float64 {
	return (float64(l.Grid.At(sample.X, sample.Y))*l.HeightScale + l.HeightOffset) * l.exaggeration()
}

// spacing returns the mean distance between vertices, in metres.
func (l *lattice) spacing() (x, z float64) {
	width, depth := l.Extent()
	return width / float64(l.size.X-1), depth / float64(l.size.Y-1)
}

// gradient returns the rise per metre at a sample, from its neighbours. It is 0 beside a hole.
func (l *lattice) gradient(sample image.Point) (x, z float64) {
	along := func(step image.Point, cell float64) float64 {
		from, to := sample.Sub(step), sample.Add(step)
		from, to = image.Pt(max(from.X, 0), max(from.Y, 0)), image.Pt(min(to.X, l.grid.X-1), min(to.Y, l.grid.Y-1))
		rise := l.heightOf(to) - l.heightOf(from)
		if math.IsNaN(rise) {
			return 0
		}
		return rise / (float64(to.X-from.X+to.Y-from.Y) * cell)
	}
	return along(image.Pt(1, 0), l.CellSize[0]), along(image.Pt(0, 1), l.CellSize[1])
}

// lowerUnder lowers the cell around a point to the true ground there, so that an eye on foot is not buried.
func (l *lattice) lowerUnder(eye vec.V3) {
	dx, dz := l.spacing()
	x, y := eye.X/dx+float64(l.size.X-1)/2, eye.Z/dz+float64(l.size.Y-1)/2
	if !(x >= 0 && y >= 0 && x < float64(l.size.X-1) && y < float64(l.size.Y-1)) {
		return
	}
	const clearance = 1.5 // metres, for a draft's ground, which may itself be too high
	ground, first := l.HeightAt(eye.X, eye.Z), int(y)*l.size.X+int(x)
	if ground > eye.Y {
		ground = eye.Y - clearance
	}
	for _, i := range [4]int{first, first + 1, first + l.size.X, first + l.size.X + 1} {
		if l.heights[i] > eye.Y {
			l.heights[i] = ground
		}
	}
}

// sunlit returns the share of the sunlight that reaches a vertex, from the horizon toward the sun.
func (l *lattice) sunlit(x, y int, toSun vec.V3) float64 {
	const (
		growth   = 1.25 // of the distance, at each step
		penumbra = 0.1  // in slope; wide, to hide the steps of the lattice
	)
	dx, dz := l.spacing()
	level := math.Hypot(toSun.X, toSun.Z) + 1e-9 // the sun may be overhead
	stepX, stepY, sunSlope := toSun.X/level/dx, toSun.Z/level/dz, toSun.Y/level
	height, horizon := l.heights[y*l.size.X+x], math.Inf(-1)
	for distance := 1.5 * (dx + dz) / 2; ; distance *= growth {
		u, v := float64(x)+0.5+stepX*distance, float64(y)+0.5+stepY*distance
		if !(u >= 0 && v >= 0 && u < float64(l.size.X) && v < float64(l.size.Y)) || distance > maxSide*(dx+dz) {
			return saturate(0.5 + (sunSlope-horizon)/penumbra)
		}
		if slope := (l.heights[int(v)*l.size.X+int(u)] - height) / distance; slope > horizon {
			horizon = slope
		}
	}
}

func (t *triangles) addTerrain(scene *scarp.Scene, toSun vec.V3) {
	l, first := newLattice(scene.Terrain), len(t.vertices)
	l.lowerUnder(scene.Camera.Eye)
	paint, hillshade := newPaint(l), cmp.Or(l.Overlay.Hillshade, 1)
	width, depth := l.Extent()
	t.vertices = append(t.vertices, make([]vertex, len(l.heights))...)
	for i, height := range l.heights {
		if math.IsNaN(height) {
			continue
		}
		x, y := i%l.size.X, i/l.size.X
		sample := l.sample(x, y)
		slopeX, slopeZ := l.gradient(sample)
		position := vec.V3{X: float64(sample.X)*l.CellSize[0] - width/2, Y: height, Z: float64(sample.Y)*l.CellSize[1] - depth/2}
		normal, albedo := vec.V3{X: -slopeX * hillshade, Y: 1, Z: -slopeZ * hillshade}.Unit(), paint.at(sample, height, math.Hypot(slopeX, slopeZ))
		if surface, color, wet := paint.water(height); wet {
			position.Y, normal, albedo = surface, vec.V3{Y: 1}, color
		}
		sunlit := 1.0
		if scene.Sun.Shadows {
			sunlit = l.sunlit(x, y, toSun)
		}
		t.vertices[first+i] = vertex{position.Sub(t.origin).Float32(), normal.Float32(), albedo.Float32(), float32(sunlit)}
	}
	for y := range l.size.Y - 1 {
		for x := range l.size.X - 1 {
			north, south := y*l.size.X+x, (y+1)*l.size.X+x
			if !math.IsNaN(l.heights[north] + l.heights[north+1] + l.heights[south] + l.heights[south+1]) {
				a, b := uint32(first+north), uint32(first+south)
				t.indices = append(t.indices, a, b, a+1, a+1, b, b+1)
			}
		}
	}
}
