package render_test

import (
	"math"
	"math/rand/v2"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/terrain"
)

// cameraAbove returns a camera at a height in metres above the ground at x, z.
// The bearing is in degrees clockwise from north, and pitchDown in degrees below the horizon.
func cameraAbove(ground *terrain.Terrain, x, z, height, bearing, pitchDown float64) scarp.Camera {
	eye := v3(x, ground.HeightAt(x, z)+height, z)
	bearing, pitchDown = bearing*math.Pi/180, pitchDown*math.Pi/180
	forward := v3(math.Sin(bearing)*math.Cos(pitchDown), -math.Sin(pitchDown), -math.Cos(bearing)*math.Cos(pitchDown))
	return scarp.Camera{Eye: eye, Target: eye.Add(forward.Scale(100)), FOV: 50}
}

// randomCamera returns a camera anywhere over a terrain, at a height from 2 m to a third of the terrain's width.
func randomCamera(random *rand.Rand, ground *terrain.Terrain) scarp.Camera {
	width, depth := ground.Extent()
	height := 2 * math.Pow(width/6, random.Float64())
	x, z := (random.Float64()-0.5)*0.8*width, (random.Float64()-0.5)*0.8*depth
	// Rise above the neighbouring ground too. On a cliff the eye would otherwise be inside the relief.
	beside := max(ground.HeightAt(x-1, z), ground.HeightAt(x+1, z), ground.HeightAt(x, z-1), ground.HeightAt(x, z+1))
	return cameraAbove(ground, x, z, height+max(beside-ground.HeightAt(x, z)-1, 0), 360*random.Float64(), 70*random.Float64())
}

// camerasOver returns named views that range from 2 m above the ground to the whole terrain.
func camerasOver(ground *terrain.Terrain) map[string]scarp.Camera {
	width, depth := ground.Extent()
	x, z := -0.11*width, 0.07*depth
	// Straight down through a long lens, all triangles are equally close to their split threshold.
	narrow := cameraAbove(ground, z, -x, 9, 10, 89)
	narrow.FOV = 25
	return map[string]scarp.Camera{
		"9m narrow": narrow,
		"2m level":  cameraAbove(ground, x, z, 2, 70, 8),
		"2m down":   cameraAbove(ground, x, z, 2, 200, 60),
		"8m down":   cameraAbove(ground, z, x, 8, 300, 75),
		"20m":       cameraAbove(ground, x, z, 20, 100, 30),
		"low air":   cameraAbove(ground, x, z, width/100, 80, 20),
		"high air":  cameraAbove(ground, -0.3*width, 0.3*depth, width/8, 50, 35),
		"whole map": cameraAbove(ground, 0, 0.5*depth, width, 0, 65),
	}
}

// lookingDown returns a narrow view straight down at x, z, from y = 3.
func lookingDown(x, z float64) scarp.Camera {
	return scarp.Camera{Eye: v3(x, 3, z), Target: v3(x, 0, z), FOV: 5}
}

// telephoto returns a narrow view of a point, from 3 m away in a given direction.
func telephoto(point, from scarp.Vec3) scarp.Camera {
	return scarp.Camera{Eye: point.Add(from.Unit().Scale(3)), Target: point, FOV: 3}
}

// rayThrough returns the unit direction, in world space, of the ray through the centre of pixel x, y.
func rayThrough(c scarp.Camera, width, height int, x, y float64) scarp.Vec3 {
	forward := c.Target.Sub(c.Eye).Unit()
	right := forward.Cross(v3(0, 1, 0)).Unit()
	pixel := pixelAngle(c, height)
	return forward.Add(right.Scale((x + 0.5 - float64(width)/2) * pixel)).Sub(right.Cross(forward).Scale((y + 0.5 - float64(height)/2) * pixel)).Unit()
}

// pixelAngle returns the size of a pixel at unit depth, in a picture of the given height.
func pixelAngle(c scarp.Camera, height int) float64 {
	return 2 * math.Tan(c.FOV*math.Pi/360) / float64(height)
}
