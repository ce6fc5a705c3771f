package render_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/mesh"
)

func TestExportSimplifiesToItsTolerance(t *testing.T) {
	scene, r := objectScene(objectOf(largeLump())), newRenderer(t)
	previous := len(largeLump().Faces)
	for _, tolerance := range []float64{0.01, 0.1} {
		model := must(r.Export(scene, scarp.ExportOptions{Tolerance: tolerance}))
		m, worst := model.Meshes[0], 0.0
		for _, face := range m.Faces {
			var centre scarp.Vec3
			for _, corner := range face.Corners[:3] {
				p := m.Vertices[corner].Position
				centre = centre.Add(v3(float64(p[0]), float64(p[1]), float64(p[2])).Scale(1.0 / 3))
			}
			worst = max(worst, distanceToLump(centre))
		}
		if open := exportedOpenEdges(model); worst > tolerance || open > 0 || 2*len(m.Faces) > previous {
			t.Errorf("at %g m: %d triangles, up to %g m off, with %d open edges", tolerance, len(m.Faces), worst, open)
		}
		previous = len(m.Faces)
	}
}

// The mesh has more triangles than the tessellator takes at once.
func TestAHugeMeshIsExportedWhole(t *testing.T) {
	slow.SkipIfShort(t)
	huge := lump(310)
	model := must(newRenderer(t).Export(objectScene(objectAt(huge, mesh.Translate(1, 2, 3))), scarp.ExportOptions{Tolerance: 1e-6}))
	if got, open := len(model.Meshes[0].Faces), exportedOpenEdges(model); got != len(huge.Faces) || open > 0 {
		t.Errorf("%d triangles of %d, with %d open edges", got, len(huge.Faces), open)
	}
}
