package main

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

const (
	radius   = 1.0 // metres
	speed    = 2.0 // metres a second
	interval = 2.0 // seconds between boulders
	lifetime = 7.0 // seconds
)

// rockslide is a scene and the state of its animation.
type rockslide struct {
	scene     *scarp.Scene
	ball      *mesh.Mesh // shared by all boulders, so it is uploaded once
	rock      []material.Material
	clock     float64                   // seconds
	added     int                       // boulders so far
	spawnTime map[*scarp.Object]float64 // by the clock
}

func newRockslide() (*rockslide, error) {
	const side = 129
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = float32(6 * math.Exp(-math.Pow(math.Hypot(float64(i%side-side/2), float64(i/side-side/2))/10, 2)))
	}
	grid, err := terrain.NewGrid(side, side, heights)
	if err != nil {
		return nil, err
	}
	hill := terrain.New(grid, 1, 1)
	hill.Layers = []terrain.Layer{{Material: material.Grass()}}
	scene, err := scarp.NewScene(hill)
	if err != nil {
		return nil, err
	}
	scene.Camera = scarp.Camera{Eye: scarp.Vec3{Y: 10, Z: 26}, Target: scarp.Vec3{Y: 3}, FOV: 40}

	rock := material.Rock()
	rock.Mapping, rock.Relief = material.MappingUV, 0.3 // UVs turn with a boulder; a projection would not
	return &rockslide{scene: scene, ball: mesh.Sphere(radius), rock: []material.Material{rock}, spawnTime: map[*scarp.Object]float64{}}, nil
}

// advance changes the scene's objects. The renderer detects the changes by itself.
func (r *rockslide) advance(seconds float64) {
	r.clock += seconds
	for ; float64(r.added)*interval <= r.clock; r.added++ {
		boulder := &scarp.Object{Mesh: r.ball, Materials: r.rock}
		r.scene.Objects, r.spawnTime[boulder] = append(r.scene.Objects, boulder), float64(r.added)*interval
	}
	for boulder, spawnTime := range r.spawnTime {
		if r.clock-spawnTime > lifetime {
			r.scene.Objects = slices.DeleteFunc(r.scene.Objects, func(o *scarp.Object) bool { return o == boulder })
			delete(r.spawnTime, boulder)
			continue
		}
		distance := speed * (r.clock - spawnTime)
		east, south := math.Sincos(math.Cos(spawnTime)) // each takes a different direction down the side that faces the camera
		x, z := distance*east, distance*south
		spin := mesh.Rotate([3]float64{south, 0, -east}, distance/radius*180/math.Pi)
		boulder.Transform = mesh.Translate(x, r.scene.Terrain.HeightAt(x, z)+radius, z).Mul(spin)
	}
}
