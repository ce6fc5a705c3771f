package bake_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/mesh"
)

var toUTM = mesh.Translate(500000.623, 100, -5000000.623)

func TestSurveyCoordinatesBakeAsAtTheOrigin(t *testing.T) {
	far := smallScene()
	for _, object := range far.Objects {
		object.Transform = toUTM.Mul(object.Transform)
	}
	want, got := bakeScene(t, smallScene(), 16), bakeScene(t, far, 16)
	for _, x := range []float64{0.6, 0.9, 1.3} { // away from the box's foot
		if a, b := got.onFloor(3, x, 0), want.onFloor(3, x, 0); !(math.Abs(a-b) < 0.02*b) {
			t.Errorf("%g m along the floor the light is %g, and at the origin %g", x, a, b)
		}
	}
}

func TestSitesTooFarApartAreWarnedOf(t *testing.T) {
	scene := smallScene()
	scene.Objects[1].Transform = toUTM
	_, notes, err := bake.Bake(t.Context(), gputest.Device(t), scene, bake.Options{Resolution: 16, Samples: 1})
	if err != nil || !strings.Contains(strings.Join(notes, "\n"), "2500 km") {
		t.Errorf("notes %q, error %v", notes, err)
	}
}
