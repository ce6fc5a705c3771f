package terrain

import "github.com/scarp3d/scarp/material"

// MaxLayers is the maximum number of a terrain's layers.
const MaxLayers = 8

// unbounded is an altitude beyond any terrain's, for the open end of a range.
const unbounded = 1e30

// Layer is a material and the rules for where it lies. Its borders are perturbed by noise, and follow the materials' height maps.
type Layer struct {
	Material material.Material

	// Each is a range, from and to. Two zeros mean anywhere. Slopes are measured after exaggeration, and altitudes before it.
	Slope    [2]float64 `key:"slope" range:"0,90" unit:"degrees" help:"The slopes that the layer lies on"`
	Altitude [2]float64 `key:"altitude" range:"-1e30,1e30" unit:"m" help:"The heights that the layer lies at"`

	Noise     Noise   `key:"noise"`
	Sharpness float64 `key:"sharpness" range:"0,1" help:"From soft and ragged borders to exact ones"`
}

// Noise breaks a layer into patches.
type Noise struct {
	Cover float64 `key:"cover" range:"0,1" help:"The share of its ground that the layer's patches cover; 0 counts as all"`
	Size  float64 `key:"size" range:"0,10000000" unit:"m" help:"Width of a patch; 0 for a thirtieth of the terrain"`
}

// Materials returns the material of each layer that is drawn.
func (t *Terrain) Materials() []material.Material {
	// Every frame calls this. It is small enough to be inlined, which puts the slice on the caller's stack.
	return t.appendMaterials(make([]material.Material, 0, MaxLayers))
}

func (t *Terrain) appendMaterials(materials []material.Material) []material.Material {
	layers := t.Layers
	if len(layers) == 0 {
		layers = t.NaturalLayers()
	}
	for i := range layers {
		materials = append(materials, layers[i].Material)
	}
	return materials
}
