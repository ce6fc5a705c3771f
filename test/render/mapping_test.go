package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// paintedImage samples a function of u and v, which run from 0 to 1, that gives channels from 0 to 1.
func paintedImage(size int, paint func(u, v float64) [4]float64) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		c := paint((float64(i%size)+0.5)/float64(size), (float64(i/size)+0.5)/float64(size))
		img.SetNRGBA(i%size, i/size, color.NRGBA{uint8(255*c[0] + 0.5), uint8(255*c[1] + 0.5), uint8(255*c[2] + 0.5), uint8(255*c[3] + 0.5)})
	}
	return img
}

// tiltedMap is a normal map that leans to the right of the image and toward its top.
func tiltedMap(right, up float64) image.Image {
	return solid(uint8(128.5+127*right), uint8(128.5+127*up), 255)
}

// projectedOnly is a triplanar material with one repeat to the metre, and no relief.
func projectedOnly(set *material.Set) material.Material {
	m := material.New(set)
	m.Mapping, m.TileSize, m.Relief, m.Variation = material.MappingTriplanar, 1, 0, 0
	return m
}

// everyFeature needs all the rarer parts of the shaders, so that the tests of those share one build.
func everyFeature() material.Material {
	m := marched(obstacleMap(16), material.ParallaxExact)
	m.Hex.Enabled, m.NormalScale = true, 2
	return m
}

func showingAll(object *scarp.Object) *scarp.Scene {
	scene := showing(object)
	keepShaders(scene, everyFeature())
	return scene
}

// lookingAt is a long lens on a point, from some direction.
func lookingAt(point, from scarp.Vec3) scarp.Camera {
	return scarp.Camera{Eye: point.Add(from.Unit().Scale(3)), Target: point, FOV: 3}
}

func TestLetteringAndBumpsOnAllSixFaces(t *testing.T) {
	letter := []string{"......", ".####.", ".#....", ".###..", ".#....", "......"}
	m := projectedOnly(&material.Set{Normal: tiltedMap(0.3, 0.5), Albedo: paintedImage(96, func(u, v float64) [4]float64 {
		return [4]float64{map[byte]float64{'#': 1}[letter[int(6*v)][int(6*u)]], 0, 0, 1}
	})})
	r := newRenderer(t)
	for _, face := range []struct {
		normal, up scarp.Vec3
		shift      [2]int // of the projection, in sixths
	}{
		{v3(1, 0, 0), v3(0, 1, 0), [2]int{0, 3}}, {v3(-1, 0, 0), v3(0, 1, 0), [2]int{0, 3}},
		{v3(0, 0, 1), v3(0, 1, 0), [2]int{3, 0}}, {v3(0, 0, -1), v3(0, 1, 0), [2]int{3, 0}},
		{v3(0, 1, 0), v3(0, 0, -1), [2]int{}}, {v3(0, -1, 0), v3(0, 0, -1), [2]int{}},
	} {
		right := face.up.Cross(face.normal) // as someone who faces it has it
		scene := showingAll(objectOf(mesh.Box(2), m))
		scene.Camera = scarp.Camera{Eye: face.normal.Scale(11).Add(face.up.Scale(0.3)), FOV: 8}
		albedo, seen := must(r.Floats(scene, scarp.Albedo, 48, 48)), 0
		for i, p := range must(r.Floats(scene, scarp.Position, 48, 48)).Pixels {
			x, y := 6*(vecOf(p).Dot(right)+2), 6*(2-vecOf(p).Dot(face.up))
			if max(math.Abs(math.Mod(x, 1)-0.5), math.Abs(math.Mod(y, 1)-0.5)) > 0.25 {
				continue
			}
			if seen++; (albedo.Pixels[i][0] > 0.5) != (letter[(int(y)+face.shift[1])%6][(int(x)+face.shift[0])%6] == '#') {
				t.Fatalf("the letter on face %v is wrong at %v", face.normal, p)
			}
		}
		want := right.Scale(0.3).Add(face.up.Scale(0.5)).Add(face.normal.Scale(math.Sqrt(0.66)))
		if normal := middle(r, scene, scarp.Normal); !near(normal, want, 0.01) || seen < 300 {
			t.Errorf("on face %v the bump faces %.2f, not %.2f; %d pixels were read", face.normal, normal, want, seen)
		}
	}
}

