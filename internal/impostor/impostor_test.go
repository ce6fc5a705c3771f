package impostor

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// point is an opaque texel of an impostor, as a renderer would find it from the quad's vertices.
type point struct {
	position, normal, albedo vec.V3
	area                     float64
}

func pointsOf(quads *mesh.Mesh, m material.Material, face int) (points []point) {
	corners := quads.Faces[face].Corners
	origin, across, down := quads.Vertices[corners[3]], quads.Vertices[corners[2]], quads.Vertices[corners[0]]
	du, dv := vec.Of(across.Position).Sub(vec.Of(origin.Position)).Scale(1.0/64), vec.Of(down.Position).Sub(vec.Of(origin.Position)).Scale(1.0/64)
	normal, tangent := vec.Of(origin.Normal), vec.Of([3]float32(origin.Tangent[:3]))
	for i := range 64 * 64 {
		x, y := int(origin.UV[0]*512)+i%64, int(origin.UV[1]*512)+i/64
		c, n := m.Textures.Albedo.At(x, y).(color.NRGBA), m.Textures.Normal.At(x, y).(color.NRGBA)
		if c.A == 0 {
			continue
		}
		points = append(points, point{
			position: vec.Of(origin.Position).Add(du.Scale(float64(i%64) + 0.5)).Add(dv.Scale(float64(i/64) + 0.5)),
			normal:   tangent.Scale(float64(n.R) - 127.5).Add(normal.Cross(tangent).Scale(float64(n.G) - 127.5)).Add(normal.Scale(float64(n.B) - 127.5)).Unit(),
			albedo:   vec.V3{X: srgb.Decode(float64(c.R) / 255), Y: srgb.Decode(float64(c.G) / 255), Z: srgb.Decode(float64(c.B) / 255)},
			area:     du.Cross(dv).Len(),
		})
	}
	return points
}

func areaOf(points []point) (area float64) {
	for _, p := range points {
		area += p.area
	}
	return area
}

func TestASphereIsADiscFromEverySide(t *testing.T) { checkSphere(t, 0, 0) }

func TestTranslucentNormalsLeanUpwards(t *testing.T) { checkSphere(t, 0.4, leafLift) }

func checkSphere(t *testing.T, translucency, lift float64) {
	paint := material.New(nil)
	paint.Color, paint.Roughness, paint.Translucency, paint.Sway = [3]float64{0.5, 0.25, 0.125}, 0.3, translucency, 0.1
	centre := vec.V3{X: 0.3, Y: -0.2}
	quads, m := Bake(mesh.Sphere(1), []material.Material{paint}, centre)
	if len(quads.Faces) != Side*Side || math.Abs(m.Roughness-0.3)+math.Abs(m.Translucency-translucency)+math.Abs(m.Sway-0.1) > 1e-6 {
		t.Fatalf("%d faces, and the material %+v", len(quads.Faces), m)
	}
	for face, want := range map[int]vec.V3{0: {X: -1, Y: -6, Z: -1}, 3*Side + 4: {X: 1, Y: 6, Z: -1}, 4*Side + 7: {X: 7, Z: 1}} {
		if got := vec.Of(quads.Vertices[4*face].Normal); got.Sub(want.Unit()).Len() > 1e-6 {
			t.Errorf("view %d is from %v, want %v", face, got, want.Unit())
		}
	}
	for face := range quads.Faces {
		points, toEye := pointsOf(quads, m, face), vec.Of(quads.Vertices[4*face].Normal)
		if area := areaOf(points); math.Abs(area/math.Pi-1) > 0.03 || len(points) < 2900 {
			t.Fatalf("view %d has an area of %g in %d texels", face, area, len(points))
		}
		for _, p := range points {
			across := p.position.Sub(toEye.Scale(p.position.Dot(toEye)))
			if across.Len() > 0.9 {
				continue
			}
			want := across.Add(toEye.Scale(math.Sqrt(1 - across.Dot(across)))).Add(vec.V3{Y: lift})
			if want.Dot(toEye) < 0.4 || want.Len() < 0.99 { // the map cannot hold it, or lifting magnifies the sphere's facets
				continue
			}
			if p.normal.Sub(want.Unit()).Len() > 0.05 || p.albedo.Sub(vec.Of(paint.Color)).Len() > 0.04 || math.Abs(p.position.Sub(centre).Dot(toEye)) > 1e-5 {
				t.Fatalf("view %d has %+v, where the normal is %v", face, p, want)
			}
		}
	}
}

func TestCutOutsCullingAndPlacement(t *testing.T) {
	stripe := image.NewNRGBA(image.Rect(0, 0, 4, 1))
	stripe.SetNRGBA(0, 0, color.NRGBA{R: 255, A: 255})
	const above, below = 3*Side + 4, 0
	for name, c := range map[string]struct {
		change       func(m *material.Material)
		above, below float64 // shares of the plane
	}{
		"cut out":   {func(*material.Material) {}, 0.25, 0},
		"two-sided": {func(m *material.Material) { m.Cull = material.CullNone }, 0.25, 0.25},
		"clockwise": {func(m *material.Material) { m.FrontFace = material.Clockwise }, 0, 0.25},
		"magnified": {func(m *material.Material) { m.UV.Scale[0] = 0.5 }, 0.5, 0},
		"clamped":   {func(m *material.Material) { m.UV.Offset[0], m.UV.WrapU = -0.5, material.Clamp }, 0.75, 0},
		"blended":   {func(m *material.Material) { m.Alpha.Mode, m.Alpha.Opacity = material.AlphaBlend, 0.4 }, 0.1, 0},
		"opaque":    {func(m *material.Material) { m.Alpha.Mode = material.AlphaOpaque }, 1, 0},
	} {
		paint := material.New(&material.Set{Albedo: stripe})
		paint.Alpha.Mode = material.AlphaCutout
		c.change(&paint)
		quads, m := Bake(mesh.Plane(1), []material.Material{paint}, vec.V3{})
		for face, want := range map[int]float64{above: c.above, below: c.below} {
			if got := areaOf(pointsOf(quads, m, face)) / math.Abs(float64(quads.Vertices[4*face].Normal[1])); math.Abs(got-want) > 0.02 {
				t.Errorf("%s: view %d shows %.3f of the plane, want %g", name, face, got, want)
			}
		}
	}
}

func TestWhatLiesUnderARoofIsDarker(t *testing.T) {
	floors := mesh.Plane(1)
	for _, v := range mesh.Plane(1).Vertices {
		v.Position[1] = 0.1
		floors.Vertices = append(floors.Vertices, v)
	}
	roof := floors.Faces[0]
	for k := range roof.Corners {
		roof.Corners[k] += 4
	}
	floors.Faces = append(floors.Faces, roof)
	quads, m := Bake(floors, nil, vec.V3{})
	darkest, brightest := 1.0, 0.0
	for _, p := range pointsOf(quads, m, 4*Side+6) {
		darkest, brightest = min(darkest, p.albedo.X), max(brightest, p.albedo.X)
	}
	if darkest > 0.6 || brightest < 0.99 {
		t.Errorf("the albedo runs from %g to %g", darkest, brightest)
	}
}

func TestAMeshWithNoAreaGivesAValidImpostor(t *testing.T) {
	for _, m := range []*mesh.Mesh{{}, {Vertices: make([]mesh.Vertex, 1), Faces: []mesh.Face{{Sides: 3, Material: 7}}}} {
		quads, paint := Bake(m, nil, vec.V3{})
		if err := quads.Validate(); err != nil {
			t.Error(err)
		}
		if err := settings.Validate("", &paint); err != nil {
			t.Error(err)
		}
	}
}
