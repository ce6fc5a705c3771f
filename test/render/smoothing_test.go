package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// The midpoint of an octahedron's edge is known in closed form, for PN triangles (Vlachos et al., 2001) and for
// Phong tessellation (Boubekeur and Alexa, 2008).
func TestSmoothingBulgesAsPublished(t *testing.T) {
	r := newRenderer(t)
	for smoothing, want := range map[tess.Smoothing]float64{tess.Flat: 0.5, tess.PN: 0.625, tess.Phong: 0.6875} {
		scene := objectScene(objectOf(octahedron()))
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
		scene := objectScene(objectOf(m))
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
