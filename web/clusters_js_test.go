package web

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/mesh"
)

func TestHalfABillionTrianglesDraw(t *testing.T) {
	renderer, err := scarp.NewRenderer(gputest.Device(t))
	must(t, err)
	defer renderer.Release()

	const n, across, spacing = 90, 180, 3 // a unit ball has 2 n² triangles
	ball := &mesh.Mesh{}
	for i := range (n + 1) * (n + 1) {
		turn, fall := 2*math.Pi*float64(i%(n+1))/n, math.Pi*float64(i/(n+1))/n
		p := scarp.Vec3{X: math.Sin(fall) * math.Cos(turn), Y: math.Cos(fall), Z: math.Sin(fall) * math.Sin(turn)}.Float32()
		ball.Vertices = append(ball.Vertices, mesh.Vertex{Position: p, Normal: p})
		if a := uint32(i); i%(n+1) < n && i/(n+1) < n {
			ball.Faces = append(ball.Faces, mesh.Face{Corners: [4]uint32{a, a + 1, a + n + 2, a + n + 1}, Sides: 4})
		}
	}
	objects := make([]*scarp.Object, across*across)
	for i := range objects {
		objects[i] = &scarp.Object{Mesh: ball, Transform: mesh.Translate(spacing*float64(i%across), 0, -spacing*float64(i/across))}
	}
	scene, err := scarp.NewScene(nil, objects...)
	must(t, err)
	scene.Camera = scarp.Camera{Eye: scarp.Vec3{X: -2, Y: 4, Z: 2}, Target: scarp.Vec3{X: 10, Z: -10}, FOV: 50}

	const size = 4 * side
	positions, err := renderer.Floats(scene, scarp.Position, size, size)
	must(t, err)
	seen, within, farthest := 0, 0, 0.0
	for _, own := range positions.Pixels {
		if p := (scarp.Vec3{X: float64(own[0]), Y: float64(own[1]), Z: float64(own[2])}); !math.IsNaN(p.X) {
			distance := p.Sub(scene.Camera.Eye).Len()
			seen, farthest = seen+1, max(farthest, distance)
			radius := scarp.Vec3{X: math.Remainder(p.X, spacing), Y: p.Y, Z: math.Remainder(p.Z, spacing)}.Len()
			if math.Abs(radius-1) < distance*2*math.Tan(25*math.Pi/180)/size {
				within++
			}
		}
	}
	if seen < size*size/3 || 100*within < 99*seen || farthest < 100 {
		t.Errorf("%d pixels see a ball, up to %.0f m away, and %d of them within a pixel", seen, farthest, within)
	}
}

func TestScatteredPlantsDraw(t *testing.T) {
	renderer, err := scarp.NewRenderer(gputest.Device(t))
	must(t, err)
	defer renderer.Release()
	bush, err := scarp.Builtin("bush")
	must(t, err)
	thicket, err := scarp.NewScatter(0.5, bush)
	must(t, err)

	scene := newScene(t)
	scene.Scatter = []*scarp.Scatter{thicket}
	positions, err := renderer.Floats(scene, scarp.Position, side, side)
	must(t, err)
	raised := 0
	for _, p := range positions.Pixels {
		if float64(p[1]) > scene.Terrain.HeightAt(float64(p[0]), float64(p[2]))+0.6 {
			raised++
		}
	}
	if raised < side*side/10 {
		t.Errorf("%d pixels are above the ground", raised)
	}
}
