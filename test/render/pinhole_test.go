package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/tess"
)

// findPinholes returns the pixels that see through a surface which covers all four of their neighbours.
// The picture must be the last frame's PositionRelative view.
//
// A real gap between two ridges or stones can also be one pixel wide. So a pixel counts only if rays just beside
// its centre all hit the tessellated mesh at one distance, well in front of what the pixel shows.
func findPinholes(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, picture *scarp.Floats) (lone [][2]int) {
	t.Helper()
	width, height := picture.Width, picture.Height
	distance := func(x, y int) float64 {
		if p := picture.At(x, y); !isSky(p) {
			return vecOf(p).Len()
		}
		return math.Inf(1)
	}
	var suspects [][2]int
	for y := 1; y < height-1; y++ {
		for x := 1; x < width-1; x++ {
			if around := max(distance(x-1, y), distance(x+1, y), distance(x, y-1), distance(x, y+1)); distance(x, y) > 1.1*around {
				suspects = append(suspects, [2]int{x, y})
			}
		}
	}
	if suspects == nil {
		return nil
	}
	unculled := *scene
	unculled.Culling = tess.Culling{Frustum: true}
	if s := &unculled.Tessellation; s.Mode == tess.ModeError { // match the error that the budget allowed the frame
		s.ErrorPx, s.Budget = must(r.Stats()).ErrorPxAchieved, 200_000
	}
	vertices, indices, err := tessellate(r, &unculled, width, height)
	if err != nil || len(indices) == 0 {
		t.Fatalf("%d indices: %v", len(indices), err)
	}
	for _, s := range suspects {
		nearest, farthest := math.Inf(1), 0.0
		for _, nudge := range [4][2]float64{{-0.1, -0.1}, {0.1, -0.1}, {-0.1, 0.1}, {0.1, 0.1}} {
			hit := firstHit(vertices, indices, rayThrough(scene.Camera, width, height, float64(s[0])+nudge[0], float64(s[1])+nudge[1]))
			nearest, farthest = min(nearest, hit), max(farthest, hit)
		}
		if farthest < 1.01*nearest && farthest < distance(s[0], s[1])/1.05 {
			lone = append(lone, s)
		}
	}
	return lone
}

// firstHit returns the distance along a ray from the eye to the nearest front face, or infinity if it hits none.
func firstHit(vertices []tess.Vertex, indices []uint32, ray scarp.Vec3) float64 {
	nearest := math.Inf(1)
	for i := 0; i < len(indices); i += 3 {
		a, b, c := vecOf(vertices[indices[i]].Position), vecOf(vertices[indices[i+1]].Position), vecOf(vertices[indices[i+2]].Position)
		if ray.Dot(a.Cross(b)) <= 0 && ray.Dot(b.Cross(c)) <= 0 && ray.Dot(c.Cross(a)) <= 0 {
			if normal := b.Sub(a).Cross(c.Sub(a)); normal.Dot(a) < 0 {
				nearest = min(nearest, normal.Dot(a)/normal.Dot(ray))
			}
		}
	}
	return nearest
}

// countSkyThroughGround counts the sky pixels whose ray passes more than slackPx pixels under the true surface.
// This finds holes of any size.
func countSkyThroughGround(picture *scarp.Floats, scene *scarp.Scene, slackPx float64) (count int) {
	ground, eye := scene.Terrain, scene.Camera.Eye
	width, depth := ground.Extent()
	for i, p := range picture.Pixels {
		x, y := i%picture.Width, i/picture.Width
		if !isSky(p) || (y > 0 && isSky(picture.At(x, y-1)) && (x+y)%5 != 0) {
			continue
		}
		ray := rayThrough(scene.Camera, picture.Width, picture.Height, float64(x), float64(y))
		for travel := 1.0; travel < width+depth; travel *= 1.15 {
			at := eye.Add(ray.Scale(travel))
			slack := slackPx*travel*pixelAngle(scene.Camera, picture.Height) + 0.5 // 0.5 m allows for the relief
			if math.Abs(at.X) > width/2-slack || math.Abs(at.Z) > depth/2-slack {
				break
			}
			under := func(dx, dz float64) bool { return at.Y+slack < ground.HeightAt(at.X+dx, at.Z+dz) }
			if under(0, 0) && under(slack, 0) && under(-slack, 0) && under(0, slack) && under(0, -slack) {
				count++
				break
			}
		}
	}
	return count
}

func TestNoPixelSeesThrough(t *testing.T) {
	const width, height, cameras = 160, 90, 200
	for name, build := range roughTerrains {
		t.Run(name, func(t *testing.T) {
			ground, r, random := build(t), newRenderer(t), rand.New(rand.NewPCG(5, 6))
			scene := sceneOf(ground, twoLayers(ground)...)
			for i := range scene.Terrain.Layers {
				scene.Terrain.Layers[i].Material.Parallax.Mode = material.ParallaxOff
			}
			scene.Tessellation.Budget = 200_000
			for i := range cameras {
				scene.Camera = randomCamera(random, ground)
				picture := must(r.Floats(scene, scarp.PositionRelative, width, height))
				if count := countSkyThroughGround(picture, scene, 3*must(r.Stats()).ErrorPxAchieved); count > 0 {
					t.Errorf("camera %d %+v: %d pixels show sky through the ground", i, scene.Camera, count)
				}
				if lone := findPinholes(t, r, scene, picture); lone != nil {
					t.Errorf("camera %d %+v: pixels %v see through", i, scene.Camera, lone)
				}
			}
		})
	}
}
