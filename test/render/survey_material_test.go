package render_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/wgsl"
)

// An object-space projection lies by the file's coordinates, wherever the mesh's positions are measured from.
func TestObjectSpaceOfASurveyIsItsFiles(t *testing.T) {
	r, inWorld := newRenderer(t), projectedCobbles()
	inWorld.TileSize = 0.7 // so that no local origin is a whole number of repeats
	inObject := inWorld
	inObject.Triplanar.Space = material.SpaceObject
	for name, objectsAt := range map[string]func(material.Material) []*scarp.Object{
		"read from a file": func(m material.Material) []*scarp.Object { return surveyed(mesh.Box(1.3), m, utm) },
		"float32 vertices": func(m material.Material) []*scarp.Object { return roundedAt(mesh.Box(2), m, ecef) },
	} {
		draw := func(m material.Material) *scarp.Floats {
			return must(r.Floats(must(scarp.NewScene(nil, objectsAt(m)...)), scarp.PositionRelative, 48, 48))
		}
		if share := shareApart(draw(inObject), draw(inWorld), 0.002); !(share < 0.02) {
			t.Errorf("%s: %.0f%% of the pixels differ from the projection in world space", name, 100*share)
		}
	}
}

func TestFunctionOnASurveySeesItsHeights(t *testing.T) {
	wears := material.New(nil)
	wears.Relief, wears.Midlevel = 1, 0
	wears.Function = &wgsl.File{Path: "height.wgsl", Text: "fn displacement(p: vec3f, n: vec3f, uv: vec2f) -> f32 { return p.y / 400.0; }"}
	got := must(newRenderer(t).Export(must(scarp.NewScene(nil, surveyed(mesh.Plane(1.3), wears, utm)...)), scarp.ExportOptions{Tolerance: 1}))
	if lo, _ := worldBox(got, 0, utm); lo.Sub(v3(-0.65, utm.Y/400, -0.65)).Len() > 1e-5 {
		t.Errorf("the plane starts at %v from its place", lo)
	}
}

func TestVariationOnASurveyIsNotInBlocks(t *testing.T) {
	r := newRenderer(t)
	wears := material.New(&material.Set{Albedo: cobbles(1, 0).Textures.Height})
	wears.Mapping, wears.TileSize, wears.Variation = material.MappingTriplanar, 0.125, 1
	draw := func(place scarp.Vec3) *scarp.Floats {
		return must(r.Floats(must(scarp.NewScene(nil, surveyed(mesh.Box(1.3), wears, place)...)), scarp.Albedo, 48, 48))
	}
	// Variation starts again at every multiple of 16,384 m that is far from the origin.
	if share := shareApart(draw(v3(31*16384, 0, -305*16384)), draw(scarp.Vec3{}), 0.01); !(share < 0.01) {
		t.Errorf("%.0f%% of the pixels differ from those at the origin", 100*share)
	}
}
