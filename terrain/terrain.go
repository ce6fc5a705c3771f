package terrain

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/terrain/geo"
)

// Interpolation is the shape of the surface between samples.
type Interpolation string

// Interpolations. Both pass through the samples.
const (
	Bicubic  Interpolation = "bicubic" // Catmull-Rom
	Bilinear Interpolation = "bilinear"
)

// Terrain is a grid of heights in the world. Its fields may change between frames. A change to its grid, its scales,
// its interpolation, its cache or the overlay's images uploads it again, which takes about as long as the first frame did.
type Terrain struct {
	Grid *Grid

	CellSize      [2]float64    `key:"cell_size" range:"0.0001,1000000" unit:"m" help:"Distance between samples; one number, or x,z"`
	HeightScale   float64       `key:"height_scale" range:"-1000000,1000000" unit:"m" help:"Height of one unit of the stored values"`
	HeightOffset  float64       `key:"height_offset" range:"-10000000,10000000" unit:"m" level:"advanced" help:"Height of the stored value 0"`
	Exaggeration  float64       `key:"exaggeration" range:"0,1000" help:"Multiplies all heights; 0 counts as 1"`
	Interpolation Interpolation `key:"interpolation" oneof:"bicubic,bilinear" level:"advanced" help:"The surface between samples"`
	CacheMB       float64       `key:"cache_mb" range:"0,390" unit:"MB" when:"$streamed_terrain" level:"advanced" help:"GPU memory for the pages of a streamed terrain, from 16; 0 for 90 up to 1920x1200 pixels, 180 up to twice as many, and 390 beyond"`

	// Layers are painted in order, each over the ones before. The first covers the whole terrain.
	// With none, [Terrain.NaturalLayers] are drawn.
	Layers  []Layer
	Overlay Overlay `key:"."`
	// Draft gives [Terrain.NaturalLayers] and [Terrain.DesertLayers] flat colours, in place of textures that take seconds to generate in a browser.
	Draft bool

	// Georeference, if not nil, says where the samples lie on Earth, treating each as a pixel. It does not move the terrain.
	Georeference *geo.Reference
}

// New returns a terrain with square cells. Both scales are in metres.
func New(grid *Grid, cellSize, heightScale float64) *Terrain {
	return &Terrain{Grid: grid, CellSize: [2]float64{cellSize, cellSize}, HeightScale: heightScale, Exaggeration: 1, Interpolation: Bicubic}
}

// Validate returns an error if the terrain cannot be drawn.
func (t *Terrain) Validate() error {
	if t.Grid == nil || t.Grid.data().Area().Empty() {
		return errors.New("the terrain has no grid of heights")
	}
	if len(t.Layers) > MaxLayers {
		return fmt.Errorf("the terrain has %d layers, and %d is the most", len(t.Layers), MaxLayers)
	}
	for i := range t.Layers {
		if m := &t.Layers[i].Material; m.Function != nil || (m.Textures != nil && m.Textures.HeightCube[0] != nil) {
			return fmt.Errorf("terrain layer %d: displacement functions and cube maps are for meshes", i)
		}
		if err := settings.ValidateNth("terrain layer", i, &t.Layers[i]); err != nil {
			return err
		}
	}
	if err := t.validateOverlay(); err != nil {
		return err
	}
	if err := settings.Validate("terrain", t); err != nil {
		return err
	}
	const maxHeight = 1e8 // metres, well within the range of a camera's position
	if low, high := t.Altitudes(); max(-low, high) > maxHeight {
		return fmt.Errorf("the terrain's heights run from %.4g to %.4g m, and the limit is %g m either way; check terrain.height_scale and terrain.nodata", low, high, maxHeight)
	}
	return nil
}

// Extent returns the terrain's size along x and z in metres.
func (t *Terrain) Extent() (x, z float64) {
	cells := t.Grid.data().Cells()
	return float64(cells.Dx()) * t.CellSize[0], float64(cells.Dy()) * t.CellSize[1]
}

// Altitudes returns the height of the lowest and of the highest sample in metres, after exaggeration.
func (t *Terrain) Altitudes() (low, high float64) {
	minValue, maxValue := t.Grid.data().Range()
	a, b := t.metres(minValue), t.metres(maxValue)
	return min(a, b), max(a, b)
}

// exaggeration is the factor from true heights to those of the world.
func (t *Terrain) exaggeration() float64 { return cmp.Or(t.Exaggeration, 1) }

// metres returns the height in the world of a stored value.
func (t *Terrain) metres(value float32) float64 {
	return (float64(value)*t.HeightScale + t.HeightOffset) * t.exaggeration()
}
