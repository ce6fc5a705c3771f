package terrain

import (
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// MaxLayers is the most layers that a terrain can have.
const MaxLayers = 8

// Layer is a material and where it lies. Its borders are ragged, and follow the materials' heights.
type Layer struct {
	Material material.Material

	// Each is a range, from and to. Two zeros mean anywhere.
	Slope    [2]float64 `key:"slope" range:"0,90" unit:"degrees" help:"The slopes that the layer lies on"`
	Altitude [2]float64 `key:"altitude" range:"-1e30,1e30" unit:"m" help:"The heights that the layer lies at"`
}

// NaturalLayers returns generated turf, scree, rock and snow, placed to suit the terrain's range of heights.
func (t *Terrain) NaturalLayers() []Layer {
	makers := []func() material.Material{material.Grass, material.Stones, material.Rock, material.Snow}
	parallel.For(len(makers), func(i int) { makers[i]() }) // they keep what they make

	low, high := t.Altitudes()
	// Above a share of the range, and above a share of the ground, so that a high plateau is not all snow.
	above := func(ofRange, ofGround float64) [2]float64 {
		const sky = 1e30
		if t.HeightScale < 0 {
			ofGround = 1 - ofGround
		}
		ranked := t.Grid.ranked[int(ofGround*float64(len(t.Grid.ranked)-1))]
		return [2]float64{max(low+ofRange*max(high-low, 1), t.metres(ranked)), sky}
	}
	return []Layer{
		{Material: material.Grass()},
		{Material: material.Stones(), Slope: [2]float64{30, 90}},
		{Material: material.Stones(), Altitude: above(0.46, 0.72)},
		{Material: material.Rock(), Slope: [2]float64{39, 90}},
		// The higher it lies, the steeper the ground that snow holds on to.
		{Material: material.Snow(), Slope: [2]float64{0, 42}, Altitude: above(0.54, 0.88)},
		{Material: material.Snow(), Slope: [2]float64{0, 61}, Altitude: above(0.64, 0.96)},
	}
}

// layers returns the layers that are drawn.
func (t *Terrain) layers() []Layer {
	if len(t.Layers) == 0 {
		return t.NaturalLayers()
	}
	return t.Layers
}

// Materials returns the material of each layer that is drawn.
func (t *Terrain) Materials() (materials []material.Material) {
	for _, layer := range t.layers() {
		materials = append(materials, layer.Material)
	}
	return materials
}
