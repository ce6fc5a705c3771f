package bench

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/bench/workload"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// largeScenes lists the workloads of clusters and scatter, which the release cannot draw.
func largeScenes() []Workload {
	return []Workload{
		{Name: "crowd", Unreleased: true, GeometryMS: 1.5, Build: crowd(180)},
		{Name: "crowd-x10", Unreleased: true, GeometryMS: 1.5, TenfoldOf: "crowd", Build: crowd(570)},
		{Name: "scan", Unreleased: true, Build: scan},
		{Name: "trees-shaded", Unreleased: true, Files: []string{workload.PyreneesFile}, Shaded: true, FrameMS: 4, Build: millionTrees},
		{Name: "forest-shaded", Unreleased: true, Shaded: true, Build: forestOnFoot},
	}
}

// distanceToLevelSet returns how far a point is from where a smooth function is 0, by Newton's method.
func distanceToLevelSet(f func(vec.V3) float64, p vec.V3) float64 {
	const h, steps = 1e-6, 4
	q := p
	for range steps {
		here := f(q)
		gradient := vec.V3{X: f(q.Add(vec.V3{X: h})) - here, Y: f(q.Add(vec.V3{Y: h})) - here, Z: f(q.Add(vec.V3{Z: h})) - here}.Scale(1 / h)
		q = q.Sub(gradient.Scale(here / gradient.Dot(gradient)))
	}
	return q.Sub(p).Len() + math.Abs(f(q))
}

// appendGrid adds n by n squares to a mesh, as triangles.
func appendGrid(m *mesh.Mesh, n int, point func(column, row int) vec.V3) {
	first, down := uint32(len(m.Vertices)), uint32(n+1)
	for i := range (n + 1) * (n + 1) {
		column, row := i%(n+1), i/(n+1)
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: point(column, row).Float32()})
		if a := first + uint32(i); column < n && row < n {
			m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{a, a + 1, a + down + 1}, Sides: 3}, mesh.Face{Corners: [4]uint32{a, a + down + 1, a + down}, Sides: 3})
		}
	}
}

// lumpyBall returns a ball of 12 n² triangles, whose radius is a function of the direction.
func lumpyBall(n int, radius func(vec.V3) float64) *mesh.Mesh {
	m := &mesh.Mesh{Vertices: make([]mesh.Vertex, 0, 6*(n+1)*(n+1)), Faces: make([]mesh.Face, 0, 12*n*n)}
	for side := range 6 {
		appendGrid(m, n, func(column, row int) vec.V3 {
			var p [3]float64
			sign := float64(1 - 2*(side/3))
			p[side%3], p[(side+1)%3], p[(side+2)%3] = sign*float64(n), sign*float64(2*column-n), float64(2*row-n)
			return vec.Of(p).Unit().Scale(radius(vec.Of(p).Unit()))
		})
	}
	m.GenerateNormals(180)
	return m
}

func lumps(d vec.V3) float64 {
	return 1 + 0.15*math.Sin(4*d.X)*math.Sin(5*d.Y+1)*math.Cos(3*d.Z) + 0.02*math.Sin(11*d.X+7*d.Z)*math.Sin(9*d.Y)
}

// crowd builds a square of copies of a rock of 16,428 triangles, and flies in over one corner with all of it ahead.
func crowd(side int) func(string) (Flight, error) {
	const spacing = 3
	return func(string) (Flight, error) {
		rock, materials := lumpyBall(37, lumps), []material.Material{material.New(nil)}
		objects := make([]*scarp.Object, side*side)
		for i := range objects {
			objects[i] = &scarp.Object{Mesh: rock, Transform: mesh.Translate(spacing*float64(i%side), 0, -spacing*float64(i/side)), Materials: materials}
		}
		scene, err := scarp.NewScene(nil, objects...)
		return Flight{
			Scene: scene, Camera: workload.LinearPath(workload.Pose{X: -6, Y: 12, Z: 6, Bearing: 38, Dip: 18}, workload.Pose{X: 4, Y: 12, Z: -4, Bearing: 52, Dip: 18}),
			Distance: func(p vec.V3) float64 {
				local := vec.V3{X: math.Remainder(p.X, spacing), Y: p.Y, Z: math.Remainder(p.Z, spacing)}
				return distanceToLevelSet(func(q vec.V3) float64 { return q.Len() - lumps(q.Unit()) }, local)
			},
		}, err
	}
}

