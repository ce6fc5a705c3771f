package bake_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

func TestWhiteFurnace(t *testing.T) {
	white := grey(1)
	white.Roughness = 1
	twoSided := white
	twoSided.Cull = material.CullNone
	// In the alley light needs many bounces.
	r := bakeScene(t, underUniformSky(1, nil,
		newObject(square, twoSided, scaled(4)),
		newObject(cube, white, mesh.Scale(1, 1, 2), mesh.Translate(-0.8, 0.5, 0)),
		newObject(cube, white, mesh.Scale(-1, 1, 2), mesh.Translate(0.8, 0.5, 0)),
		newObject(mesh.Sphere(0.3), white, mesh.Translate(0, 1.3, 0)),
	), 48)
	var w worstError
	overGrid(0, 1, func(s, t float64) {
		w.add(r.onFloor(4, 0.6*s-0.3, 4*t-2), 1)
		w.add(r.onFace(1, 0, s, t), 1)
		w.add(r.onFace(2, 0, s, t), 1)
		w.add(r.onFace(3, int(1919*s), t, t), 1)
	})
	w.check(t, "the furnace", 0.03)
}

func TestFormFactors(t *testing.T) {
	wall := newObject(square, emissive(1), scaled(2), mesh.Rotate(xAxis, 90), mesh.Translate(0, 1, -1.1))
	for name, panel := range map[string]*scarp.Object{
		"parallel": ceiling(emissive(1), 2, 1), "perpendicular": wall, "small and bright": ceiling(emissive(1), 0.02, 1),
	} {
		r := bakeScene(t, underUniformSky(0, nil, newObject(square, grey(0), scaled(2)), panel), 64)
		var w worstError
		overGrid(-0.9, 0.9, func(x, z float64) {
			w.add(r.onFloor(2, x, z), formFactor(scarp.Vec3{X: x, Z: z}, cornersOf(panel)...))
		})
		w.check(t, name, 0.03)
	}
}

func TestSkyOcclusionFollowsAlpha(t *testing.T) {
	blended, cutOut, inverted := grey(0), grey(0), grey(0)
	blended.Alpha = material.Alpha{Mode: material.AlphaBlend, Opacity: 0.5}
	cutOut.Alpha = material.Alpha{Mode: material.AlphaCutout, Opacity: 0.4, Cutoff: 0.5}
	inverted.Cull = material.CullFront
	cases := []struct {
		name string
		material.Material
		cover float64
	}{{"opaque", grey(0), 1}, {"seen from behind", inverted, 1}, {"blended", blended, 0.5}, {"cut out", cutOut, 0}}
	var objects []*scarp.Object // a floor and a roof for each, too far from the others to matter
	for i, c := range cases {
		roof, aside := ceiling(c.Material, 2, 1), mesh.Translate(50*float64(i), 0, 0)
		roof.Transform = aside.Mul(roof.Transform)
		objects = append(objects, newObject(square, grey(0), scaled(2), aside), roof)
	}
	r, roof := bakeScene(t, underUniformSky(1, nil, objects...), 96), cornersOf(objects[1])
	for i, c := range cases {
		var w worstError
		overGrid(-0.9, 0.9, func(x, z float64) {
			w.add(r.onFace(2*i, 0, z/2+0.5, x/2+0.5), 1-c.cover*formFactor(scarp.Vec3{X: x, Z: z}, roof...))
		})
		w.check(t, c.name, 0.03)
	}
}

// In a closed room with uniform emission, each bounce adds a term of a geometric series.
func TestBouncesAddUp(t *testing.T) {
	metal := grey(0.8)
	metal.Metallic, metal.Roughness = 0.5, 0.8
	for _, c := range []struct {
		material.Material
		bounces int
		share   float64
	}{{grey(0.5), 0, 0.5}, {grey(0.5), 1, 0.5}, {grey(0.5), 2, 0.5}, {grey(0.8), 32, 0.8}, {metal, 32, 0.4 + 0.42*0.5*0.64}} {
		c.Emission, c.Cull = [3]float64{1, 1, 1}, material.CullFront
		r := bakeScene(t, underUniformSky(5, nil, newObject(cube, c.Material)), 16, func(o *bake.Options) { o.Bounces = c.bounces })
		var w worstError
		overGrid(0, 1, func(s, t float64) {
			w.add(r.onFace(0, int(5*s), s, t), (1-math.Pow(c.share, float64(c.bounces+1)))/(1-c.share))
		})
		w.check(t, "the series", 0.02)
	}
}

