// Package workload has the benchmark's scenes and camera paths.
//
// scripts/player.sh compiles it against older commits, so it may use only what release 0.1.0 has too.
package workload

import (
	"context"
	"math"
	"os"
	"path/filepath"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/elevation"
	"github.com/scarp3d/scarp/tess"
)

// Flight is a scene and a path through it. Unless it is shaded, the scene is a bicubic terrain of one layer,
// or shifted copies of one mesh of PN triangles with smooth normals and a triplanar material in object space.
type Flight struct {
	Scene  *scarp.Scene
	Camera Path
	Cut    Path // where a shaded flight jumps to: another place, and another direction
	Orbits bool // a turn goes around the camera's target, and otherwise around its eye
	// Step, if not nil, changes the scene before each frame.
	Step func(*scarp.Scene)
	// Distance, if not nil, gives that of a point from the true surface, which may then be of any objects.
	Distance func(vec.V3) float64
}

// Path gives the camera for t from 0 to 1, which is two seconds. It continues a little way past both ends.
type Path func(t float64) scarp.Camera

// Workload is a named flight, and how it is measured.
type Workload struct {
	Name                string
	Files               []string // that it needs, in the data folder
	Shaded              bool     // whole frames at default quality; other workloads draw only positions
	Compared            bool     // the baselines run it too
	TenfoldOf           string   // the name of the workload with the same view and a tenth of the content
	StreamOf            string   // the name of the workload with the same view of a terrain that is not streamed
	MemoryMB            float64  // the target for its GPU memory, if it has one of its own
	GeometryMS, FrameMS float64  // and for its median times
	Unreleased          bool     // the release cannot draw it
	Build               func(data string) (Flight, error)
}

// PyreneesFile is the elevation model that [PyreneesFlight] reads from the data folder.
const PyreneesFile = "heightmaps/pyrenees.png"

const (
	pugetFile   = "heightmaps/ps_height_1k.png"
	rocksFolder = "materials/gray_rocks"
	spotFile    = "meshes/spot/spot_triangulated.obj"
)

// All lists the benchmark's workloads that the release can draw too.
func All() []Workload {
	return []Workload{
		{Name: "pyrenees-air", Files: []string{PyreneesFile}, Compared: true, Build: pyreneesFromTheAir},
		{Name: "pyrenees-valley", Files: []string{PyreneesFile}, Compared: true, Build: pyreneesValley},
		{Name: "pyrenees-eye", Files: []string{PyreneesFile, rocksFolder}, Compared: true, Build: pyreneesOnFoot},
		{Name: "puget", Files: []string{pugetFile}, Compared: true, Build: pugetSound},
		{Name: "spots", Files: []string{spotFile, rocksFolder}, Compared: true, Build: spots(100)},
		{Name: "spots-x10", Files: []string{spotFile, rocksFolder}, TenfoldOf: "spots", Build: spots(1000)},
		{Name: "boulders", Build: boulders(100)},
		{Name: "boulders-x10", TenfoldOf: "boulders", Build: boulders(1000)},
		{Name: "mountains", Build: mountains(1)},
		{Name: "mountains-x10", TenfoldOf: "mountains", Build: mountains(10)},
		{Name: "landscape-shaded", Shaded: true, MemoryMB: 300, Build: landscape},
		{Name: "pyrenees-eye-shaded", Files: []string{PyreneesFile, rocksFolder}, Shaded: true, Build: pyreneesOnFoot},
		{Name: "model-shaded", Shaded: true, MemoryMB: 128, Build: loneModel},
		{Name: "whole-shaded", Shaded: true, Build: tiledLandscape(false)},
		{Name: "streamed-shaded", Shaded: true, StreamOf: "whole-shaded", Build: tiledLandscape(true)},
	}
}

// Pose is an eye in metres, a bearing in degrees clockwise from north, and a dip in degrees below the horizon.
type Pose struct{ X, Y, Z, Bearing, Dip float64 }

// LinearPath returns the path that interpolates linearly between two poses.
func LinearPath(from, to Pose) Path {
	return func(t float64) scarp.Camera {
		mix := func(a, b float64) float64 { return a + (b-a)*t }
		eye := vec.V3{X: mix(from.X, to.X), Y: mix(from.Y, to.Y), Z: mix(from.Z, to.Z)}
		ahead := vec.Bearing(mix(from.Bearing, to.Bearing), -mix(from.Dip, to.Dip))
		return scarp.Camera{Eye: eye, Target: eye.Add(ahead.Scale(100)), FOV: 50, Near: 0.05}
	}
}

// OverGround returns a path whose heights count from a terrain's surface.
func OverGround(ground *terrain.Terrain, level Path) Path {
	return func(t float64) scarp.Camera {
		c := level(t)
		height := ground.HeightAt(c.Eye.X, c.Eye.Z)
		c.Eye.Y, c.Target.Y = c.Eye.Y+height, c.Target.Y+height
		return c
	}
}

