package scarp

import (
	"image"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Scatter covers the terrain with copies of a mesh, such as trees, rocks or grass. Start from [NewScatter].
//
// The places are found on the GPU, around the view. They depend only on the terrain's size, the density, the seed and the scatter's
// place in the scene's list. A copy has its origin on the displaced ground. None stands in a hole or under water.
type Scatter struct {
	// Mesh and Materials are as in an [Object]. Relief shows by parallax, and moves no vertex.
	Mesh      *mesh.Mesh
	Materials []material.Material
	// Mask, if not nil, is stretched over the terrain with north at the top. Its brightness is the share of the copies that remain.
	// It must not change once it has been drawn.
	Mask image.Image

	Density float64 `key:"density" range:"0,1000" unit:"/m²" help:"Copies on a square metre of the map, where the rules allow any"`
	// These two are as in a terrain's layer: from and to, where two zeros mean anywhere.
	Altitude [2]float64 `key:"altitude" range:"-1e30,1e30" unit:"m" help:"The heights that copies stand at"`
	Slope    [2]float64 `key:"slope" range:"0,90" unit:"degrees" help:"The slopes that they stand on"`
	Layer    int        `key:"layer" range:"-1,7" help:"The terrain layer that they stand on, counted from 0; -1 for any"`

	// Each copy takes a random value between the ends of each range.
	Size     [2]float64 `key:"size" range:"0.001,1000" help:"The least and the greatest factor of a copy's size"`
	Turn     [2]float64 `key:"turn" range:"-360,360" unit:"degrees" help:"The least and the greatest turn about its upright axis"`
	TintFrom [3]float64 `key:"tint.from" range:"0,16" help:"Linear red, green and blue that multiply its colour: one end of the range"`
	TintTo   [3]float64 `key:"tint.to" range:"0,16" help:"The other end"`
	Lean     float64    `key:"lean" range:"0,1" help:"From upright to square to the ground"`
	Seed     int        `key:"seed" range:"0,2147483647" help:"Each gives other places"`
}

// Wind bends the objects whose materials have a sway.
type Wind struct {
	Speed   float64 `key:"speed" range:"0,40" unit:"m/s" help:"0 is a calm"`
	Azimuth float64 `key:"azimuth" range:"-360,720" unit:"degrees" help:"Where it blows from, clockwise from north (-Z)"`
}
