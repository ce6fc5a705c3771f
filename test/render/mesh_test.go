package render_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/tess"
)

func objectOf(m *mesh.Mesh, materials ...material.Material) *scarp.Object {
	return &scarp.Object{Mesh: m, Transform: mesh.Identity(), Materials: materials}
}

func showing(objects ...*scarp.Object) *scarp.Scene { return must(scarp.NewScene(nil, objects...)) }

func realObjects(t testing.TB, name string) []*scarp.Object {
	path := realdata.Path(t, "meshes/"+name)
	return scarp.ObjectsOf(must(meshfile.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))))
}

// octahedron is a closed mesh with smooth normals, as coarse as one can be.
func octahedron() *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, p := range [][3]float32{{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p, Normal: p})
	}
	for k := range uint32(4) {
		m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{k, (k + 1) % 4, 4}, Sides: 3}, mesh.Face{Corners: [4]uint32{(k + 1) % 4, k, 5}, Sides: 3})
	}
	return m
}

// closedMeshes gives each in a material whose relief suits its size.
func closedMeshes() map[string]func(*testing.T) *scarp.Scene {
	dress := func(objects []*scarp.Object, m material.Material) *scarp.Scene {
		scene := showing(objects...)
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
		scenes[name] = func(*testing.T) *scarp.Scene { return dress([]*scarp.Object{objectOf(build())}, cobbles(1, 1)) }
	}
	scenes["sphere"] = func(t *testing.T) *scarp.Scene { return dress([]*scarp.Object{objectOf(mesh.Sphere(1))}, grayRocks(t)) }
	for _, name := range []string{"Box.glb", "featuretype.STL", "spot/spot_control_mesh.obj", "spot/spot_quadrangulated.obj", "spot/spot_triangulated.obj"} {
		scenes[filepath.Base(name)] = func(t *testing.T) *scarp.Scene { return dress(realObjects(t, name), grayRocks(t)) }
	}
	return scenes
}

// unpaired returns the edges that the last frame's triangles do not run along equally often both ways.
func unpaired(t *testing.T, r *scarp.Renderer) (open []edge) {
	t.Helper()
	uses := edgeUses(t, r)
	for e, count := range uses {
		if uses[edge{e[1], e[0]}] != count {
			open = append(open, e)
		}
	}
	return open
}

func TestDisplacedMeshesAreWatertight(t *testing.T) {
	const width, height = 128, 96
	modes := []tess.Mode{tess.ModeError, tess.ModeUniform, tess.ModeEdge, tess.ModeDistance}
	partitions := []tess.Partition{tess.FractionalOdd, tess.FractionalEven, tess.Integer, tess.Pow2}
	for _, smoothing := range []tess.Smoothing{tess.Flat, tess.Phong, tess.PN} {
		r := newRenderer(t)
		for name, build := range closedMeshes() {
			t.Run(fmt.Sprint(smoothing, " ", name), func(t *testing.T) {
				scene, random := build(t), rand.New(rand.NewPCG(9, 10))
				s := &scene.Tessellation
				s.Smoothing, s.Factor, s.Distance.Max, s.EdgePx, s.Budget = smoothing, 2.3, 2.5, 8, 100_000
				s.ErrorPx = 0.4 // so that even the dense meshes are cut
				distance := scene.Camera.Eye.Sub(scene.Camera.Target).Len()
				for i := range 10 { // every partition in the first two modes, and one in the others
					s.Mode, s.Partition = modes[max(i/4, i-6)], partitions[i%4]
					away := v3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
					scene.Camera.Eye = scene.Camera.Target.Add(away.Scale(distance * (0.5 + 0.5*random.Float64())))
					scene.Culling = tess.Culling{}
					whole := must(r.Floats(scene, scarp.PositionRelative, width, height))
					if i%4 == 0 || i == 9 { // the export tests check the edges under the other partitions
						if open := unpaired(t, r); open != nil {
							t.Fatalf("%s, %s: %d open edges, such as %v", s.Mode, s.Partition, len(open), open[0])
						}
					}
					bound := must(r.Stats()).ErrorPxAchieved > s.Pixels()
					scene.Culling = tess.DefaultCulling()
					culled := must(r.Floats(scene, scarp.PositionRelative, width, height))
					if count := differing(whole, culled); count > 0 && !bound {
						t.Errorf("%s, %s: culling changed %d pixels", s.Mode, s.Partition, count)
					}
					if lone := lonePixels(t, r, scene, culled); lone != nil {
						t.Errorf("%s, %s: pinholes at %v", s.Mode, s.Partition, lone)
					}
				}
			})
		}
	}
}

