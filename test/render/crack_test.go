package render_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

type edge [2][3]float32

// edgeUses counts how often the last frame's triangles run along each directed edge, by exact position.
func edgeUses(t *testing.T, r *scarp.Renderer) map[edge]int {
	t.Helper()
	vertices, indices, err := emittedBy(r)
	if err != nil || len(indices) == 0 {
		t.Fatalf("%d indices: %v", len(indices), err)
	}
	uses := make(map[edge]int, len(indices))
	for i, index := range indices {
		next := indices[i/3*3+(i+1)%3]
		if e := (edge{vertices[index].Position, vertices[next].Position}); e[0] != e[1] {
			uses[e]++
		}
	}
	return uses
}

// openEdges returns the inner edges that are not used exactly once in each direction.
func openEdges(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, reach float64) (open []edge) {
	t.Helper()
	width, depth := scene.Terrain.Extent()
	slack := reach + 1e-6*(width+depth+scene.Camera.Eye.Len())
	uses := edgeUses(t, r)
	for e, count := range uses {
		a, b := vecOf(e[0]).Add(scene.Camera.Eye), vecOf(e[1]).Add(scene.Camera.Eye)
		border := math.Abs(a.X+b.X)/2 > width/2-slack || math.Abs(a.Z+b.Z)/2 > depth/2-slack
		if !border && (count != 1 || uses[edge{e[1], e[0]}] != 1) {
			open = append(open, e)
		}
	}
	return open
}

var crackTerrains = map[string]func(testing.TB) *terrain.Terrain{
	"cliff":    func(testing.TB) *terrain.Terrain { return cliff() },
	"noise":    func(testing.TB) *terrain.Terrain { return noise() },
	"pyrenees": pyrenees,
}

func TestEveryInnerEdgeHasTwoTriangles(t *testing.T) {
	for name, build := range crackTerrains {
		for _, mode := range []tess.Mode{tess.ModeError, tess.ModeEdge} {
			t.Run(fmt.Sprint(name, " ", mode), func(t *testing.T) {
				ground, r, random := build(t), newRenderer(t), rand.New(rand.NewPCG(3, 4))
				if mode == tess.ModeEdge {
					ground.Interpolation = terrain.Bilinear
				}
				scene := sceneOf(ground, twoMaterials(ground)...)
				scene.Culling, scene.Tessellation.Mode = tess.Culling{}, mode
				for i := range 8 {
					scene.Camera = randomCamera(random, ground)
					scene.Tessellation.Budget = []int{120_000, 4000}[i%2]
					must(r.Floats(scene, scarp.Depth, 96, 54))
					if open := openEdges(t, r, scene, 0.5); len(open) > 0 {
						t.Fatalf("camera %d: %d open edges, such as %v", i, len(open), open[0])
					}
				}
			})
		}
	}
}

func TestAnySizeIsTiledExactly(t *testing.T) {
	r := newRenderer(t)
	for _, size := range [][2]int{{2, 2}, {3, 1000}, {1000, 2}, {6, 7}, {34, 18}, {65, 65}, {66, 64}, {9000, 3}} {
		ground := terrainOf(size[0], size[1], 1, func(x, z float64) float64 { return math.Sin(x/3) + math.Cos(z/2) })
		scene := sceneOf(ground)
		scene.Culling = tess.Culling{}
		width, depth := ground.Extent()
		for _, height := range []float64{3, 17, 90, 5000} {
			scene.Camera = standing(ground, width/2, depth/2, height, 300, 50)
			must(r.Floats(scene, scarp.Depth, 128, 128))
			if open := openEdges(t, r, scene, 0); len(open) > 0 {
				t.Errorf("%v from %g m: open edges %v", size, height, open)
			}
			vertices, indices, _ := emittedBy(r)
			var area, unsigned float64
			for i := 0; i < len(indices); i += 3 {
				a, b, c := vecOf(vertices[indices[i]].Position), vecOf(vertices[indices[i+1]].Position), vecOf(vertices[indices[i+2]].Position)
				up := b.Sub(a).Cross(c.Sub(a)).Y / 2
				area, unsigned = area+up, unsigned+math.Abs(up)
			}
			if math.Abs(area/(width*depth)-1) > 1e-4 || unsigned > area*(1+1e-4) {
				t.Errorf("%v from %g m: the triangles cover %g m² (%g unsigned), not %g", size, height, area, unsigned, width*depth)
			}
		}
	}
}

// lonePixels takes the last frame, in relative positions, and returns the pixels that see past a surface that is around them on all sides.
//
// The gap between two ridges, or two stones, can also be one pixel wide. So a suspect counts only
// if rays just beside its centre all meet the drawn mesh at one distance, well short of what it shows.
func lonePixels(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, picture *scarp.Floats) (lone [][2]int) {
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
	if s := &unculled.Tessellation; s.Mode == tess.ModeError { // the same detail, whatever the budget made it
		s.ErrorPx, s.Budget = must(r.Stats()).ErrorPxAchieved, 200_000
	}
	vertices, indices, err := tessellated(r, &unculled, width, height)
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

// firstHit returns the distance along a ray from the eye to the nearest front face.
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

// skyThroughGround counts the sky pixels whose ray passes well under the true surface, which holes of any size show as.
func skyThroughGround(picture *scarp.Floats, scene *scarp.Scene, slackPx float64) (count int) {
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
			slack := slackPx*travel*pixelAngle(scene.Camera, picture.Height) + 0.5 // and the relief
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
	for name, build := range crackTerrains {
		t.Run(name, func(t *testing.T) {
			ground, r, random := build(t), newRenderer(t), rand.New(rand.NewPCG(5, 6))
			scene := sceneOf(ground, twoMaterials(ground)...)
			for i := range scene.Terrain.Layers {
				scene.Terrain.Layers[i].Material.Parallax.Mode = material.ParallaxOff
			}
			scene.Tessellation.Budget = 200_000
			for i := range cameras {
				scene.Camera = randomCamera(random, ground)
				picture := must(r.Floats(scene, scarp.PositionRelative, width, height))
				if count := skyThroughGround(picture, scene, 3*must(r.Stats()).ErrorPxAchieved); count > 0 {
					t.Errorf("camera %d %+v: %d pixels show sky through the ground", i, scene.Camera, count)
				}
				if lone := lonePixels(t, r, scene, picture); lone != nil {
					t.Errorf("camera %d %+v: pixels %v see through", i, scene.Camera, lone)
				}
			}
		})
	}
}