func TestSunAndLightsBounce(t *testing.T) {
	const albedo = 0.5
	wall := newObject(square, grey(albedo), scaled(2), mesh.Rotate(xAxis, 90), mesh.Translate(0, 1, -1.1))
	scene := underUniformSky(0, nil, newObject(square, grey(0), scaled(2)), wall)
	// Each gives the wall an irradiance of about 2.
	directional := scarp.NewLight(scarp.DirectionalLight, scarp.Vec3{Y: 3, Z: 4})
	point, spot := scarp.NewLight(scarp.PointLight, scarp.Vec3{Y: 1, Z: 98.9}), scarp.NewLight(scarp.SpotLight, scarp.Vec3{Y: 1, Z: 98.9})
	directional.Intensity, point.Intensity, spot.Intensity = 2.5, 2e4, 2e4
	away := spot
	away.Target.X = 100
	scene.Lights = []scarp.Light{directional, point, spot, away}

	r := bakeScene(t, scene, 48)
	var w worstError
	overGrid(-0.9, 0.9, func(x, z float64) {
		w.add(r.onFloor(2, x, z), 6*albedo/math.Pi*formFactor(scarp.Vec3{X: x, Z: z}, cornersOf(wall)...))
	})
	w.check(t, "three lights", 0.04)
	if x, y := r.atlasPosition(0, 0, 0.5, 0.5); r.bilinear(r.Gradient, x, y)[2] > -1 {
		t.Errorf("the light's gradient %v does not point at the wall", r.bilinear(r.Gradient, x, y))
	}

	scene.Lights, scene.Sky.SunIntensity, scene.Sun.Azimuth = nil, 1, 180
	sunny := bakeScene(t, scene, 16).onFloor(2, 0, 0)
	if none := bakeScene(t, scene, 16, func(o *bake.Options) { o.Bounces = 0 }).onFloor(2, 0, 0); sunny < 0.02 || none != 0 {
		t.Errorf("the sun's bounce is %g, and with no bounces %g", sunny, none)
	}
	scene.Objects = append(scene.Objects, ceiling(grey(0), 8, 2))
	scene.Sun.Elevation = 60
	if shaded := bakeScene(t, scene, 32).onFloor(2, 0, 0); shaded > 0.01*sunny {
		t.Errorf("a wall in shadow bounces %g", shaded)
	}
}

// valley returns a terrain of 8 by 64 m, whose sides rise at 45 degrees from a line along z.
func valley(albedo float64) *terrain.Terrain {
	heights := make([]float32, 9*65)
	for i := range heights {
		heights[i] = float32(math.Abs(float64(i%9 - 4)))
	}
	t := terrain.New(must(terrain.NewGrid(9, 65, heights)), 1, 1)
	t.Interpolation, t.Layers = terrain.Bilinear, []terrain.Layer{{Material: grey(albedo)}}
	return t
}

// valleySky returns the cosine-weighted fraction of the sky that is visible on a side of an endless valley, x metres from its axis.
func valleySky(x float64) float64 { return (1 + math.Cos(math.Atan2(4, math.Abs(x)))) / 2 }

func TestTerrainHidesTheSkyAndBounces(t *testing.T) {
	slow.SkipIfShort(t)
	black, white := bakeScene(t, underUniformSky(1, valley(0)), 96), bakeScene(t, underUniformSky(1, valley(1)), 48)
	var hidden, furnace worstError
	overGrid(1.5, 3.5, func(x, z float64) {
		hidden.add(black.onTerrain(x, z), valleySky(x))
		hidden.add(black.onTerrain(-x, -z), valleySky(x))
		furnace.add(white.onTerrain(x-1.5, 8*z), 1)
	})
	hidden.check(t, "the valley", 0.03)
	furnace.check(t, "the furnace", 0.03)
}