// Long thin triangles have edges that differ widely in length and in distance from the eye.
func TestSliversStayWatertight(t *testing.T) {
	scene, r, random := showing(objectOf(mesh.Box(1), cobbles(1, 0.01))), newRenderer(t), rand.New(rand.NewPCG(11, 12))
	scene.Objects[0].Transform, scene.Culling = mesh.Scale(0.05, 1, 40), tess.Culling{}
	s := &scene.Tessellation
	s.Distance, s.Budget = tess.Ramp{Near: 0.1, Far: 1, Max: 300}, 100_000
	for i := range 24 {
		s.Mode = []tess.Mode{tess.ModeDistance, tess.ModeDistance, tess.ModeError, tess.ModeEdge}[i%4]
		scene.Camera.Eye = v3(0.1+random.Float64(), 2*random.NormFloat64(), 15*random.NormFloat64())
		must(r.Floats(scene, scarp.Depth, 96, 54))
		if open := unpaired(t, r); open != nil {
			t.Fatalf("%s from %v: %d open edges", s.Mode, scene.Camera.Eye, len(open))
		}
	}
}

func TestMapThatDoesNotRepeatHasNoStep(t *testing.T) {
	ramp := material.New(&material.Set{Height: heightImage(256, func(u, _ float64) float64 { return u })})
	ramp.Relief, ramp.UV.WrapU, ramp.UV.WrapV = 0.2, material.Clamp, material.Clamp
	scene, r := showing(objectOf(mesh.Plane(1), ramp)), newRenderer(t)
	scene.Camera = scarp.Camera{Eye: v3(0.3, 2, 0), Target: v3(0.3, 0, 0), FOV: 40}
	if y, stats := middle(r, scene, scarp.Position).Y, must(r.Stats()); math.Abs(y-0.06) > 1e-3 || stats.TrianglesEmitted > 200 {
		t.Errorf("the ramp is %.4f high, in %d triangles", y, stats.TrianglesEmitted)
	}
}

func TestOneHugeQuadHoldsErrorPx(t *testing.T) {
	ground, r := flat(2, 10_000), newRenderer(t)
	for name, m := range map[string]material.Material{"cobbles": cobbles(3, 0.2), "dunes": cobbles(400, 25)} {
		m.Mapping, m.Midlevel = material.MappingTriplanar, 1
		layer := withoutParallax(m)
		truth := newTrueSurface(sceneOf(ground, layer).Terrain)
		scene := showing(objectOf(mesh.Plane(10_000), layer.Material))
		for _, allowed := range []float64{0.5, 1, 4} {
			for _, camera := range []scarp.Camera{standing(ground, 30, 70, 2, 40, 10), standing(ground, -4100, 3300, 2, 100, 45), standing(ground, 0, 0, 2, 0, 85)} {
				scene.Camera, scene.Tessellation.ErrorPx = camera, allowed
				errors, stats := pixelErrors(t, r, scene, truth, allowed/3), must(r.Stats())
				p99, p999 := percentile(errors, 0.99), percentile(errors, 0.999)
				t.Logf("%s, error_px %g: 99%% within %.2f px and 99.9%% within %.2f, from %d triangles", name, allowed, p99, p999, stats.TrianglesEmitted)
				if p99 > allowed || p999 > 2*allowed || stats.ErrorPxAchieved != allowed {
					t.Errorf("from %v: %+v", camera.Eye, stats)
				}
			}
		}
	}
}

