package cluster

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/hausdorff"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// shapes are shared between tests, so that each is built once.
var shapes = sync.OnceValue(func() map[string]*mesh.Mesh {
	random := rand.New(rand.NewPCG(4, 4))
	return map[string]*mesh.Mesh{
		"rock": grid(70, rock), "ring": grid(48, ring), "facets": flatShaded(grid(40, rock)), "sphere": mesh.Sphere(1), "hills": grid(60, hills),
		"noise": grid(40, func(u, v float64) vec.V3 { return hills(u, v).Add(randomDirection(random).Scale(0.008)) }),
		"tree":  tree(), "bricks": bricks(16),
	}
})

func mustBuild(t *testing.T, m *mesh.Mesh) *Hierarchy {
	t.Helper()
	h, err := Of(t.Context(), m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func holds(s Sphere, p [3]float32, radius float32) bool {
	return vec.Of(p).Sub(vec.Of(s.Centre)).Len()+float64(radius) <= float64(s.Radius)
}

// checkInvariants tests what hierarchy.go promises, and that the hierarchy survives its encoding.
func checkInvariants(t *testing.T, h *Hierarchy) {
	t.Helper()
	require := func(ok bool, group int, what string) {
		if !ok {
			t.Helper()
			t.Fatalf("group %d of %d: %s", group, len(h.Groups), what)
		}
	}
	made, clusters := make([]int, len(h.Groups)), int32(0)
	for i := range h.Groups {
		g, last := &h.Groups[i], i == len(h.Groups)-1
		require(g.FirstCluster == clusters && g.Clusters >= 1 && g.Clusters <= MaxGroupClusters, i, "its clusters")
		require(g.Error > 0 && g.Distance >= g.Error && math.IsInf(float64(g.Distance), 1) == last && math.IsInf(float64(g.Error), 1) == last, i, "its errors")
		require(i == 0 && g.Level == 0 || g.Level >= h.Groups[i-1].Level, i, "its level")
		require(!last || g.Clusters == 1 && (i == 0 || g.Level > h.Groups[i-1].Level), i, "the last level is not one cluster")
		clusters += g.Clusters
		triangles := 0
		for _, c := range h.ClustersOf(g) {
			require(int(c.FirstTriangle) == triangles && c.Triangles >= 1 && c.Triangles <= MaxTriangles, i, "a cluster's triangles")
			require((c.Source == NoSource) == (g.Level == 0), i, "a cluster's source")
			triangles += int(c.Triangles)
			spheres := []Sphere{c.Bounds, g.Bounds}
			if c.Source != NoSource {
				source := &h.Groups[c.Source]
				require(source.Level == g.Level-1 && holds(g.Bounds, source.Bounds.Centre, source.Bounds.Radius), i, "a source's level or sphere")
				require(float64(g.Error) >= 1.001*float64(source.Error) && g.Distance > source.Distance, i, "errors do not grow")
				spheres, made[c.Source] = append(spheres, source.Bounds), made[c.Source]+int(c.Triangles)
			}
			for _, triangle := range g.Triangles[c.FirstTriangle:][:c.Triangles] {
				for k, index := range triangle.Corners {
					corner := g.Corners[index]
					require(corner.Point != g.Corners[triangle.Corners[(k+1)%3]].Point, i, "a triangle is degenerate")
					require(g.Level > 0 || int(corner.Point) < len(h.Vertices), i, "a point has moved")
					require(h.Vertices[corner.Vertex].Normal != [3]float32{}, i, "a corner has no normal")
					for _, s := range spheres {
						require(holds(s, h.Position(corner.Point), 0), i, "a corner is outside a sphere")
					}
				}
			}
		}
		require(triangles == len(g.Triangles), i, "its triangles")
	}
	for i := range len(h.Groups) - 1 {
		require(made[i] >= 1 && made[i] <= len(h.Groups[i].Triangles), i, "what was made from it")
	}
	data := encoded(t, h)
	if back := decode(bytes.NewReader(data), int64(len(data)), h.Vertices); back == nil || !reflect.DeepEqual(back.Groups, h.Groups) && len(h.Groups) > 0 ||
		!slices.Equal(back.Clusters, h.Clusters) || !slices.Equal(back.Moved, h.Moved) || !slices.Equal(back.Materials, h.Materials) || back.Measures != h.Measures {
		t.Fatal("the hierarchy does not survive its encoding")
	}
}

func trianglesByLevel(h *Hierarchy) []int {
	counts := make([]int, h.Groups[len(h.Groups)-1].Level+1)
	for _, g := range h.Groups {
		counts[g.Level] += len(g.Triangles)
	}
	return counts
}

func TestEachLevelHalvesDownToAFewTriangles(t *testing.T) {
	for name, m := range shapes() {
		t.Run(name, func(t *testing.T) {
			h := mustBuild(t, m)
			checkInvariants(t, h)
			counts := trianglesByLevel(h)
			for level, count := range counts[1:] {
				if counts[level] > 64 && float64(count) > 0.53*float64(counts[level]) {
					t.Errorf("the levels have %v triangles", counts)
				}
			}
			if last := counts[len(counts)-1]; last > 4 {
				t.Errorf("the last level has %d triangles", last)
			}
		})
	}
}

// randomCutEdges counts the directed edges, by their positions, of a cut whose groups are refined at random.
func randomCutEdges(h *Hierarchy, random *rand.Rand) map[[2][3]float32]int {
	refined, chance := make([]bool, len(h.Groups)), math.Pow(random.Float64(), 2)/3
	edges := map[[2][3]float32]int{}
	for i := range h.Groups {
		g := &h.Groups[i]
		refined[i] = i == len(h.Groups)-1 || random.Float64() < chance
		for _, c := range h.ClustersOf(g) {
			refined[i] = refined[i] || c.Source != NoSource && refined[c.Source]
		}
		for _, c := range h.ClustersOf(g) {
			if !refined[i] || c.Source != NoSource && refined[c.Source] {
				continue
			}
			for _, t := range g.Triangles[c.FirstTriangle:][:c.Triangles] {
				for k := range 3 {
					edges[[2][3]float32{h.Position(g.Corners[t.Corners[k]].Point), h.Position(g.Corners[t.Corners[(k+1)%3]].Point)}]++
				}
			}
		}
	}
	return edges
}

func TestEveryCutOfAClosedMeshIsWatertight(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, name := range []string{"rock", "ring", "facets", "sphere", "bricks"} {
		h := mustBuild(t, shapes()[name])
		for range 25 {
			edges := randomCutEdges(h, random)
			const leastRing = 3 * 64 // edges, below which a ring may give up its hole
			for edge, count := range edges {
				if back := edges[[2][3]float32{edge[1], edge[0]}]; back != count || count != 1 && (name != "ring" || len(edges) > leastRing) {
					t.Fatalf("%s: in a cut with %d edges, one is used %d times, and %d times backwards", name, len(edges), count, back)
				}
			}
		}
	}
}

// byError returns a hierarchy whose cuts go by Error, as a view's do.
func byError(h *Hierarchy) *Hierarchy {
	view := *h
	view.Groups = slices.Clone(h.Groups)
	for i := range view.Groups {
		view.Groups[i].Distance = view.Groups[i].Error
	}
	return &view
}

func surfaceOf(m *mesh.Mesh) *hausdorff.Surface { return hausdorff.New(hausdorff.TrianglesOf(m)) }

func TestCutsAreWithinTheirDistanceAndNearlyAllWithinTheirError(t *testing.T) {
	for name, m := range shapes() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, source := mustBuild(t, m), surfaceOf(m)
			for _, divisor := range []int{2, 12, 100} {
				const samples = 1000
				tolerance := h.ToleranceFor(m.Triangles()/divisor + 1)
				if d := hausdorff.Between(source, surfaceOf(h.Cut(tolerance, m)), samples); d.Max > tolerance || d.Max < tolerance/16 {
					t.Errorf("1/%d: the cut at a tolerance of %.3g is %.3g away", divisor, tolerance, d.Max)
				}
				if name == "tree" {
					continue // Foliage is meant to change, within its grain.
				}
				view := byError(h)
				tolerance = view.ToleranceFor(m.Triangles()/divisor + 1)
				d := hausdorff.Between(source, surfaceOf(view.Cut(tolerance, m)), samples)
				if d.Quantile(0.99) > tolerance || d.Quantile(0.999) > 2*tolerance || d.Max < tolerance/3 {
					t.Errorf("1/%d: at an error of %.3g, 99%% is within %.3g and all within %.3g", divisor, tolerance, d.Quantile(0.99), d.Max)
				}
			}
		})
	}
}

