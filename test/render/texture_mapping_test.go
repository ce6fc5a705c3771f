package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

func TestLetteringAndBumpsOnAllSixFaces(t *testing.T) {
	letter := []string{"......", ".####.", ".#....", ".###..", ".#....", "......"}
	m := triplanarMaterial(&material.Set{Normal: tiltedNormalMap(0.3, 0.5), Albedo: colorImage(96, func(u, v float64) [4]float64 {
		return [4]float64{map[byte]float64{'#': 1}[letter[int(6*v)][int(6*u)]], 0, 0, 1}
	})})
	r := newRenderer(t)
	for _, face := range []struct {
		normal, up scarp.Vec3
		shift      [2]int // the projection's offset, in sixths of a tile
	}{
		{v3(1, 0, 0), v3(0, 1, 0), [2]int{0, 3}}, {v3(-1, 0, 0), v3(0, 1, 0), [2]int{0, 3}},
		{v3(0, 0, 1), v3(0, 1, 0), [2]int{3, 0}}, {v3(0, 0, -1), v3(0, 1, 0), [2]int{3, 0}},
		{v3(0, 1, 0), v3(0, 0, -1), [2]int{}}, {v3(0, -1, 0), v3(0, 0, -1), [2]int{}},
	} {
		right := face.up.Cross(face.normal) // as seen from outside the box
		scene := allFeaturesScene(objectOf(mesh.Box(2), m))
		scene.Camera = scarp.Camera{Eye: face.normal.Scale(11).Add(face.up.Scale(0.3)), FOV: 8}
		albedo, seen := must(r.Floats(scene, scarp.Albedo, 48, 48)), 0
		for i, p := range must(r.Floats(scene, scarp.Position, 48, 48)).Pixels {
			x, y := 6*(vecOf(p).Dot(right)+2), 6*(2-vecOf(p).Dot(face.up))
			if max(math.Abs(math.Mod(x, 1)-0.5), math.Abs(math.Mod(y, 1)-0.5)) > 0.25 {
				continue
			}
			seen++
			if (albedo.Pixels[i][0] > 0.5) != (letter[(int(y)+face.shift[1])%6][(int(x)+face.shift[0])%6] == '#') {
				t.Fatalf("the letter on face %v is wrong at %v", face.normal, p)
			}
		}
		want := right.Scale(0.3).Add(face.up.Scale(0.5)).Add(face.normal.Scale(math.Sqrt(0.66)))
		if normal := centerPixel(r, scene, scarp.Normal); !near(normal, want, 0.01) || seen < 300 {
			t.Errorf("on face %v the bump faces %.2f, not %.2f; %d pixels were read", face.normal, normal, want, seen)
		}
	}
}

func TestWeightsAreFiniteAndSumToOne(t *testing.T) {
	r, ball := newRenderer(t), mesh.Sphere(1)
	set := &material.Set{Height: heightImage(32, func(u, v float64) float64 { return math.Floor(math.Mod(5*u+3*v, 2)) })}
	for i := range 16 {
		m := triplanarMaterial(set)
		m.Triplanar.Offset, m.Triplanar.Exponent, m.Triplanar.HeightStrength = 0.5*float64(i&1), 1+7*float64(i>>1&1), 0.99*float64(i>>2&1)
		if i >= 8 {
			m.Mapping = material.MappingBiplanar
		}
		scene := allFeaturesScene(objectOf(ball, m))
		// The middle pixel is on the cube's diagonal.
		scene.Camera = scarp.Camera{Eye: v3(3, 3, 3).Scale(1 - 2*float64(i%3/2)), FOV: 23}
		threes, covered := 0, 0
		for j, w := range must(r.Floats(scene, scarp.Weights, 65, 65)).Pixels {
			if math.Hypot(float64(j%65-32), float64(j/65-32)) > 30 {
				continue
			}
			covered++
			if !(math.Abs(float64(w[0]+w[1]+w[2])-1) < 1e-5) || min(w[0], w[1], w[2]) < 0 {
				t.Fatalf("%s %+v: pixel %d has the weights %v", m.Mapping, m.Triplanar, j, w)
			}
			if min(w[0], w[1], w[2]) > 0 {
				threes++
			}
		}
		if isBiplanar := threes < 5; isBiplanar != (i >= 8) {
			t.Errorf("%s %+v: %d of %d pixels blend three projections", m.Mapping, m.Triplanar, threes, covered)
		}
	}
}

