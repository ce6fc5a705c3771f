package scarp

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

// overlook returns a camera in the south that looks down across a terrain. It is near enough for the ground
// to fill the picture from side to side, unless the terrain has an outline to show, and then it takes in all of it.
func overlook(t *terrain.Terrain) Camera {
	const fov, bearing = 42, 12 // degrees
	const across = 33
	const continent = 1_500_000 // metres
	columns, rows := t.Grid.Size()
	width, depth := t.Extent()
	var points []Vec3
	var middle Vec3
	for i := range across * across {
		column, row := i%across*(columns-1)/(across-1), i/across*(rows-1)/(across-1)
		y := (float64(t.Grid.At(column, row))*t.HeightScale + t.HeightOffset) * cmp.Or(t.Exaggeration, 1)
		if p := (Vec3{X: float64(column)*t.CellSize[0] - width/2, Y: y, Z: float64(row)*t.CellSize[1] - depth/2}); !math.IsNaN(y) {
			points, middle = append(points, p), middle.Add(p)
		}
	}
	low, high := t.Altitudes()
	if points == nil {
		points = []Vec3{{X: -width / 2, Y: low, Z: depth / 2}, {X: width / 2, Y: high, Z: -depth / 2}}
		middle.Y = low + high
	}
	middle = middle.Scale(1 / float64(len(points)))
	if max(width, depth) > continent {
		return framing(points, middle, vec.Bearing(0, -68), fov)
	}
	if 10*len(points) < 8*across*across {
		return framing(points, middle, vec.Bearing(bearing, -38), fov)
	}

	distance := max(0.42*math.Sqrt(width*depth), 0.1*max(width, depth), 2*(high-low))
	eye := middle.Sub(vec.Bearing(bearing, -21).Scale(distance))
	// Well above the ground in front, which would hide the rest,
	flat := func(p Vec3) float64 { return math.Hypot(p.X-eye.X, p.Z-eye.Z) }
	for _, p := range points {
		eye.Y = max(eye.Y, p.Y+0.27*distance-0.3*flat(p))
	}
	// and with a fifth of the picture left for the sky above the highest ground ahead.
	skyline := -math.Pi / 2
	for _, p := range points {
		if p.Z < middle.Z+0.3*distance {
			skyline = max(skyline, math.Atan2(p.Y-eye.Y, flat(p)))
		}
	}
	ahead := vec.Bearing(bearing, max(skyline*180/math.Pi-0.32*fov, -20))
	return Camera{Eye: eye, Target: eye.Add(ahead.Scale(middle.Sub(eye).Len())), FOV: fov}
}

// framing returns the nearest camera that looks along a direction at a target and has some points in a wide picture.
func framing(points []Vec3, target, ahead Vec3, fov float64) Camera {
	const aspect, margin = 16.0 / 9, 1.08
	right := ahead.Cross(Vec3{Y: 1}).Unit()
	up, half := right.Cross(ahead), math.Tan(vec.Radians(fov)/2)/margin
	distance := 1e-3
	for _, p := range points {
		p = p.Sub(target)
		distance = max(distance, max(math.Abs(p.Dot(right))/aspect, math.Abs(p.Dot(up)))/half-p.Dot(ahead))
	}
	return Camera{Eye: target.Sub(ahead.Scale(distance)), Target: target, FOV: fov}
}
