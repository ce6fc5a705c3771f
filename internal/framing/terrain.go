// Package framing chooses a camera that shows a terrain or some objects well. Its angles and ratios were chosen by eye.
package framing

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

const (
	terrainFOV, terrainBearing = 42, 12 // degrees
	samplesAcross              = 33
)

// Terrain returns a camera in the south that looks down across a terrain. It is near enough for the ground to fill the picture
// from side to side. A continent, or a terrain with an outline such as an island, is shown whole and from higher up.
func Terrain(t *terrain.Terrain) camera.Settings {
	const (
		continent                  = 1_500_000 // metres
		continentPitch, wholePitch = -68, -38  // degrees
	)
	points, centre := sampleGround(t)
	switch width, depth := t.Extent(); {
	case max(width, depth) > continent:
		return fit(points, centre, vec.Bearing(0, continentPitch))
	case 10*len(points) < 8*samplesAcross*samplesAcross: // over a fifth is holes
		return fit(points, centre, vec.Bearing(terrainBearing, wholePitch))
	}
	return overlook(t, points, centre)
}

// sampleGround returns a grid of points on the ground, without those in holes, and their mean.
func sampleGround(t *terrain.Terrain) (points []vec.V3, centre vec.V3) {
	const n = samplesAcross
	columns, rows := t.Grid.Size()
	width, depth := t.Extent()
	for i := range n * n {
		column, row := i%n*(columns-1)/(n-1), i/n*(rows-1)/(n-1)
		y := (float64(t.Grid.At(column, row))*t.HeightScale + t.HeightOffset) * cmp.Or(t.Exaggeration, 1)
		if p := (vec.V3{X: float64(column)*t.CellSize[0] - width/2, Y: y, Z: float64(row)*t.CellSize[1] - depth/2}); !math.IsNaN(y) {
			points, centre = append(points, p), centre.Add(p)
		}
	}
	if points == nil { // two corners of the bounding box stand in
		low, high := t.Altitudes()
		points = []vec.V3{{X: -width / 2, Y: low, Z: depth / 2}, {X: width / 2, Y: high, Z: -depth / 2}}
		centre.Y = low + high
	}
	return points, centre.Scale(1 / float64(len(points)))
}

// overlook returns a camera above the terrain's near part, with the horizon in the picture.
func overlook(t *terrain.Terrain, points []vec.V3, centre vec.V3) camera.Settings {
	const (
		pitch, minPitch = -21, -20 // degrees: of the line from the eye to the centre, and the lowest that the camera then looks

		// The distance to the centre is the largest of these multiples of the terrain's mean side, longer side and range of heights.
		ofMeanSide, ofLongerSide, ofRelief = 0.42, 0.1, 2

		clearance      = 0.27 // of that distance, above the ground below the eye
		clearanceSlope = 0.3  // by which less is needed over ground that is farther off
		skylineFrom    = 0.3  // of that distance, before the centre: nearer ground is not part of the skyline
		skylineHeight  = 0.32 // of the field of view, above the picture's centre, which leaves about a fifth for the sky
	)
	width, depth := t.Extent()
	low, high := t.Altitudes()
	distance := max(ofMeanSide*math.Sqrt(width*depth), ofLongerSide*max(width, depth), ofRelief*(high-low))
	eye := centre.Sub(vec.Bearing(terrainBearing, pitch).Scale(distance))
	horizontalDistance := func(p vec.V3) float64 { return math.Hypot(p.X-eye.X, p.Z-eye.Z) }
	for _, p := range points {
		eye.Y = max(eye.Y, p.Y+clearance*distance-clearanceSlope*horizontalDistance(p))
	}
	skyline := -math.Pi / 2
	for _, p := range points {
		if p.Z < centre.Z+skylineFrom*distance {
			skyline = max(skyline, math.Atan2(p.Y-eye.Y, horizontalDistance(p)))
		}
	}
	forward := vec.Bearing(terrainBearing, max(skyline*180/math.Pi-skylineHeight*terrainFOV, minPitch))
	return camera.Settings{Eye: eye, Target: eye.Add(forward.Scale(centre.Sub(eye).Len())), FOV: terrainFOV}
}

// fit returns the nearest camera that looks along a direction at a target and has some points in a wide picture.
func fit(points []vec.V3, target, forward vec.V3) camera.Settings {
	const aspect, margin = 16.0 / 9, 1.08
	right := forward.Cross(vec.V3{Y: 1}).Unit()
	up, halfHeight := right.Cross(forward), math.Tan(vec.Radians(terrainFOV)/2)/margin
	distance := 1e-3
	for _, p := range points {
		p = p.Sub(target)
		distance = max(distance, max(math.Abs(p.Dot(right))/aspect, math.Abs(p.Dot(up)))/halfHeight-p.Dot(forward))
	}
	return camera.Settings{Eye: target.Sub(forward.Scale(distance)), Target: target, FOV: terrainFOV}
}