func TestWhiteoutAndUDNNormals(t *testing.T) {
	r, ball, n := newRenderer(t), mesh.Sphere(1), v3(0.2, 0.1, 1).Unit() // only the Z projection has weight here
	for blend, outward := range map[material.NormalBlend]float64{material.BlendWhiteout: 0.8, material.BlendUDN: 1} {
		for _, c := range []struct {
			normals image.Image
			want    scarp.Vec3
		}{{tiltedNormalMap(0, 0), n}, {tiltedNormalMap(0.6, 0), v3(n.X+0.6, n.Y, n.Z*outward).Unit()}} {
			m := triplanarMaterial(&material.Set{Normal: c.normals})
			m.Triplanar.Normals = blend
			scene := allFeaturesScene(objectOf(ball, m))
			scene.Camera = telephoto(n, n)
			if normal := centerPixel(r, scene, scarp.Normal); !near(normal, c.want, 0.004) {
				t.Errorf("%s: the normal is %.3f, not %.3f", blend, normal, c.want)
			}
		}
	}
}

// A quarter turn maps the sphere's mesh onto itself. A world-space projection must then look the same, and an
// object-space projection must turn with the sphere.
func TestProjectionsStandStillOrFollowTheObject(t *testing.T) {
	r, ball := newRenderer(t), mesh.Sphere(1)
	m := cobbles(1, 0.1)
	m.Mapping, m.Displace, m.Variation = material.MappingTriplanar, false, 0
	normals := func(transform mesh.Transform, eye, target scarp.Vec3) [][3]float32 {
		scene := allFeaturesScene(&scarp.Object{Mesh: ball, Transform: transform, Materials: []material.Material{m}})
		scene.Camera = scarp.Camera{Eye: eye, Target: target, FOV: 20}
		return must(r.Floats(scene, scarp.Normal, 32, 32)).Pixels
	}
	alike := func(a, b [][3]float32, turn func(scarp.Vec3) scarp.Vec3) float64 {
		differences := make([]float64, len(a))
		for i := range a {
			differences[i] = turn(vecOf(a[i])).Sub(vecOf(b[i])).Len()
		}
		return fractionWithin(differences, 0.02)
	}
	same, quarter := func(v scarp.Vec3) scarp.Vec3 { return v }, func(v scarp.Vec3) scarp.Vec3 { return v3(v.Z, v.Y, -v.X) }
	eye, spin, away := v3(1, 1.5, 2.5), mesh.Rotate([3]float64{0, 1, 0}, 90), v3(0.3, 5.1, 7.7)
	still := normals(mesh.Identity(), eye, v3(0, 0, 0))
	if share := alike(still, normals(spin, eye, v3(0, 0, 0)), same); share < 0.99 {
		t.Errorf("in world space, only %.2f of the picture stays as the sphere spins", share)
	}
	carried := mesh.Translate(away.X, away.Y, away.Z).Mul(spin).Mul(mesh.Scale(3, 3, 3))
	for space, follows := range map[material.Space]bool{material.SpaceWorld: false, material.SpaceObject: true} {
		m.Triplanar.Space, m.Relief = space, 0.3
		if share := alike(still, normals(carried, quarter(eye).Scale(3).Add(away), away), quarter); (share > 0.99) != follows {
			t.Errorf("in %s space, %.2f of the picture follows the sphere", space, share)
		}
	}
}