// The smoothed surface is taken from a far finer tessellation of it, seen along the same rays.
func TestSmoothingHoldsErrorPx(t *testing.T) {
	const size = 200
	for _, smoothing := range []tess.Smoothing{tess.Phong, tess.PN} {
		scene, r := showing(objectOf(octahedron())), newRenderer(t)
		scene.Tessellation.Smoothing, scene.Tessellation.Mode, scene.Tessellation.Factor = smoothing, tess.ModeUniform, 63
		fine := must(r.Floats(scene, scarp.PositionRelative, size, size))
		scene.Tessellation.Mode = tess.ModeError
		coarse := must(r.Floats(scene, scarp.PositionRelative, size, size))
		errors := make([]float64, size*size)
		parallel.For(len(errors), func(i int) { errors[i] = surfaceMoved(fine, coarse, i%size, i/size) / pixelAngle(scene.Camera, size) })
		worst := percentile(errors, 0.999)
		t.Logf("%s: within %.2f px with %d triangles", smoothing, worst, must(r.Stats()).TrianglesEmitted)
		if worst > 1 || worst < 0.1 {
			t.Fail()
		}
	}
}

// The middle of a side is known in closed form: a chord of a quarter circle, moved out by the papers' formulas.
func TestSmoothingBulgesAsPublished(t *testing.T) {
	r := newRenderer(t)
	for smoothing, want := range map[tess.Smoothing]float64{tess.Flat: 0.5, tess.PN: 0.625, tess.Phong: 0.6875} {
		scene := showing(objectOf(octahedron()))
		scene.Camera = scarp.Camera{Eye: v3(5, 5, 0), Target: v3(0, 0, 0), FOV: 1}
		scene.Tessellation.Smoothing, scene.Tessellation.ErrorPx = smoothing, 0.1
		if got := vecOf(must(r.Floats(scene, scarp.Position, 33, 33)).At(16, 16)); got.Sub(v3(want, want, 0)).Len() > 1e-3 {
			t.Errorf("%s: %v, not %g in x and y", smoothing, got, want)
		}
	}
}

func TestSmoothingRoundsQuadsAndSparesHardEdges(t *testing.T) {
	r := newRenderer(t)
	farthestOff := func(m *mesh.Mesh, smoothing tess.Smoothing, off func(scarp.Vec3) float64) (worst float64) {
		scene := showing(objectOf(m))
		scene.Tessellation.Smoothing, scene.Tessellation.Mode = smoothing, tess.ModeUniform
		for _, p := range must(r.Floats(scene, scarp.Position, 96, 96)).Pixels {
			if !isSky(p) {
				worst = max(worst, math.Abs(off(vecOf(p))))
			}
		}
		return worst
	}
	offTorus := func(p scarp.Vec3) float64 { return math.Hypot(math.Hypot(p.X, p.Z)-1, p.Y) - 0.4 }
	if flat, round := farthestOff(mesh.Torus(1, 0.4), tess.Flat, offTorus), farthestOff(mesh.Torus(1, 0.4), tess.PN, offTorus); round > flat/5 {
		t.Errorf("a torus is off by %g as it is, and by %g smoothed", flat, round)
	}
	offBox := func(p scarp.Vec3) float64 { return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) - 0.5 }
	if off := farthestOff(mesh.Box(1), tess.PN, offBox); off > 1e-3 {
		t.Errorf("a smoothed box is off by %g", off)
	}
}

func TestMeshDoesNotPop(t *testing.T) {
	bumpy := withoutParallax(cobbles(5, 0.25)).Material
	scene := showing(objectOf(octahedron(), bumpy))
	scene.Tessellation.Smoothing, scene.Camera.FOV = tess.PN, 14
	smooth := largestPop(t, scene)
	scene.Tessellation.Partition = tess.Pow2
	abrupt := largestPop(t, scene)
	t.Logf("the largest step is %.2f px with morphing, and at least %.2f without", smooth, abrupt)
	if smooth > 1 || abrupt <= 1 {
		t.Fail()
	}
}

func TestMeshReliefRisesIntoView(t *testing.T) {
	spikes := withoutParallax(cobbles(40, 30)).Material
	spikes.Midlevel, spikes.Mapping = 0, material.MappingTriplanar
	scene, r := showing(objectOf(mesh.Plane(320), spikes)), newRenderer(t)
	scene.Camera = scarp.Camera{Eye: v3(0, 5, 200), Target: v3(0, 45, 0), FOV: 20}
	for _, scene.Tessellation.Mode = range []tess.Mode{tess.ModeError, tess.ModeUniform} {
		scene.Tessellation.Factor = 100
		if isSky(must(r.Floats(scene, scarp.Depth, 128, 72)).At(64, 71)) {
			t.Errorf("%s: the relief was culled with its patch", scene.Tessellation.Mode)
		}
	}
}

