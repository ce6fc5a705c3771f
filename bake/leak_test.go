package bake_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// aroundBox visits points that lie some distance outside the walls of a square about the origin, turned by 20 degrees.
func aroundBox(half, outside float64, visit func(x, z float64)) {
	for i := range 200 {
		p := mesh.Rotate(yAxis, 20+90*float64(i/50)).Apply([3]float64{half + outside, 0, (half - 0.01) * (float64(i%50)/24.5 - 1)})
		visit(p[0], p[2])
	}
}

func TestNoLightLeaksUnderWalls(t *testing.T) {
	for _, cull := range []material.Cull{material.CullFront, material.CullNone} {
		walls := grey(0.8)
		walls.Cull = cull
		scene := underUniformSky(1, nil, newObject(square, grey(0.8), scaled(6)), newObject(cube, walls, scaled(3), mesh.Rotate(yAxis, 20), mesh.Translate(0, 1, 0)))
		scene.Sky.SunIntensity = 1
		r, brightest := bakeScene(t, scene, 64), 0.0
		aroundBox(1.5, -0.001, func(x, z float64) { brightest = max(brightest, r.onFloor(6, x, z)) })
		if outside := r.onFloor(6, 2.9, 2.9); brightest > 1e-3 || outside < 0.5 {
			t.Errorf("cull %s: a closed room has light of %g at its walls' feet, and there is %g outside", cull, brightest, outside)
		}
	}
}

func TestNoDarknessLeaksFromUnderThings(t *testing.T) {
	for _, cull := range []material.Cull{material.CullBack, material.CullNone} {
		crate := grey(1)
		crate.Cull = cull
		r := bakeScene(t, underUniformSky(1, nil, newObject(square, grey(1), scaled(3)), newObject(cube, crate, mesh.Rotate(yAxis, 20), mesh.Translate(0, 0.5, 0))), 40)
		var w worstError
		aroundBox(0.5, 0.001, func(x, z float64) { w.add(r.onFloor(3, x, z), 1) })
		w.check(t, "the furnace at the foot of a crate", 0.03)
	}
}

// A sphere under an emissive panel shows any seam, as a step between neighbouring faces.
func TestSeamsDoNotShow(t *testing.T) {
	unwrapped := mesh.Sphere(0.5)
	unwrapped.HasUV2 = true
	for i := range unwrapped.Vertices {
		v := &unwrapped.Vertices[i]
		v.UV2 = [2]float32{2 * v.UV[0], v.UV[1]}
	}
	for _, ball := range []*mesh.Mesh{mesh.Sphere(0.5), unwrapped} {
		r := bakeScene(t, underUniformSky(0.2, nil, newObject(ball, grey(0.5)), ceiling(emissive(3), 1, 1)), 48)
		var w worstError
		for face := range 64 * 29 { // quads, in rows of 64
			east := face - face%64 + (face+1)%64
			w.add(r.onFace(0, face, 0.5, 1), r.onFace(0, east, 0.5, 0))
			w.add(r.onFace(0, face, 1, 0.5), r.onFace(0, face+64, 0, 0.5))
		}
		w.check(t, "across edges", 0.03)
		if top, bottom := r.onFace(0, 0, 0, 0), r.onFace(0, 64*29, 1, 1); top < 5*bottom || math.Abs(bottom-0.2) > 0.01 {
			t.Errorf("the top has %g and the bottom %g", top, bottom)
		}
	}
}

func TestOverlappingSecondUVsAreReplaced(t *testing.T) {
	folded := mesh.Sphere(0.5)
	folded.HasUV2 = true
	for i := range folded.Vertices {
		v := &folded.Vertices[i]
		v.UV2 = [2]float32{v.Position[0], v.Position[2]}
	}
	r := bakeScene(t, underUniformSky(0.2, nil, newObject(folded, grey(0.5)), ceiling(emissive(3), 1, 1)), 16)
	if !slices.ContainsFunc(r.notes, func(n string) bool { return strings.Contains(n, "second UV set overlaps") }) {
		t.Errorf("the notes %q do not mention it", r.notes)
	}
	if top, bottom := r.onFace(0, 0, 0, 0), r.onFace(0, 64*29, 1, 1); top < 5*bottom {
		t.Errorf("the top has %g and the bottom %g", top, bottom)
	}
}

func TestDisplacedReliefHidesTheSky(t *testing.T) {
	// A trench as deep as it is wide, along z.
	heights := image.NewGray(image.Rect(0, 0, 64, 64))
	for i := range heights.Pix {
		if x := i % 64; x < 24 || x >= 40 {
			heights.Pix[i] = 255
		}
	}
	m := grey(0)
	m.Textures, m.Relief, m.Midlevel = &material.Set{Height: heights}, 0.25, 0
	r := bakeScene(t, underUniformSky(1, nil, newObject(square, m)), 48)
	opening := []scarp.Vec3{{X: -0.133, Y: 0.25, Z: -0.5}, {X: 0.133, Y: 0.25, Z: -0.5}, {X: 0.133, Y: 0.25, Z: 0.5}, {X: -0.133, Y: 0.25, Z: 0.5}}
	var w worstError
	ends := 2 * formFactor(scarp.Vec3{}, opening[2], opening[3], scarp.Vec3{X: -0.117, Z: 0.5}, scarp.Vec3{X: 0.117, Z: 0.5})
	w.add(r.onFloor(1, 0, 0), formFactor(scarp.Vec3{}, opening...)+ends)
	w.add(r.onFloor(1, 0.35, 0), 1)
	w.check(t, "in and beside the trench", 0.05)
}