// The albedo map equals the height map, so each pixel's colour gives the height that it should have been drawn at.
func TestHexTilingHidesRepeatsAndKeepsColourOnItsHeights(t *testing.T) {
	height := func(u, v float64) float64 { return 0.5 + 0.25*math.Sin(4*math.Pi*u) + 0.2*math.Sin(2*math.Pi*(u+2*v)) }
	set := &material.Set{Height: heightImage(128, height), Albedo: heightImage(128, func(u, v float64) float64 { return 1.055*math.Pow(height(u, v), 1/2.4) - 0.055 })}
	r, floor := newRenderer(t), mesh.Plane(400)
	const halfPixel = 0.04 // as a fraction of the relief, measured vertically on a slope of 45 degrees
	for _, c := range []struct {
		mapping  material.Mapping
		displace bool
		mode     material.ParallaxMode
	}{
		{material.MappingTriplanar, true, material.ParallaxOff}, {material.MappingUV, true, material.ParallaxOff},
		{material.MappingTriplanar, false, material.ParallaxExact}, {material.MappingUV, false, material.ParallaxExact},
	} {
		m := parallaxOnly(set.Height, c.mode)
		m.Textures, m.Mapping, m.Displace, m.Hex.Enabled, m.UV.Scale, m.Relief = set, c.mapping, c.displace, true, [2]float64{400, 400}, 0.3
		scene := allFeaturesScene(objectOf(floor, m))
		scene.Camera, scene.Tessellation.ErrorPx = scarp.Camera{Eye: v3(1, 2, 2), FOV: 30}, 0.5
		albedo := must(r.Floats(scene, scarp.Albedo, 96, 96))
		var apart, fromPlain []float64
		for i, p := range must(r.Floats(scene, scarp.Position, 96, 96)).Pixels {
			h := float64(p[1])/m.Relief + 0.5
			apart, fromPlain = append(apart, math.Abs(h-float64(albedo.Pixels[i][0]))), append(fromPlain, math.Abs(h-height(float64(p[0]), float64(p[2]))))
		}
		t.Logf("%+v: 99%% of heights within %.3f of the colour", c, percentile(apart, 0.99))
		if !(percentile(apart, 0.99) < halfPixel) || percentile(fromPlain, 0.5) < 0.1 {
			t.Errorf("%+v: half of the heights are within %.3f of the plain tiling", c, percentile(fromPlain, 0.5))
		}

		// The pattern must stay fixed to the ground when the eye crosses a multiple of its period.
		var colours []scarp.Vec3
		for _, eye := range []scarp.Vec3{v3(63.9, 60, 0.1), v3(64.1, 60, -0.1)} {
			scene.Camera = scarp.Camera{Eye: eye, Target: v3(64.3, 0, 0.4), FOV: 0.2}
			colours = append(colours, centerPixel(r, scene, scarp.Albedo))
		}
		if !near(colours[0], colours[1], 0.02) {
			t.Errorf("%+v: one point is %.3f from one eye and %.3f from the next", c, colours[0], colours[1])
		}
	}
}

func TestTopMapsAndWeights(t *testing.T) {
	m := material.New(&material.Set{Albedo: solid(255, 0, 0)})
	m.Top, m.Mapping, m.Variation = &material.Set{Albedo: solid(0, 188, 0)}, material.MappingTriplanar, 0
	scene, r := objectScene(objectOf(mesh.Sphere(1), m)), newRenderer(t)
	const green = 0.5029 // sRGB 188
	for _, from := range []scarp.Vec3{v3(0.01, 1, 0), v3(0.01, -1, 0), v3(1, 0, 0), v3(0, 0, -1), v3(1, 2, 1.5)} {
		scene.Camera = scarp.Camera{Eye: from.Unit().Scale(4), Target: v3(0, 0, 0), FOV: 5}
		n := from.Unit()
		weight := func(x float64) float64 { return math.Pow(max(math.Abs(x)-0.25, 0), 2) }
		want := v3(weight(n.X), weight(n.Y), weight(n.Z))
		want = want.Scale(1 / (want.X + want.Y + want.Z))
		top := want.Y * max(math.Copysign(1, n.Y), 0)
		weights, albedo, normal := centerPixel(r, scene, scarp.Weights), centerPixel(r, scene, scarp.Albedo), centerPixel(r, scene, scarp.Normal)
		if !near(weights, want, 0.01) || !near(albedo, v3(1-top, green*top, 0), 0.01) || !near(normal, n, 0.005) {
			t.Errorf("from %v: weights %.3f, albedo %.3f, normal %.3f", from, weights, albedo, normal)
		}
	}
}