func TestMeshesKeepTheBudget(t *testing.T) {
	scene, r := closedMeshes()["box of two materials"](t), newRenderer(t)
	scene.Tessellation.ErrorPx = 0.02
	for _, budget := range []int{150_000, 5000, 300} {
		scene.Tessellation.Budget, scene.Culling = budget, tess.Culling{}
		must(r.Floats(scene, scarp.Depth, 256, 256))
		if stats := must(r.Stats()); stats.TrianglesDrawn > budget || stats.TrianglesDrawn < budget/2 || unpaired(t, r) != nil {
			t.Errorf("budget %d: %+v, and %d open edges", budget, stats, len(unpaired(t, r)))
		}
	}
	scene = showing(objectOf(mesh.Torus(1, 0.4), cobbles(1, 0.1)))
	scene.Tessellation.Budget, scene.Culling = 10, tess.Culling{}
	must(r.Floats(scene, scarp.Depth, 256, 256))
	if drawn := must(r.Stats()).TrianglesDrawn; drawn != scene.Objects[0].Mesh.Triangles() {
		t.Errorf("a budget under the mesh's own count draws %d of its %d triangles", drawn, scene.Objects[0].Mesh.Triangles())
	}
}

func TestDistanceModeFollowsItsRamp(t *testing.T) {
	scene, r := showing(objectOf(mesh.Plane(1))), newRenderer(t)
	s := &scene.Tessellation
	s.Mode, s.Partition, s.Distance, scene.Culling = tess.ModeDistance, tess.Pow2, tess.Ramp{Near: 100, Far: 250, Max: 16}, tess.Culling{}
	for distance, segments := range map[float64]int{50: 16, 200: 8, 243: 2, 300: 1} {
		scene.Camera = scarp.Camera{Eye: v3(0, distance, 0), Target: v3(0, 0, 0), FOV: 1}
		must(r.Floats(scene, scarp.Depth, 32, 32))
		if border := len(unpaired(t, r)); border != 4*segments {
			t.Errorf("from %g m the square's border has %d segments, not 4 x %d", distance, border, segments)
		}
	}
}

func TestAwkwardFacesRender(t *testing.T) {
	m := &mesh.Mesh{}
	for _, p := range [][3]float32{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}, {0, -1, 1}, {0, -1, -1}, {0, -1, 0}, {0, 0.2, 0.01}, {0, 1, 0.01}, {-1, -1, 0.01}, {1, -1, 0.01}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p})
	}
	for _, corners := range [][]uint32{
		{0, 1, 2}, {0, 1, 3}, {1, 0, 4}, {0, 1, 2}, // a fin and a copy, all on one edge
		{0, 5, 1}, {2, 2, 1}, {3, 3, 3}, {0, 1, 1, 2}, {0, 1, 0, 2}, // no area, or no length
		{8, 6, 9, 7}, // concave
	} {
		face := mesh.Face{Sides: len(corners)}
		copy(face.Corners[:], corners)
		m.Faces = append(m.Faces, face)
	}
	scene, r := showing(objectOf(m, cobbles(1, 0.02)), objectOf(&mesh.Mesh{})), newRenderer(t)
	scene.Camera = scarp.Camera{Eye: v3(0, 0, 5), Target: v3(0, 0, 0), FOV: 30}
	for _, scene.Tessellation.Smoothing = range []tess.Smoothing{tess.Flat, tess.PN} {
		for i, p := range must(r.Floats(scene, scarp.Shaded, 64, 64)).Pixels {
			if !(vecOf(p).Len() < 100) {
				t.Fatalf("pixel %d is %v", i, p)
			}
		}
		if p := must(r.Floats(scene, scarp.Position, 65, 65)).At(32, 32); !(math.Abs(float64(p[2])) < 0.3) {
			t.Errorf("the middle pixel sees %v", p)
		}
	}
}