// translation returns the path that moves a camera's eye, and keeps its target.
func translation(start scarp.Camera, by vec.V3) Path {
	return func(t float64) scarp.Camera {
		c := start
		c.Eye = c.Eye.Add(by.Scale(t))
		return c
	}
}

// TerrainFlight returns a flight over a terrain with one material.
func TerrainFlight(ground *terrain.Terrain, m material.Material, from, to Pose) (Flight, error) {
	ground.Layers = []terrain.Layer{{Material: m}}
	scene, err := scarp.NewScene(ground)
	return Flight{Scene: scene, Camera: LinearPath(from, to)}, err
}

func elevationFlight(path string, cell, scale float64, m material.Material, from, to Pose) (Flight, error) {
	data, err := elevation.Open(context.Background(), path, elevation.Options{CellSize: [2]float64{cell, cell}, HeightScale: scale})
	if err != nil {
		return Flight{}, err
	}
	return TerrainFlight(data.Terrain, m, from, to)
}

// PyreneesFlight returns a flight over the Pyrenees with one material.
func PyreneesFlight(data string, m material.Material, from, to Pose) (Flight, error) {
	const foot = 0.3048 // metres; the file's heights are in feet, in cells of 30 m
	return elevationFlight(filepath.Join(data, PyreneesFile), 30, foot, m, from, to)
}

func pyreneesFromTheAir(data string) (Flight, error) {
	return PyreneesFlight(data, material.New(nil), Pose{-9000, 6500, 19000, 10, 20}, Pose{-6000, 6000, 15000, 35, 20})
}

func pyreneesValley(data string) (Flight, error) {
	return PyreneesFlight(data, material.New(nil), Pose{-13980, 1400, 10320, 4, 6}, Pose{-12900, 1500, 4620, 22, 6})
}

func pyreneesOnFoot(data string) (Flight, error) {
	rocks, err := material.Open(filepath.Join(data, rocksFolder))
	if err != nil {
		return Flight{}, err
	}
	f, err := PyreneesFlight(data, material.New(rocks), Pose{1000, 1.7, 1500, 20, 7}, Pose{1008, 1.7, 1492, 70, 7})
	if err != nil {
		return Flight{}, err
	}
	f.Camera = OverGround(f.Scene.Terrain, f.Camera)
	f.Cut = OverGround(f.Scene.Terrain, LinearPath(Pose{-13400, 1.7, 7400, 190, 7}, Pose{-13408, 1.7, 7408, 240, 7}))
	return f, nil
}

func pugetSound(data string) (Flight, error) {
	return elevationFlight(filepath.Join(data, pugetFile), 160, 0.1, material.New(nil), Pose{55000, 8000, 70000, -45, 14}, Pose{45000, 7000, 60000, -20, 14})
}

func landscape(string) (Flight, error) {
	scene := scarp.Landscape()
	across := scene.Camera // the same mountains from the far corner, filling as much of the picture
	across.Eye, across.Target = vec.V3{X: 3600, Y: 1400, Z: -3600}, vec.V3{Y: 800}
	return Flight{Scene: scene, Camera: translation(scene.Camera, vec.V3{X: 600, Z: -300}), Cut: translation(across, vec.V3{X: -300, Z: 600})}, nil
}

// loneModel circles a plain torus, from the distance at which a new scene frames it.
func loneModel(string) (Flight, error) {
	torus := &scarp.Object{Mesh: mesh.Torus(1, 0.4), Transform: mesh.Translate(0, 0, 0), Materials: []material.Material{material.New(nil)}}
	scene, err := scarp.NewScene(nil, torus)
	if err != nil {
		return Flight{}, err
	}
	framed := scene.Camera
	circle := func(bearing, elevation float64) Path {
		return func(t float64) scarp.Camera {
			c := framed
			c.Eye = c.Target.Add(vec.Bearing(bearing+40*t, elevation).Scale(c.Eye.Sub(c.Target).Len()))
			return c
		}
	}
	return Flight{Scene: scene, Camera: circle(150, 25), Cut: circle(60, 60), Orbits: true}, nil
}

// mirror folds a sample's number, which is not negative, into a row of n samples.
func mirror(i, n int) int {
	i %= 2 * (n - 1)
	return min(i, 2*(n-1)-i)
}