func TestUVOffsetMovesColourAndHeightTogether(t *testing.T) {
	dot := heightImage(64, func(u, v float64) float64 { return min(max(3-20*math.Hypot(u-0.25, v-0.25), 0), 1) })
	m := material.New(&material.Set{Albedo: dot, Height: dot})
	m.Relief, m.Midlevel = 0.1, 0
	r := newRenderer(t)
	for _, shift := range []float64{0, -0.4} {
		m.UV.Offset = [2]float64{shift, 0}
		scene := objectScene(objectOf(mesh.Plane(1), m))
		for x, want := range map[float64]float64{-0.25 - shift: 1, 0.15 + shift: 0} {
			scene.Camera = lookingDown(x, -0.25)
			if y, albedo := centerPixel(r, scene, scarp.Position).Y, centerPixel(r, scene, scarp.Albedo).X; math.Abs(y-0.1*want) > 0.003 || math.Abs(albedo-want) > 0.01 {
				t.Errorf("offset %g, x = %g: height %.3f and albedo %.2f", shift, x, y, albedo)
			}
		}
	}
}

// Stripes that run away from the eye stay sharp at a grazing angle, and stripes across it average to their mean in linear light.
func TestMipsAndAnisotropy(t *testing.T) {
	r := newRenderer(t)
	spread := func(stripe func(u, v float64) float64) (low, high float64) {
		m := material.New(&material.Set{Albedo: heightImage(256, func(u, v float64) float64 { return math.Floor(2 * math.Mod(stripe(u, v), 1)) })})
		m.TileSize, m.Variation = 1, 0
		scene := sceneOf(flatTerrain(5, 100), terrain.Layer{Material: m})
		scene.Camera = cameraAbove(scene.Terrain, 0, 0, 1, 0, 8)
		picture := must(r.Floats(scene, scarp.Albedo, 257, 257))
		low = 1
		for x := 108; x < 148; x++ {
			low, high = min(low, float64(picture.At(x, 128)[0])), max(high, float64(picture.At(x, 128)[0]))
		}
		return low, high
	}
	if low, high := spread(func(u, _ float64) float64 { return 4 * u }); high-low < 0.9 {
		t.Errorf("stripes along the view span only %.2f to %.2f", low, high)
	}
	if low, high := spread(func(_, v float64) float64 { return 64 * v }); low < 0.48 || high > 0.52 {
		t.Errorf("fine stripes across the view span %.2f to %.2f", low, high)
	}
}

// The shading normal must match the slope of the relief, however the model or its UVs are mirrored.
func TestBumpsStayBumpsWhenMirrored(t *testing.T) {
	m := waves()
	m.Displace, m.Parallax.Steps = false, 32
	m.Textures.Normal = colorImage(256, func(u, v float64) [4]float64 {
		_, n := wavesAt(u, v)
		return [4]float64{(128 + 127*n.X) / 255, (128 - 127*n.Z) / 255, (128 + 127*n.Y) / 255, 1}
	})
	r := newRenderer(t)
	for _, flip := range [][2]float64{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} { // the signs of the model's X and of its U
		for _, mirroredByPlacement := range []bool{false, true} {
			plane, m := mesh.Plane(1), m
			if mirroredByPlacement {
				m.UV.Scale[0] = flip[1]
			}
			for i := range plane.Vertices {
				if v := &plane.Vertices[i]; flip[1] < 0 && !mirroredByPlacement {
					v.UV[0], v.Tangent = 1-v.UV[0], [4]float32{-1, 0, 0, -1}
				}
			}
			scene := objectScene(&scarp.Object{Mesh: plane, Transform: mesh.Scale(flip[0], 1, 1), Materials: []material.Material{m}})
			scene.Camera = telephoto(v3(0.1, 0, 0.15), v3(1, 1.5, 0.5))
			p, sign := centerPixel(r, scene, scarp.Position), flip[0]*flip[1]
			height, want := wavesAt(sign*p.X+0.5, p.Z+0.5)
			want.X *= sign
			if !(math.Abs(p.Y-height) < 1e-3) || !near(centerPixel(r, scene, scarp.Normal), want, 0.03) {
				t.Errorf("%v: the hit %.3f should be at %.3f, and its normal %.2f be %.2f", flip, p, height, centerPixel(r, scene, scarp.Normal), want)
			}
		}
	}
}
