package terrain

import "github.com/scarp3d/scarp/material"

// MaxLayers is the most layers that a terrain can have.
const MaxLayers = 8

// farOff is a height that no terrain comes near.
const farOff = 1e30

// Layer is a material and where it lies. Its borders are ragged, and follow the materials' heights.
type Layer struct {
	Material material.Material

	// Each is a range, from and to. Two zeros mean anywhere. Slopes are those drawn, and altitudes are before exaggeration.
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

// ranges returns the layer's slopes and its altitudes in the world, with the ends that mean no limit
// out of reach of their soft edges.
func (l Layer) ranges(exaggeration float64) [4]float32 {
	p := [4]float32{float32(l.Slope[0]), float32(l.Slope[1]), float32(l.Altitude[0] * exaggeration), float32(l.Altitude[1] * exaggeration)}
	if l.Slope[0] == 0 {
		p[0] = -farOff
	}
	if l.Slope[1] == 0 || l.Slope[1] == 90 {
		p[1] = farOff
	}
	if l.Altitude == [2]float64{} {
		p[2], p[3] = -farOff, farOff
	}
	return p
}

// layers returns the layers that are drawn. Natural ones are put in some room, since every frame asks.
func (t *Terrain) layers(room *[MaxLayers]Layer) []Layer {
	if len(t.Layers) == 0 {
		return t.appendNatural(room[:0])
	}
	return t.Layers
}

// Materials returns the material of each layer that is drawn.
func (t *Terrain) Materials() []material.Material { return t.appendMaterials(nil) }

func (t *Terrain) appendMaterials(materials []material.Material) []material.Material {
	for _, layer := range t.layers(new([MaxLayers]Layer)) {
		materials = append(materials, layer.Material)
	}
	return materials
}