// scan builds one mesh of ten million triangles, with detail at every scale down to a few of them, and flies up to it.
func scan(string) (Flight, error) {
	radius := func(d vec.V3) float64 {
		r := lumps(d)
		for _, frequency := range [...]float64{29, 83, 211} {
			r += 0.25 / frequency * math.Sin(frequency*(d.X+0.3*d.Y)) * math.Sin(frequency*(0.9*d.Z-0.4*d.Y)+frequency)
		}
		return r
	}
	scene, err := scarp.NewScene(nil, &scarp.Object{Mesh: lumpyBall(913, radius), Transform: mesh.Identity(), Materials: []material.Material{material.New(nil)}})
	return Flight{
		Scene: scene, Camera: workload.LinearPath(workload.Pose{Y: 0.3, Z: 2.6, Dip: 5}, workload.Pose{X: 0.5, Y: 0.3, Z: 1.6, Bearing: -15, Dip: 10}),
		Distance: func(p vec.V3) float64 {
			return distanceToLevelSet(func(q vec.V3) float64 { return q.Len() - radius(q.Unit()) }, p)
		},
	}, err
}

// addScatter scatters a built-in model over a scene's terrain, in a range of sizes.
func addScatter(scene *scarp.Scene, name string, density float64) (*scarp.Scatter, error) {
	source, err := scarp.Builtin(name)
	if err != nil {
		return nil, err
	}
	scatter, err := scarp.NewScatter(density, source)
	if err == nil {
		scatter.Size, scene.Scatter = [2]float64{0.7, 1.3}, append(scene.Scatter, scatter)
	}
	return scatter, err
}

func runClock(scene *scarp.Scene) { scene.Time += 1.0 / 60 }

// millionTrees spreads conifers over all of the Pyrenees, in the wind, and flies low along a valley.
func millionTrees(data string) (Flight, error) {
	f, err := workload.PyreneesFlight(data, material.New(nil),
		workload.Pose{X: -13980, Y: 30, Z: 10320, Bearing: 4, Dip: 3}, workload.Pose{X: -13960, Y: 30, Z: 10260, Bearing: 22, Dip: 3})
	if err != nil {
		return f, err
	}
	ground := f.Scene.Terrain
	ground.Layers = nil // the natural ones
	width, depth := ground.Extent()
	_, err = addScatter(f.Scene, "conifer", 1e6/(width*depth))
	f.Camera, f.Step = workload.OverGround(ground, f.Camera), runClock
	f.Cut = workload.LinearPath(workload.Pose{X: -9000, Y: 6500, Z: 19000, Bearing: 10, Dip: 20}, workload.Pose{X: -8700, Y: 6450, Z: 18600, Bearing: 15, Dip: 20})
	return f, err
}

// forestOnFoot walks through trees, bushes, grass and boulders on the built-in landscape, in the wind.
func forestOnFoot(string) (Flight, error) {
	scene := scarp.Landscape()
	for _, own := range []struct {
		name    string
		density float64
	}{{"conifer", 0.012}, {"broadleaf", 0.003}, {"bush", 0.01}, {"boulder", 0.003}, {"grass", 6}} {
		scatter, err := addScatter(scene, own.name, own.density)
		if err != nil {
			return Flight{}, err
		}
		scatter.Slope = [2]float64{0, 28}
	}
	walk := func(x, z, bearing float64) workload.Path {
		return workload.OverGround(scene.Terrain, workload.LinearPath(workload.Pose{X: x, Y: 1.7, Z: z, Bearing: bearing}, workload.Pose{X: x + 2, Y: 1.7, Z: z - 2, Bearing: bearing + 40}))
	}
	return Flight{Scene: scene, Camera: walk(0, 1500, 20), Cut: walk(400, 1200, 200), Step: runClock}, nil
}