func TestToleranceForIsTheLeastThatFits(t *testing.T) {
	m := shapes()["rock"]
	h := mustBuild(t, m)
	for _, want := range []int{4, 100, 3000, 7000} {
		tolerance := h.ToleranceFor(want)
		if got, finer := len(h.Cut(tolerance, m).Faces), len(h.Cut(math.Nextafter(tolerance, 0), m).Faces); got > want || finer <= want {
			t.Errorf("for %d triangles the cut has %d, and the next finer %d", want, got, finer)
		}
	}
	all := trianglesByLevel(h)[0]
	for tolerance, want := range map[float64]int{h.ToleranceFor(all): all, -1: all, math.NaN(): all, h.ToleranceFor(0): 4, math.Inf(1): 4} {
		if got := len(h.Cut(tolerance, m).Faces); got != want {
			t.Errorf("the cut at %v has %d triangles, want %d", tolerance, got, want)
		}
	}
}

func TestTheFinestCutIsTheMesh(t *testing.T) {
	m := &mesh.Mesh{Name: "dart", HasColor: true, Origin: [3]float64{1, 2, 3}}
	for _, p := range [][3]float32{{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 3, 0}, {4, 0, 0}, {4, 3, 0}, {9, 9, 9}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p, Normal: [3]float32{0, 0, 2}, UV: [2]float32{p[0] / 2, p[1]}})
	}
	m.Faces = []mesh.Face{
		{Corners: [4]uint32{0, 1, 2, 3}, Sides: 4, Material: 7},  // concave at corner 1
		{Corners: [4]uint32{2, 4, 5, 3}, Sides: 4, Material: -1}, // a triangle, by welding
		{Corners: [4]uint32{2, 4, 3}, Sides: 3, Material: 3},     // a line
	}
	h := mustBuild(t, m)
	want := Measures{Max: [3]float32{4, 3, 0}, Area: 7, UVArea: 3.5, LongestEdge: float32(math.Sqrt(13)), LooseShare: 1}
	if h.Measures != want || !slices.Equal(h.Materials, []int{7, -1}) || &h.Vertices[0] != &m.Vertices[0] {
		t.Errorf("got %+v and the materials %v", h.Measures, h.Materials)
	}
	cut := h.Cut(0, m)
	if got := areaByMaterial(cut); got[7] != 4 || got[-1] != 3 || len(cut.Vertices) != 5 || cut.Name != m.Name || !cut.HasColor || cut.Origin != m.Origin {
		t.Errorf("got the areas %v of %+v", got, cut)
	}
	// An edge of a sphere leaves the tangent plane at half the angle that it spans.
	if h := mustBuild(t, shapes()["sphere"]); math.Abs(float64(h.Bulge/(h.LongestEdge*h.LongestEdge/2))-1) > 1e-3 || h.LooseShare != 0 {
		t.Errorf("a sphere has %+v", h.Measures)
	}
}

func TestTheHierarchyDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results [][]byte
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		results = append(results, encoded(t, mustBuild(t, tree())))
	}
	if !bytes.Equal(results[0], results[1]) {
		t.Error("one core and five give different hierarchies")
	}
}

func scaled(m *mesh.Mesh, scale, shift float64) *mesh.Mesh {
	for i := range m.Vertices {
		m.Vertices[i].Position = vec.Of(m.Vertices[i].Position).Scale(scale).Add(vec.Splat(shift)).Float32()
	}
	return m
}

func withMaterials(m *mesh.Mesh) *mesh.Mesh {
	for i := range m.Faces {
		m.Faces[i].Material = i
	}
	return m
}

func TestOddMeshesGetSoundHierarchies(t *testing.T) {
	one := tangle(3, 0)
	one.Faces = []mesh.Face{{Corners: [4]uint32{0, 1, 2}, Sides: 3}}
	leaves, wild := &mesh.Mesh{}, grid(20, rock)
	addLeaves(leaves, 1500, 0, 0.05)
	for i := range wild.Vertices {
		big := float32(i%3-1) * math.MaxFloat32
		wild.Vertices[i] = mesh.Vertex{Position: wild.Vertices[i].Position, Normal: [3]float32{big, 1e-40}, UV: [2]float32{big, 1e-40 * float32(i)}, Color: [4]float32{big}}
	}
	cone := &mesh.Mesh{}
	addGrid(cone, 1200, 2, 0, rock)
	for name, m := range map[string]*mesh.Mesh{
		"nothing": {}, "only vertices": tangle(9, 0), "one triangle": one, "a point": tangle(1, 9), "a box": mesh.Box(1),
		"a line": grid(20, func(u, v float64) vec.V3 { return vec.V3{X: u + 1.01*v} }),
		"a soup": tangle(50_000, 2500), "non-manifold": tangle(500, 2500), "copies of a few triangles": tangle(4, 6000), "two tips": flatShaded(cone),
		"huge": scaled(grid(20, rock), 1e29, 0), "tiny": scaled(grid(20, rock), 1e-40, 0), "far": scaled(bricks(6), 1, 4e6), "wild attributes": wild,
		"a material for each face": withMaterials(grid(45, hills)), "a material for each leaf": withMaterials(leaves),
	} {
		t.Run(name, func(t *testing.T) {
			h := mustBuild(t, m)
			checkInvariants(t, h)
			if empty := name == "nothing" || name == "only vertices" || name == "a point"; empty != (len(h.Groups) == 0) {
				t.Errorf("it has %d groups", len(h.Groups))
			}
			if cut := h.Cut(h.ToleranceFor(1), m); cut.Validate() != nil || len(cut.Faces) > MaxTriangles {
				t.Errorf("the coarsest cut has %d triangles: %v", len(cut.Faces), cut.Validate())
			}
		})
	}
}

func TestBadMeshesAreRefused(t *testing.T) {
	outOfRange, crowded := mesh.Box(1), mesh.Plane(1)
	outOfRange.Faces[2].Corners[1] = 99
	crowded.Faces = slices.Repeat(crowded.Faces, maxMaterials+1)
	for want, m := range map[string]*mesh.Mesh{
		"is nil": nil, "index 99 is out of range": outOfRange, "not finite": scaled(mesh.Box(1), math.NaN(), 0),
		"over the limit of 1e+30": scaled(mesh.Box(1), 1e38, 0), "65537 materials": withMaterials(crowded),
	} {
		if _, err := Of(t.Context(), m, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	leaves := &mesh.Mesh{}
	addLeaves(leaves, 90_000, 0, 0.01)
	for name, m := range map[string]*mesh.Mesh{"smooth": grid(300, hills), "facets": flatShaded(grid(300, rock)), "leaves": leaves, "tree": tree()} {
		m = withNormalsAndTangents(m)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := build(b.Context(), m, nil); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*m.Triangles()), "ns/triangle")
		})
	}
}
