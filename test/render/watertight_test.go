package render_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// edge is a directed edge between two positions.
type edge [2][3]float32

// edgeUses counts the last frame's triangles that use each directed edge. Positions are compared exactly.
func edgeUses(t *testing.T, r *scarp.Renderer) map[edge]int {
	t.Helper()
	vertices, indices, err := lastTriangles(r)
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

// openInnerEdges returns the last frame's edges that are not used exactly once in each direction, except those on the
// terrain's border. relief is how far displacement can move the border, in metres.
func openInnerEdges(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, relief float64) (open []edge) {
	t.Helper()
	width, depth := scene.Terrain.Extent()
	slack := relief + 1e-6*(width+depth+scene.Camera.Eye.Len())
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

// unpairedEdges returns the last frame's edges that are used more often in one direction than in the other.
func unpairedEdges(t *testing.T, r *scarp.Renderer) (open []edge) {
	t.Helper()
	uses := edgeUses(t, r)
	for e, count := range uses {
		if uses[edge{e[1], e[0]}] != count {
			open = append(open, e)
		}
	}
	return open
}

func TestEveryInnerEdgeHasTwoTriangles(t *testing.T) {
	for name, build := range roughTerrains {
		for _, mode := range []tess.Mode{tess.ModeError, tess.ModeEdge} {
			t.Run(fmt.Sprint(name, " ", mode), func(t *testing.T) {
				ground, r, random := build(t), newRenderer(t), rand.New(rand.NewPCG(3, 4))
				if mode == tess.ModeEdge {
					ground.Interpolation = terrain.Bilinear
				}
				scene := sceneOf(ground, twoLayers(ground)...)
				scene.Culling, scene.Tessellation.Mode = tess.Culling{}, mode
				for i := range 8 {
					scene.Camera = randomCamera(random, ground)
					scene.Tessellation.Budget = []int{120_000, 4000}[i%2]
					must(r.Floats(scene, scarp.Depth, 96, 54))
					if open := openInnerEdges(t, r, scene, 0.5); len(open) > 0 {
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
			scene.Camera = cameraAbove(ground, width/2, depth/2, height, 300, 50)
			must(r.Floats(scene, scarp.Depth, 128, 128))
			if open := openInnerEdges(t, r, scene, 0); len(open) > 0 {
				t.Errorf("%v from %g m: open edges %v", size, height, open)
			}
			vertices, indices, _ := lastTriangles(r)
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

// closedMeshes returns scenes of one closed mesh each, with a relief in proportion to the mesh's size.
func closedMeshes() map[string]func(*testing.T) *scarp.Scene {
	withMaterials := func(objects []*scarp.Object, m material.Material) *scarp.Scene {
		scene := objectScene(objects...)
		distance := scene.Camera.Eye.Sub(scene.Camera.Target).Len()
		m.TileSize, m.Relief, m.Parallax.Mode = distance/3, distance/150, material.ParallaxOff
		other := m
		other.Relief, other.Midlevel = 2*m.Relief, 0.3
		objects[0].Materials = []material.Material{m, other}
		return scene
	}
	scenes := map[string]func(*testing.T) *scarp.Scene{}
	for name, build := range map[string]func() *mesh.Mesh{
		"box of two materials": func() *mesh.Mesh {
			m := mesh.Box(1)
			for i := range m.Faces {
				m.Faces[i].Material = i % 2
			}
			return m
		},
		"octahedron": octahedron,
		"torus":      func() *mesh.Mesh { return mesh.Torus(1, 0.4) },
	} {
		scenes[name] = func(*testing.T) *scarp.Scene { return withMaterials([]*scarp.Object{objectOf(build())}, cobbles(1, 1)) }
	}
	scenes["sphere"] = func(t *testing.T) *scarp.Scene {
		return withMaterials([]*scarp.Object{objectOf(mesh.Sphere(1))}, grayRocks(t))
	}
	for _, name := range []string{"Box.glb", "featuretype.STL", "spot/spot_control_mesh.obj", "spot/spot_quadrangulated.obj", "spot/spot_triangulated.obj"} {
		scenes[filepath.Base(name)] = func(t *testing.T) *scarp.Scene { return withMaterials(realObjects(t, name), grayRocks(t)) }
	}
	return scenes
}

func TestDisplacedMeshesAreWatertight(t *testing.T) {
	const width, height = 128, 96
	modes := []tess.Mode{tess.ModeError, tess.ModeUniform, tess.ModeEdge, tess.ModeDistance}
	partitions := []tess.Partition{tess.FractionalOdd, tess.FractionalEven, tess.Integer, tess.Pow2}
	for turn, smoothing := range []tess.Smoothing{tess.Flat, tess.Phong, tess.PN} {
		r := newRenderer(t)
		for name, build := range closedMeshes() {
			t.Run(fmt.Sprint(smoothing, " ", name), func(t *testing.T) {
				scene, random := build(t), rand.New(rand.NewPCG(9, 10))
				s := &scene.Tessellation
				s.Smoothing, s.Factor, s.Distance.Max, s.EdgePx, s.Budget = smoothing, 2.3, 2.5, 8, 100_000
				s.ErrorPx = 0.4 // so that even the dense meshes are subdivided
				distance := scene.Camera.Eye.Sub(scene.Camera.Target).Len()
				for i := range 10 { // every partition in the first two modes, and one in the others
					s.Mode, s.Partition = modes[max(i/4, i-6)], partitions[i%4]
					away := v3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
					scene.Camera.Eye = scene.Camera.Target.Add(away.Scale(distance * (0.5 + 0.5*random.Float64())))
					if gputest.Device(t).Info().Software && (i+len(name))%3 != turn { // a GPU has time for each case with every smoothing
						continue
					}
					scene.Culling = tess.Culling{}
					whole := must(r.Floats(scene, scarp.PositionRelative, width, height))
					if i%4 == 0 || i == 9 { // the export tests check the edges under the other partitions
						if open := unpairedEdges(t, r); open != nil {
							t.Fatalf("%s, %s: %d open edges, such as %v", s.Mode, s.Partition, len(open), open[0])
						}
					}
					bound := must(r.Stats()).ErrorPxAchieved > s.Pixels()
					scene.Culling = tess.DefaultCulling()
					culled := must(r.Floats(scene, scarp.PositionRelative, width, height))
					if count := countChangedPositions(whole, culled); count > 0 && !bound {
						t.Errorf("%s, %s: culling changed %d pixels", s.Mode, s.Partition, count)
					}
					if lone := findPinholes(t, r, scene, culled); lone != nil {
						t.Errorf("%s, %s: pinholes at %v", s.Mode, s.Partition, lone)
					}
				}
			})
		}
	}
}

// Long thin triangles have edges that differ widely in length and in distance from the eye.
func TestSliversStayWatertight(t *testing.T) {
	scene, r, random := objectScene(objectOf(mesh.Box(1), cobbles(1, 0.01))), newRenderer(t), rand.New(rand.NewPCG(11, 12))
	scene.Objects[0].Transform, scene.Culling = mesh.Scale(0.05, 1, 40), tess.Culling{}
	s := &scene.Tessellation
	s.Distance, s.Budget = tess.Ramp{Near: 0.1, Far: 1, Max: 300}, 100_000
	for i := range 24 {
		s.Mode = []tess.Mode{tess.ModeDistance, tess.ModeDistance, tess.ModeError, tess.ModeEdge}[i%4]
		scene.Camera.Eye = v3(0.1+random.Float64(), 2*random.NormFloat64(), 15*random.NormFloat64())
		must(r.Floats(scene, scarp.Depth, 96, 54))
		if open := unpairedEdges(t, r); open != nil {
			t.Fatalf("%s from %v: %d open edges", s.Mode, scene.Camera.Eye, len(open))
		}
	}
}