func TestObjectsShadeTerrain(t *testing.T) {
	flat := terrain.New(must(terrain.NewGrid(5, 5, make([]float32, 25))), 1, 1)
	flat.Interpolation, flat.Layers, flat.HeightOffset = terrain.Bilinear, []terrain.Layer{{Material: grey(0)}}, 3000
	roof := newObject(square, grey(0), scaled(2), mesh.Rotate(xAxis, 180), mesh.Translate(0.5, 3001, -0.3))
	r := bakeScene(t, underUniformSky(1, flat, roof), 64)
	var w worstError
	overGrid(-2, 2, func(x, z float64) {
		w.add(r.onTerrain(x, z), 1-formFactor(scarp.Vec3{X: x, Y: 3000, Z: z}, cornersOf(roof)...))
	})
	w.check(t, "under the roof", 0.03)
}

// Uniform texels on these grounds would be several times as wide as the roof.
func TestAWideGroundShowsTheShadeOfSmallThings(t *testing.T) {
	slow.SkipIfShort(t)
	const side = 400
	flat := terrain.New(must(terrain.NewGrid(5, 5, make([]float32, 25))), side/4, side/4)
	flat.Interpolation, flat.Layers = terrain.Bilinear, []terrain.Layer{{Material: grey(0)}}
	roof := newObject(square, grey(0), scaled(2), mesh.Rotate(xAxis, 180), mesh.Translate(70, 1, -30))
	land, floor := bakeScene(t, underUniformSky(1, flat, roof), 96), bakeScene(t, underUniformSky(1, nil, newObject(square, grey(0), scaled(side)), roof), 96)
	var onLand, onFloor worstError
	overGrid(-2, 2, func(x, z float64) {
		x, z = x+70, z-30
		open := 1 - formFactor(scarp.Vec3{X: x, Z: z}, cornersOf(roof)...)
		onLand.add(land.onTerrain(x, z), open)
		onFloor.add(floor.onFloor(side, x, z), open)
	})
	onLand.check(t, "a terrain", 0.03)
	onFloor.check(t, "a plane", 0.03)
}

func TestTooManyTrianglesStillShadeTheGround(t *testing.T) {
	flat := terrain.New(must(terrain.NewGrid(5, 5, make([]float32, 25))), 1, 1)
	flat.Interpolation, flat.Layers = terrain.Bilinear, []terrain.Layer{{Material: grey(0)}}
	const n = 100
	fine := &mesh.Mesh{}
	for i := range (n + 1) * (n + 1) {
		fine.Vertices = append(fine.Vertices, mesh.Vertex{Position: [3]float32{float32(i%(n+1))/n - 0.5, 0, float32(i/(n+1))/n - 0.5}, Normal: [3]float32{0, -1, 0}})
		if a := uint32(i); i%(n+1) < n && i/(n+1) < n {
			fine.Faces = append(fine.Faces, mesh.Face{Corners: [4]uint32{a, a + 1, a + n + 2, a + n + 1}, Sides: 4})
		}
	}
	var tiles []*scarp.Object // of a roof, with 1,280,000 triangles
	for i := range 64 {
		tiles = append(tiles, newObject(fine, grey(0), scaled(0.25), mesh.Translate((float64(i%8)-3.5)/4, 1, (float64(i/8)-3.5)/4)))
	}
	r := bakeScene(t, underUniformSky(1, flat, tiles...), 64)
	roof := cornersOf(newObject(square, grey(0), scaled(2), mesh.Rotate(xAxis, 180), mesh.Translate(0, 1, 0)))
	var w worstError
	overGrid(-2, 2, func(x, z float64) { w.add(r.onTerrain(x, z), 1-formFactor(scarp.Vec3{X: x, Z: z}, roof...)) })
	w.check(t, "under the roof", 0.03)
	if len(r.notes) == 0 {
		t.Error("no note says that the roof was simplified")
	}
}
