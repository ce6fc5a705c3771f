// Package atlas lays a scene out in a lightmap's atlas. It has each mesh cut into charts (package chart), chooses
// the size of the texels, and gives the terrain and each side of each object a rectangle. The result is a [Layout].
//
// The texels of a ground that is far wider than everything on it are concentrated by a [Warp].
package atlas

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/bake/internal/chart"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/terrain"
)

// ErrNoSurface is the error for a scene that has no terrain and no face with any area.
var ErrNoSurface = errors.New("the scene has no surface to bake")

// Density says how many texels are wanted. Its fields are those of bake.Options.
type Density struct {
	Resolution int
	TexelSize  float64
}

// Layout says where everything lies in the atlas.
type Layout struct {
	Width, Height int
	Terrain       *Terrain // or nil
	Objects       []Object // in the scene's order
	// Faces holds the atlas coordinates of the objects' faces, each within its object's rectangle.
	// Objects of one shape and about one size share a range of it.
	Faces [][4]storedbake.Corner
	Warp  *Warp // or nil

	TexelSize float64 // of the objects, in metres; small objects have smaller texels
	Roots     int     // the tessellator's root patches, for the terrain and all objects
}

// Terrain is the terrain's part of the atlas. It is a single chart, projected from above.
type Terrain struct {
	storedbake.Terrain         // without its key
	TexelSize          float64 // in metres; with a warp, what it would be without
	Warp               *Warp   // or nil

	source *terrain.Terrain
}

// New lays out a request's terrain and objects.
func New(ctx context.Context, contents *gpuscene.Request, density Density, stage progress.Stage) (*Layout, error) {
	l := &Layout{}
	if contents.Terrain != nil {
		l.Terrain = &Terrain{source: contents.Terrain}
	}
	if err := l.unwrapObjects(ctx, contents.Objects, stage); err != nil {
		return nil, err
	}
	l.chooseWarp(density)
	if err := l.fit(density); err != nil {
		return nil, err
	}
	return l, nil
}

// fit chooses the size of the objects' texels, and packs the atlas.
func (l *Layout) fit(density Density) error {
	area := l.objectArea()
	if area == 0 && l.Terrain == nil {
		return ErrNoSurface
	}
	resolution := float64(density.Resolution)
	if size := density.TexelSize; size > 0 {
		if texels := area / (size * size); texels > trace.MaxTexels {
			return fmt.Errorf("texels of %g m on %.4g square metres come to %.3g, and %d is the most", size, area, texels, trace.MaxTexels)
		}
		if !l.pack(size, 0, resolution) {
			return fmt.Errorf("texels of %g m do not fit an atlas of %d a side", size, storedbake.MaxSide)
		}
		return nil
	}
	const (
		smallObjectTexels = 48 // across
		coarseningStep    = 1.25
		maxCoarsening     = 100
	)
	// A small object beside large ones still gets this many texels across, which adds at most half to the total.
	minAcross := min(smallObjectTexels, resolution/math.Sqrt(2*float64(len(l.Objects))))
	// The margins of many charts can overfill the atlas, and larger texels are then tried.
	for coarser := 1.0; coarser < maxCoarsening; coarser *= coarseningStep {
		if l.pack(max(coarser*math.Sqrt(area)/resolution, 1e-9), minAcross/coarser, resolution) {
			return nil
		}
	}
	return fmt.Errorf("the objects have too many separate pieces for an atlas of %d texels a side", storedbake.MaxSide)
}

// objectArea returns the square metres that the objects' texels are spread over.
func (l *Layout) objectArea() (area float64) {
	for i := range l.Objects {
		if o := &l.Objects[i]; o.Warp == nil {
			area += o.area() * float64(o.Sides)
		}
	}
	if l.ObjectWarp() != nil {
		area *= 2 // that object has the other half of the texels
	}
	return area
}

// ObjectWarp returns the warp if it is for an object, and otherwise nil.
func (l *Layout) ObjectWarp() *Warp {
	if l.Terrain != nil { // which is then the ground
		return nil
	}
	return l.Warp
}

// pack places everything for a texel size in metres, and reports whether it fits. An object that would be fewer than
// minAcross texels wide gets smaller ones.
func (l *Layout) pack(texelSize, minAcross, resolution float64) bool {
	const densitiesPerOctave = 4 // rounding lets objects of about one size share their coordinates
	type key struct {
		shape   *Shape
		density float64 // texels to a unit of the shape, or 0 for the warped object
	}
	type packedCharts struct {
		firstFace int
		size      [2]int
	}
	packed := map[key]packedCharts{}
	var sizes [][2]int
	l.TexelSize, l.Faces = texelSize, nil
	for i := range l.Objects {
		o := &l.Objects[i]
		o.TexelSize = texelSize
		if o.area() > 0 {
			o.TexelSize = min(texelSize, math.Sqrt(o.area())/minAcross)
		}
		k := key{shape: o.Shape}
		if o.Warp == nil {
			k.density = roundLogarithmically(o.scale/o.TexelSize, densitiesPerOctave)
		}
		if _, known := packed[k]; !known {
			corners, size := o.packCharts(k.density, resolution)
			if max(size[0], size[1]) > storedbake.MaxSide || len(l.Faces)+len(corners) > storedbake.MaxFaces {
				return false
			}
			packed[k], l.Faces = packedCharts{len(l.Faces), size}, append(l.Faces, corners...)
		}
		o.FirstFace = packed[k].firstFace
		sizes = append(sizes, slices.Repeat([][2]int{packed[k].size}, o.Sides)...)
	}
	if l.Terrain != nil {
		sizes = append(sizes, l.Terrain.project(resolution))
	}

	origins, whole := chart.Pack(sizes)
	l.Width, l.Height = whole[0], whole[1]
	for i := range l.Objects {
		o := &l.Objects[i]
		o.Origins, origins = [2][2]int{origins[0], origins[o.Sides-1]}, origins[o.Sides:]
	}
	if l.Terrain != nil {
		l.Terrain.Origin = [2]uint16{uint16(origins[0][0]), uint16(origins[0][1])}
	}
	return max(l.Width, l.Height) <= storedbake.MaxSide
}

// packCharts returns the coordinates of an object's faces and the size of its rectangle.
// The density is in texels to a unit of its shape. The warped object goes by the resolution instead.
func (o *Object) packCharts(density, resolution float64) (corners [][4]storedbake.Corner, size [2]int) {
	if o.Warp != nil {
		return o.Warp.fitToObject(o, resolution)
	}
	return o.Shape.Charts.Layout(density)
}

// project sets the terrain's map to its rectangle, and returns the size of that.
func (t *Terrain) project(resolution float64) (size [2]int) {
	var extent [2]float64
	extent[0], extent[1] = t.source.Extent()
	t.TexelSize = max(math.Sqrt(extent[0]*extent[1])/resolution, max(extent[0], extent[1])/chart.MaxLength)
	if t.Warp != nil {
		return t.Warp.fitToTerrain(t, extent, resolution)
	}
	for k := range size {
		size[k] = chart.Span(extent[k] / t.TexelSize)
		t.Scale[k], t.Offset[k] = float32((float64(size[k])-2*chart.Margin)/extent[k]), float32(size[k])/2
	}
	return size
}
