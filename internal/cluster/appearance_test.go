package cluster

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/hausdorff"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

func areaByMaterial(m *mesh.Mesh) map[int]float64 {
	areas := map[int]float64{}
	for i, f := range m.Faces {
		for _, t := range hausdorff.TrianglesOf(&mesh.Mesh{Vertices: m.Vertices, Faces: m.Faces[i : i+1]}) {
			areas[f.Material] += t.Area()
		}
	}
	return areas
}

// viewCut returns the finest cut by Error with at most a number of triangles, and its error.
func viewCut(t *testing.T, m *mesh.Mesh, triangles int) (*mesh.Mesh, float64) {
	view := byError(mustBuild(t, m))
	tolerance := view.ToleranceFor(triangles)
	return view.Cut(tolerance, m), tolerance
}

// eachSample visits some points of each of a mesh's triangles, with the position, UV and colour there.
func eachSample(m *mesh.Mesh, visit func(material int, p, uv, colour vec.V3)) {
	for _, f := range m.Faces {
		for _, weights := range [][3]float64{{0.34, 0.33, 0.33}, {0.8, 0.1, 0.1}, {0.1, 0.8, 0.1}, {0.1, 0.1, 0.8}, {0.48, 0.48, 0.04}, {0.04, 0.48, 0.48}, {0.48, 0.04, 0.48}} {
			var p, uv, colour vec.V3
			for k, weight := range weights {
				v := &m.Vertices[f.Corners[k]]
				p, colour = p.Add(vec.Of(v.Position).Scale(weight)), colour.Add(vec.Of([3]float32(v.Color[:])).Scale(weight))
				uv = uv.Add(vec.Of([3]float32{v.UV[0], v.UV[1]}).Scale(weight))
			}
			visit(f.Material, p, uv, colour)
		}
	}
}

// wavyHalves returns a flat square of two halves that meet along a wave. Only what mark does to them tells them apart.
func wavyHalves(mark func(half int, v *mesh.Vertex), material int) (m *mesh.Mesh, border func(z float64) float64) {
	m, border = &mesh.Mesh{HasUV: true}, func(z float64) float64 { return 0.5 + 0.1*math.Sin(9*z) }
	for half := range 2 {
		first := len(m.Vertices)
		addGrid(m, 24, 60, half*material, func(u, v float64) vec.V3 {
			return vec.V3{X: [2]float64{u * border(v), 1 - (1-u)*(1-border(v))}[half], Z: v}
		})
		for i := first; i < len(m.Vertices); i++ {
			mark(half, &m.Vertices[i])
		}
	}
	return m, border
}

func TestSeamsAndBordersStayInPlace(t *testing.T) {
	for name, c := range map[string]struct {
		mark     func(half int, v *mesh.Vertex)
		material int
		halfOf   func(material int, uv, colour vec.V3) float64
	}{
		"material": {func(int, *mesh.Vertex) {}, 1, func(material int, _, _ vec.V3) float64 { return float64(material) }},
		"colour":   {func(half int, v *mesh.Vertex) { v.Color[0] = float32(half) }, 0, func(_ int, _, colour vec.V3) float64 { return colour.X }},
		"UV": {
			func(half int, v *mesh.Vertex) { v.UV = [2]float32{v.Position[0] + 8*float32(half), v.Position[2]} }, 0,
			func(_ int, uv, _ vec.V3) float64 { return math.Floor(uv.X) / 8 },
		},
	} {
		m, border := wavyHalves(c.mark, c.material)
		cut, tolerance := viewCut(t, m, 50)
		if tolerance > 0.01 {
			t.Errorf("%s: 50 triangles have an error of %v", name, tolerance)
		}
		eachSample(cut, func(material int, p, uv, colour vec.V3) {
			half, beyond := c.halfOf(material, uv, colour), p.X-border(p.Z)
			if math.Abs(half-math.Round(half)) > 1e-6 || (half > 0.5) != (beyond > 0) && math.Abs(beyond) > 2*tolerance {
				t.Fatalf("%s: a point %v beyond the border is of half %v, at an error of %v", name, beyond, half, tolerance)
			}
		})
	}
}

func TestTexturesSlideNoFurtherThanTheError(t *testing.T) {
	warp := func(p vec.V3) vec.V3 { return vec.V3{X: p.X + 0.03*math.Sin(8*p.Z), Y: p.Z + 0.03*math.Sin(7*p.X)} }
	const tiles = 50
	m := grid(50, flat)
	for i := range m.Vertices {
		uv := warp(vec.Of(m.Vertices[i].Position)).Scale(tiles)
		m.Vertices[i].UV, m.HasUV = [2]float32{float32(uv.X), float32(uv.Y)}, true
	}
	for _, triangles := range []int{700, 80} {
		cut, tolerance := viewCut(t, m, triangles)
		worst := 0.0
		eachSample(cut, func(_ int, p, uv, _ vec.V3) { worst = max(worst, uv.Scale(1.0/tiles).Sub(warp(p)).Len()) })
		if worst > 2*tolerance || worst < tolerance/3 {
			t.Errorf("with %d triangles the texture slides by %v, at an error of %v", triangles, worst, tolerance)
		}
	}
}