// tiledLandscape builds mirrored copies of the built-in landscape in cells of 10 m, and looks down on their middle.
// It is either 2048 samples a side and in memory, or 32768 and streamed. The steady flight sees the same ground in both.
func tiledLandscape(streamed bool) func(string) (Flight, error) {
	const cell, wholeSide, streamedSide = 10, 2048, 32768
	return func(string) (Flight, error) {
		scene := scarp.Landscape()
		original := scene.Terrain
		own, _ := original.Grid.Size()
		tile := make([]float32, own*own)
		for i := range tile {
			tile[i] = original.Grid.At(i%own, i/own)
		}
		height := func(column, row int) float32 { return tile[mirror(row, own)*own+mirror(column, own)] }
		var err error
		if streamed {
			sample := func(metres float64) int { return int(math.Round(metres/cell + (streamedSide-1)/2.0)) }
			scene.Terrain, err = terrain.FromFunc(streamedSide, streamedSide, cell, func(x, z float64) float64 { return float64(height(sample(x), sample(z))) })
		} else {
			const margin = (streamedSide - wholeSide) / 2
			values := make([]float32, wholeSide*wholeSide)
			for i := range values {
				values[i] = height(margin+i%wholeSide, margin+i/wholeSide)
			}
			scene.Terrain = terrain.New(nil, cell, 1)
			scene.Terrain.Grid, err = terrain.NewGrid(wholeSide, wholeSide, values)
		}
		if err != nil {
			return Flight{}, err
		}
		scene.Terrain.Layers = original.NaturalLayers()
		return Flight{
			Scene:  scene,
			Camera: LinearPath(Pose{1500, 3200, 8500, 8, 44}, Pose{1600, 3200, 8000, 10, 44}),
			Cut:    LinearPath(Pose{-1500, 3200, -7000, 188, 44}, Pose{-1600, 3200, -6500, 190, 44}),
		}, nil
	}
}

// mountains builds the built-in landscape's heights, mirrored to the east and south (behind the camera) to some times their area.
func mountains(times float64) func(string) (Flight, error) {
	return func(string) (Flight, error) {
		original := scarp.Landscape().Terrain
		own, _ := original.Grid.Size()
		side := int(math.Round(float64(own) * math.Sqrt(times)))
		values := make([]float32, side*side)
		for i := range values {
			values[i] = original.Grid.At(mirror(i%side, own), mirror(i/side, own))
		}
		grid, err := terrain.NewGrid(side, side, values)
		if err != nil {
			return Flight{}, err
		}
		cell := original.CellSize[0]
		shift := float64(side-own) / 2 * cell
		return TerrainFlight(terrain.New(grid, cell, original.HeightScale), material.New(nil),
			Pose{3000 - shift, 2200, 3000 - shift, -44, 18}, Pose{2400 - shift, 2100, 2500 - shift, -46, 18})
	}
}

// InstancesFlight returns a flight towards displaced copies of a mesh. The first hundred are in view, and the rest are behind the camera.
func InstancesFlight(source *mesh.Mesh, m material.Material, count int) (Flight, error) {
	shape := &mesh.Mesh{}
	owners, numbers := source.Weld(), map[uint32]uint32{}
	number := func(corner uint32) uint32 {
		owner := owners[corner]
		if _, known := numbers[owner]; !known {
			numbers[owner], shape.Vertices = uint32(len(shape.Vertices)), append(shape.Vertices, source.Vertices[owner])
		}
		return numbers[owner]
	}
	for _, face := range source.Faces {
		for k := 2; k < face.Sides; k++ {
			shape.Faces = append(shape.Faces, mesh.Face{Sides: 3, Corners: [4]uint32{number(face.Corners[0]), number(face.Corners[k-1]), number(face.Corners[k])}})
		}
	}
	shape.GenerateNormals(180)
	// UVs would tear the surface at their seams, where the true surface would then be ambiguous.
	m.Mapping, m.Triplanar.Space = material.MappingTriplanar, material.SpaceObject
	objects, materials := make([]*scarp.Object, count), []material.Material{m}
	for i := range objects {
		x, z := 1.5*float64(i%10), 2*float64(i/10)
		if i >= 100 {
			x, z = 1.5*float64(i%30-10), -10-2*float64(i/30)
		}
		objects[i] = &scarp.Object{Mesh: shape, Transform: mesh.Translate(x, 0, z), Materials: materials}
	}
	scene, err := scarp.NewScene(nil, objects...)
	if err != nil {
		return Flight{}, err
	}
	scene.Tessellation.Smoothing = tess.PN
	return Flight{Scene: scene, Camera: LinearPath(Pose{3, 3.5, -4.5, 165, 20}, Pose{8, 3, -3.5, 187, 20})}, nil
}

func spots(count int) func(string) (Flight, error) {
	return func(data string) (Flight, error) {
		rocks, err := material.Open(filepath.Join(data, rocksFolder))
		if err != nil {
			return Flight{}, err
		}
		model, err := meshfile.Read(os.DirFS(data), spotFile)
		if err != nil {
			return Flight{}, err
		}
		m := material.New(rocks)
		m.TileSize, m.Relief = 2, 0.05
		return InstancesFlight(model.Meshes[0], m, count)
	}
}

func boulders(count int) func(string) (Flight, error) {
	return func(string) (Flight, error) {
		m := material.Stones()
		m.TileSize, m.Relief = 2, 0.08
		return InstancesFlight(mesh.Sphere(0.6), m, count)
	}
}