func TestWeightsAreFiniteAndSumToOne(t *testing.T) {
	r, ball := newRenderer(t), mesh.Sphere(1)
	set := &material.Set{Height: heightImage(32, func(u, v float64) float64 { return math.Floor(math.Mod(5*u+3*v, 2)) })}
	for i := range 16 {
		m := projectedOnly(set)
		m.Triplanar.Offset, m.Triplanar.Exponent, m.Triplanar.HeightStrength = 0.5*float64(i&1), 1+7*float64(i>>1&1), 0.99*float64(i>>2&1)
		if i >= 8 {
			m.Mapping = material.MappingBiplanar
		}
		scene := showingAll(objectOf(ball, m))
		// The middle pixel is on the cube's diagonal.
		scene.Camera = scarp.Camera{Eye: v3(3, 3, 3).Scale(1 - 2*float64(i%3/2)), FOV: 23}
		threes, covered := 0, 0
		for j, w := range must(r.Floats(scene, scarp.Weights, 65, 65)).Pixels {
			if math.Hypot(float64(j%65-32), float64(j/65-32)) > 30 {
				continue
			}
			if covered++; !(math.Abs(float64(w[0]+w[1]+w[2])-1) < 1e-5) || min(w[0], w[1], w[2]) < 0 {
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
	r, ball, n := newRenderer(t), mesh.Sphere(1), v3(0.2, 0.1, 1).Unit() // Z alone has weight here
	for blend, outward := range map[material.NormalBlend]float64{material.BlendWhiteout: 0.8, material.BlendUDN: 1} {
		for _, c := range []struct {
			normals image.Image
			want    scarp.Vec3
		}{{tiltedMap(0, 0), n}, {tiltedMap(0.6, 0), v3(n.X+0.6, n.Y, n.Z*outward).Unit()}} {
			m := projectedOnly(&material.Set{Normal: c.normals})
			m.Triplanar.Normals = blend
			scene := showingAll(objectOf(ball, m))
			scene.Camera = lookingAt(n, n)
			if normal := middle(r, scene, scarp.Normal); !near(normal, c.want, 0.004) {
				t.Errorf("%s: the normal is %.3f, not %.3f", blend, normal, c.want)
			}
		}
	}
}

// A sphere turns onto itself in quarters. World projections must not notice, and those in object space must turn with it.
func TestProjectionsStandStillOrFollowTheObject(t *testing.T) {
	r, ball := newRenderer(t), mesh.Sphere(1)
	m := cobbles(1, 0.1)
	m.Mapping, m.Displace, m.Variation = material.MappingTriplanar, false, 0
	normals := func(transform mesh.Transform, eye, target scarp.Vec3) [][3]float32 {
		scene := showingAll(&scarp.Object{Mesh: ball, Transform: transform, Materials: []material.Material{m}})
		scene.Camera = scarp.Camera{Eye: eye, Target: target, FOV: 20}
		return must(r.Floats(scene, scarp.Normal, 32, 32)).Pixels
	}
	alike := func(a, b [][3]float32, turn func(scarp.Vec3) scarp.Vec3) float64 {
		differences := make([]float64, len(a))
		for i := range a {
			differences[i] = turn(vecOf(a[i])).Sub(vecOf(b[i])).Len()
		}
		return shareWithin(differences, 0.02)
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

// The albedo is a picture of the heights, so each pixel's colour says where its geometry and parallax should have put it.
func TestHexTilingHidesRepeatsAndKeepsColourOnItsHeights(t *testing.T) {
	height := func(u, v float64) float64 { return 0.5 + 0.25*math.Sin(4*math.Pi*u) + 0.2*math.Sin(2*math.Pi*(u+2*v)) }
	set := &material.Set{Height: heightImage(128, height), Albedo: heightImage(128, func(u, v float64) float64 { return 1.055*math.Pow(height(u, v), 1/2.4) - 0.055 })}
	r, floor := newRenderer(t), mesh.Plane(400)
	const halfPixel = 0.04 // as a share of the relief, measured upright on slopes of 45 degrees
	for _, c := range []struct {
		mapping  material.Mapping
		displace bool
		mode     material.ParallaxMode
	}{
		{material.MappingTriplanar, true, material.ParallaxOff}, {material.MappingUV, true, material.ParallaxOff},
		{material.MappingTriplanar, false, material.ParallaxExact}, {material.MappingUV, false, material.ParallaxExact},
	} {
		m := marched(set.Height, c.mode)
		m.Textures, m.Mapping, m.Displace, m.Hex.Enabled, m.UV.Scale, m.Relief = set, c.mapping, c.displace, true, [2]float64{400, 400}, 0.3
		scene := showingAll(objectOf(floor, m))
		scene.Camera, scene.Tessellation.ErrorPx = scarp.Camera{Eye: v3(1, 2, 2), FOV: 30}, 0.5
		albedo := must(r.Floats(scene, scarp.Albedo, 96, 96))
		var apart, fromPlain []float64
		for i, p := range must(r.Floats(scene, scarp.Position, 96, 96)).Pixels {
			h := float64(p[1])/m.Relief + 0.5
			apart, fromPlain = append(apart, math.Abs(h-float64(albedo.Pixels[i][0]))), append(fromPlain, math.Abs(h-height(float64(p[0]), float64(p[2]))))
		}
		if t.Logf("%+v: 99%% of heights within %.3f of the colour", c, percentile(apart, 0.99)); !(percentile(apart, 0.99) < halfPixel) || percentile(fromPlain, 0.5) < 0.1 {
			t.Errorf("%+v: half of the heights are within %.3f of the plain tiling", c, percentile(fromPlain, 0.5))
		}

		// The pattern is fixed to the ground, also as the eye passes a multiple of its period.
		var colours []scarp.Vec3
		for _, eye := range []scarp.Vec3{v3(63.9, 60, 0.1), v3(64.1, 60, -0.1)} {
			scene.Camera = scarp.Camera{Eye: eye, Target: v3(64.3, 0, 0.4), FOV: 0.2}
			colours = append(colours, middle(r, scene, scarp.Albedo))
		}
		if !near(colours[0], colours[1], 0.02) {
			t.Errorf("%+v: one point is %.3f from one eye and %.3f from the next", c, colours[0], colours[1])
		}
	}
}

// The oracle is a search of the true surface around each point, so it can only overstate the error.
func TestBiplanarAndObjectSpaceHoldErrorPx(t *testing.T) {
	const radius = 3
	r, ball := newRenderer(t), mesh.Sphere(1)
	m := withoutParallax(cobbles(1, 0.3)).Material
	m.Triplanar.Space = material.SpaceObject
	for _, m.Mapping = range []material.Mapping{material.MappingTriplanar, material.MappingBiplanar} {
		scene := showingAll(&scarp.Object{Mesh: ball, Transform: mesh.Scale(radius, radius, radius), Materials: []material.Material{m}})
		scene.Camera = scarp.Camera{Eye: v3(4, 4.5, 5), FOV: 33}
		blend := trueSurface{material: m, heights: greenOf(m.Textures.Height)}
		pointToward := func(direction scarp.Vec3) scarp.Vec3 {
			n := direction.Unit()
			if m.Mapping == material.MappingBiplanar {
				blend.material.Triplanar.Offset = max(0.25, min(math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z), 0.57))
			}
			return n.Scale(radius + blend.relief(n, n))
		}
		var errors []float64
		for i, seen := range must(r.Floats(scene, scarp.Position, 96, 96)).Pixels {
			if i%3 != 0 {
				continue
			}
			p, nearest := vecOf(seen), math.Inf(1)
			pixel, east := p.Sub(scene.Camera.Eye).Len()*pixelAngle(scene.Camera, 96), p.Cross(v3(0, 1, 0)).Unit()
			for k := range 81 {
				aside := east.Scale(float64(k%9 - 4)).Add(east.Cross(p.Unit()).Scale(float64(k/9 - 4)))
				nearest = min(nearest, pointToward(p.Add(aside.Scale(pixel/4))).Sub(p).Len()/pixel)
			}
			errors = append(errors, nearest)
		}
		if t.Logf("%s: 99%% within %.2f px", m.Mapping, percentile(errors, 0.99)); shareWithin(errors, 1) < 0.99 || shareWithin(errors, 2) < 0.999 {
			t.Errorf("%s misses", m.Mapping)
		}
	}
}
