package terrain

import (
	"errors"
	"fmt"
	"image"
	"reflect"

	"github.com/scarp3d/scarp/internal/heightfield/placement"
	"github.com/scarp3d/scarp/terrain/geo"
)

// MaxStops is the maximum number of colours in a [Tint].
const MaxStops = 16

// Overlay is what is drawn on a terrain besides its layers. The zero value adds nothing. Its heights are true ones,
// before any exaggeration. An image must not be modified once it has been drawn: set a new one instead.
type Overlay struct {
	// Splats are maps of the layers' weights, stretched over the terrain. The first image's red, green, blue and alpha
	// weight layers 0 to 3, and the second's weight layers 4 to 7. Where the weights sum to less than 1, the layers' own rules
	// share out the rest. An opaque image has no fourth weight, and an opaque grey one blends the first two of its layers.
	Splats [2]image.Image

	// These are painted in this order.
	Tint     Tint     `key:"tint"`
	Drape    Drape    `key:"drape"`
	Water    Water    `key:"water"`
	Contours Contours `key:"contours"`

	Sea       bool    `key:"sea" help:"Paint the ground at and below height 0 as water, without changing its shape"`
	Hillshade float64 `key:"hillshade" range:"0,10000" level:"advanced" help:"Multiplies slopes for the light alone; 0 counts as 1"`
}

// Tint colours the ground by its height.
type Tint struct {
	Stops []Stop  // in ascending order of height
	Fade  float64 `key:"fade" range:"0,1" when:"$tint" help:"How much of the layers shows through the tint"`
}

// Stop is the colour of one height. Two at the same height make a step.
type Stop struct {
	Height float64    // in metres
	Color  [3]float64 // linear
}

// Drape is an image that lies on the ground, such as a map or an aerial photograph. Its alpha lets the layers through.
type Drape struct {
	Image image.Image
	// Georeference places the image, if the terrain has one too. Otherwise the image is stretched over the terrain.
	Georeference *geo.Reference
	Fade         float64 `key:"fade" range:"0,1" when:"source!=" help:"How much of the layers shows through the draped image"`
}

// Water is a level surface over the whole terrain.
type Water struct {
	Shown   bool       `key:"shown" help:"Whether there is water; giving its level turns it on"`
	Level   float64    `key:"level" range:"-10000000,10000000" unit:"m" when:"shown=true" help:"Height of the water's surface"`
	Color   [3]float64 `key:"color" range:"0,1" when:"shown=true" level:"advanced" help:"Linear red, green and blue of deep water; 0 for dark blue"`
	Clarity float64    `key:"clarity" range:"0,100000" unit:"m" when:"shown=true" level:"advanced" help:"The depth at which the bed fades; 0 to suit the terrain"`
}

// Contours are lines of equal height. They fade out where they are too close together to tell apart.
type Contours struct {
	Interval float64    `key:"interval" range:"0,100000" unit:"m" help:"Height from one contour line to the next; 0 for none"`
	Index    int        `key:"index" range:"0,100" when:"interval!=0" level:"advanced" help:"Every so many lines, one is bolder; 0 counts as 5, and 1 makes them all alike"`
	Width    float64    `key:"width" range:"0,16" unit:"px" when:"interval!=0" level:"advanced" help:"Width of a line; 0 counts as 1"`
	Color    [3]float64 `key:"color" range:"0,1" when:"interval!=0" level:"advanced" help:"Linear red, green and blue of the lines"`
}

func (t *Terrain) validateOverlay() error {
	o := &t.Overlay
	if len(o.Tint.Stops) > MaxStops {
		return fmt.Errorf("the terrain's tint has %d colours, and %d is the most", len(o.Tint.Stops), MaxStops)
	}
	previous := -unbounded
	for _, stop := range o.Tint.Stops {
		if !(stop.Height >= previous && stop.Height <= unbounded) {
			return fmt.Errorf("the heights of the terrain's tint must rise, and %g does not", stop.Height)
		}
		for _, value := range stop.Color {
			if !(value >= 0 && value <= 16) {
				return fmt.Errorf("a colour of the terrain's tint holds %g, which is outside 0 to 16", value)
			}
		}
		previous = stop.Height
	}
	for _, img := range []image.Image{o.Splats[0], o.Splats[1], o.Drape.Image} {
		if img != nil && img.Bounds().Empty() {
			return errors.New("a splat map or the draped image is empty")
		}
		if img != nil && !reflect.TypeOf(img).Comparable() { // a renderer compares images to tell whether they have been replaced
			return fmt.Errorf("a splat map or the draped image has the type %T, which cannot be compared: use a pointer to it", img)
		}
	}
	if o.Drape.Image != nil {
		img := placement.Raster{Size: o.Drape.Image.Bounds().Size(), Georeference: o.Drape.Georeference}
		if _, err := placement.Drape(img, placement.Raster{Size: image.Pt(t.Grid.Size()), Georeference: t.Georeference}); err != nil {
			return fmt.Errorf("the draped image: %w", err)
		}
	}
	return nil
}