func TestAPaintedSpotSurvivesOnAFlatMesh(t *testing.T) {
	spot := func(p vec.V3) float64 { return math.Exp(-100 * ((p.X-0.4)*(p.X-0.4) + (p.Z-0.7)*(p.Z-0.7))) }
	m := grid(50, flat)
	for i := range m.Vertices {
		m.Vertices[i].Color[1], m.HasColor = float32(spot(vec.Of(m.Vertices[i].Position))), true
	}
	cut, _ := viewCut(t, m, 160)
	eachSample(cut, func(_ int, p, _, colour vec.V3) {
		if math.Abs(colour.Y-spot(p)) > 0.08 {
			t.Fatalf("the colour at %v is %v, want %v", p, colour.Y, spot(p))
		}
	})
}

func TestAFlatSquareBecomesTwoTrianglesAtNoCost(t *testing.T) {
	m := grid(40, flat)
	if cut := mustBuild(t, m).Cut(1e-5, m); len(cut.Faces) != 2 || math.Abs(areaByMaterial(cut)[0]-1) > 1e-6 {
		t.Errorf("got %d triangles with an area of %v", len(cut.Faces), areaByMaterial(cut))
	}
}

func TestFoliageKeepsItsAreaAndMergesAtAFewPixels(t *testing.T) {
	m := shapes()["tree"]
	want := areaByMaterial(m)[1]
	for _, triangles := range []int{4300, 1100, 280} {
		cut, tolerance := viewCut(t, m, triangles)
		cards := 0.0
		for _, f := range cut.Faces {
			cards += float64(f.Material) / 2
		}
		got := areaByMaterial(cut)[1]
		if pixels := math.Sqrt(got/cards) / tolerance; math.Abs(got/want-1) > 0.01 || pixels < 1 || pixels > 4 {
			t.Errorf("%v cards have an area of %v, want %v, and are %v pixels across", cards, got, want, pixels)
		}
	}
	if share := mustBuild(t, m).LooseShare; math.Abs(float64(share)-want/(want+areaByMaterial(m)[0])) > 1e-4 {
		t.Errorf("the loose share is %v", share)
	}
}

func TestGrassGetsWiderAndNotTaller(t *testing.T) {
	m, random := &mesh.Mesh{}, rand.New(rand.NewPCG(6, 6))
	for range 1500 {
		root, across := vec.V3{X: random.Float64(), Z: random.Float64()}, vec.Bearing(360*random.Float64(), 0).Scale(0.004)
		addGrid(m, 1, 1, 0, func(u, v float64) vec.V3 { return root.Add(across.Scale(u)).Add(vec.V3{Y: 0.3 * v}) })
	}
	cut, _ := viewCut(t, m, 200)
	lo, hi := mesh.NewModel(cut).Bounds()
	if got, want := areaByMaterial(cut)[0], areaByMaterial(m)[0]; math.Abs(got/want-1) > 0.01 || hi[1]-lo[1] > 0.31 {
		t.Errorf("the lawn is %v tall, with an area of %v, want %v", hi[1]-lo[1], got, want)
	}
}

func TestTilesAndBricksAreNotThinnedAsFoliage(t *testing.T) {
	tiles := &mesh.Mesh{}
	for i := range 400 {
		addGrid(tiles, 1, 1, 0, func(u, v float64) vec.V3 { return flat(float64(i%20)+0.9*u, float64(i/20)+0.9*v) })
	}
	for name, c := range map[string]struct {
		m         *mesh.Mesh
		triangles int // that keep them all
	}{"tiles": {tiles, 2 * 400}, "bricks": {shapes()["bricks"], 4 * 256}} {
		if _, tolerance := viewCut(t, c.m, c.triangles-1); tolerance < 0.999 {
			t.Errorf("%s that are 1 apart start to go at an error of %v", name, tolerance)
		}
	}
}

func TestSmallSolidsKeepMostOfTheirArea(t *testing.T) {
	for _, name := range []string{"sphere", "bricks"} {
		m := shapes()[name]
		cut, _ := viewCut(t, m, map[string]int{"sphere": 16, "bricks": 4 * 256}[name])
		if share := areaByMaterial(cut)[m.Faces[0].Material] / areaByMaterial(m)[m.Faces[0].Material]; share < 0.85 || share > 1.02 {
			t.Errorf("%s: %d triangles have %v of the area", name, len(cut.Faces), share)
		}
	}
}
