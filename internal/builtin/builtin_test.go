package builtin

import (
	"math"
	"reflect"
	"testing"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

var recipes = map[string]struct {
	make      func() (*mesh.Mesh, []material.Material)
	size      float64 // its height, or the boulder's length
	triangles int
}{
	"conifer": {conifer, 14, 15_000}, "broadleaf": {broadleaf, 12, 15_000}, "bush": {bush, 1.5, 4000},
	"grass": {grass, 0.4, 200}, "boulder": {boulder, 1.5, 16_000},
}

func TestModelsAreValidRepeatableAndOfTheirSize(t *testing.T) {
	for name, want := range recipes {
		m, materials := Find(name).Make()
		if err := m.Validate(); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if again, others := want.make(); !reflect.DeepEqual(m, again) || !reflect.DeepEqual(materials, others) {
			t.Errorf("%s differs from one call to the next", name)
		}
		lo, hi := mesh.NewModel(m).Bounds()
		size := hi[1]
		if name == "boulder" {
			size = hi[0] - lo[0]
		}
		if math.Abs(size/want.size-1) > 0.1 || lo[1] > -0.02*want.size || m.Triangles() > want.triangles {
			t.Errorf("%s has %d triangles, from %.2f to %.2f", name, m.Triangles(), lo, hi)
		}
		for i := range materials {
			if err := settings.Validate(name, &materials[i]); err != nil || materials[i].Sway != materials[0].Sway {
				t.Errorf("%s: material %d has a sway of %g, and the error %v", name, i, materials[i].Sway, err)
			}
		}
		if len(Find(name).MaterialNames) != len(materials) {
			t.Errorf("%s has %d materials, named %q", name, len(materials), Find(name).MaterialNames)
		}
	}
}

// The cross-section is that of the outline from the south, found in slices.
func TestCardsAreSeparateAndOverdrawLittle(t *testing.T) {
	for _, name := range []string{"conifer", "broadleaf", "bush", "grass"} {
		m, materials := Find(name).Make()
		const slices = 12
		lo, hi := mesh.NewModel(m).Bounds()
		thickness := (hi[1] - lo[1]) / slices
		var left, right [slices + 1]float64
		area, used := 0.0, map[uint32]bool{}
		for _, f := range m.Faces {
			if materials[f.Material].Alpha.Mode != material.AlphaCutout {
				continue
			}
			var p [4]vec.V3
			for k, corner := range f.Corners {
				if used[corner] {
					t.Fatalf("%s: cards share vertex %d", name, corner)
				}
				used[corner], p[k] = true, vec.Of(m.Vertices[corner].Position)
			}
			for k := range 4 * slices {
				edge := p[k%4].Add(p[(k+1)%4].Sub(p[k%4]).Scale(float64(k/4) / slices))
				i := int((edge.Y - lo[1]) / thickness)
				left[i], right[i] = min(left[i], edge.X), max(right[i], edge.X)
			}
			area += p[2].Sub(p[0]).Cross(p[3].Sub(p[1])).Len() / 2
		}
		section := 0.0
		for i := range left {
			section += (right[i] - left[i]) * thickness
		}
		t.Logf("%s: %d cards in %d triangles, %.3g m² on a cross-section of %.3g m²", name, len(used)/4, m.Triangles(), area, section)
		if area > 5.5*section {
			t.Errorf("%s: its cards cover its cross-section %.1f times", name, area/section)
		}
	}
}

func TestTheBoulderIsClosed(t *testing.T) {
	m, _ := Find("boulder").Make()
	edges := map[[2][3]float32]int{}
	for _, f := range m.Faces {
		for k := range 4 {
			edges[[2][3]float32{m.Vertices[f.Corners[k]].Position, m.Vertices[f.Corners[(k+1)%4]].Position}]++
		}
	}
	for edge, count := range edges {
		if opposite := edges[[2][3]float32{edge[1], edge[0]}]; count != 1 || opposite != 1 {
			t.Fatalf("the edge %v is used %d times one way, and %d the other", edge, count, opposite)
		}
	}
}
