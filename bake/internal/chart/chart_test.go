package chart

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/mesh"
)

func TestRectanglesStayATexelApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes, area := make([][2]int, 300), 0
	for i := range sizes {
		sizes[i] = [2]int{1 + random.IntN(40), 1 + random.IntN(30)}
		area += (sizes[i][0] + 1) * (sizes[i][1] + 1)
	}
	origins, whole := Pack(sizes)
	box := func(i int) image.Rectangle {
		return image.Rect(0, 0, sizes[i][0], sizes[i][1]).Add(image.Pt(origins[i][0], origins[i][1]))
	}
	for i := range sizes {
		if !box(i).In(image.Rect(0, 0, whole[0], whole[1])) {
			t.Fatalf("%v is outside %v", box(i), whole)
		}
		for j := range i {
			if box(i).Inset(-1).Overlaps(box(j)) {
				t.Fatalf("%v touches %v", box(i), box(j))
			}
		}
	}
	if float64(area) < 0.8*float64(whole[0]*whole[1]) {
		t.Errorf("%d texels take %v", area, whole)
	}
}

// ramp winds three times about the Y axis, and faces nearly up all the way.
func ramp() *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range uint32(97) {
		sin, cos := math.Sincos(float64(i) * math.Pi / 16)
		for _, radius := range []float64{1, 2} {
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: [3]float32{float32(radius * sin), float32(i) / 50, float32(radius * cos)}})
		}
		if i > 0 {
			m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{2*i - 2, 2*i - 1, 2*i + 1, 2 * i}, Sides: 4})
		}
	}
	return m
}

func withSecondUVs(m *mesh.Mesh, uv func(v *mesh.Vertex) [2]float32) *mesh.Mesh {
	for i := range m.Vertices {
		m.Vertices[i].UV2 = uv(&m.Vertices[i])
	}
	m.HasUV2 = true
	return m
}

func TestNoTwoFacesOverlap(t *testing.T) {
	own := func(v *mesh.Vertex) [2]float32 { return v.UV }
	for name, c := range map[string]struct {
		*mesh.Mesh
		scale     [3]float64
		maxCharts int
		authored  bool
	}{
		"plank":           {mesh.Box(1), [3]float64{8, 0.25, 1}, 6, false},
		"sphere":          {mesh.Sphere(1), [3]float64{1, 1, 1}, 30, false},
		"torus":           {mesh.Torus(1, 0.4), [3]float64{1, 1, 1}, 40, false},
		"ramp":            {ramp(), [3]float64{1, 1, 1}, 12, false},
		"unwrapped torus": {withSecondUVs(mesh.Torus(1, 0.2), own), [3]float64{1, 1, 1}, 1, true},
		"stacked islands": {withSecondUVs(mesh.Box(1), own), [3]float64{1, 1, 1}, 6, true},
		"mirrored halves": {withSecondUVs(mesh.Sphere(1), func(v *mesh.Vertex) [2]float32 { return [2]float32(v.Position[:2]) }), [3]float64{1, 1, 1}, 30, false},
		"an all-zero set": {withSecondUVs(mesh.Box(1), func(*mesh.Vertex) (zero [2]float32) { return zero }), [3]float64{1, 1, 1}, 6, false},
	} {
		m, positionIDs, err := gpumesh.Canonical(c.Mesh)
		if err != nil {
			t.Fatal(err)
		}
		charts := Unwrap(m, positionIDs, c.scale)
		if charts.Count() > c.maxCharts || (charts.Authored == len(m.Faces)) != c.authored {
			t.Errorf("%s: %d charts, with %d of %d faces by their second UVs", name, charts.Count(), charts.Authored, len(m.Faces))
		}
		const density = 40
		corners, size := charts.Layout(density)
		covers, covered := make([]int, size[0]*size[1]), 0
		for i, face := range m.Faces {
			var polygon []point
			box := image.Rectangle{}
			for _, corner := range corners[i][:face.Sides] {
				p := point{float64(corner[0]) / storedbake.StepsPerTexel, float64(corner[1]) / storedbake.StepsPerTexel}
				polygon, box = append(polygon, p), box.Union(image.Rect(int(p[0]), int(p[1]), int(p[0])+1, int(p[1])+1))
			}
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					left := 0
					for k, p := range polygon {
						if cross(sub(polygon[(k+1)%face.Sides], p), sub(point{float64(x) + 0.50123, float64(y) + 0.49711}, p)) > 0 {
							left++
						}
					}
					if left == 0 || left == face.Sides {
						covers[y*size[0]+x]++
						if covers[y*size[0]+x] > 1 {
							t.Fatalf("%s: face %d covers texel %d,%d again", name, i, x, y)
						}
						covered++
					}
				}
			}
		}
		if share := float64(covered) / (charts.Area * density * density); share < 0.7 || share > 1.1 {
			t.Errorf("%s has %.2f of the texels that its area asks for", name, share)
		}
	}
}
