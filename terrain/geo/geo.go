// Package geo georeferences images: it maps pixels to positions on Earth, and gives their size on the ground. A [Reference] is an
// affine [Transform] from pixels to coordinates, and the [System] that those coordinates are in.
//
// It converts among longitude and latitude, Mercator, plate carrée and UTM. It treats all of them as WGS 84, from which other
// modern datums differ by a metre or two. For any other projection it uses only the length unit, and assumes true scale.
package geo

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Reference is an image's georeference.
type Reference struct {
	Transform Transform
	System    System
}

// Transform is a geotransform: the affine map from a column and a row, counted from the outer corner of the first pixel, to a
// system's coordinates. Its terms are in GDAL's order: x, x per column, x per row, y, y per column, y per row.
type Transform [6]float64

// Apply returns the coordinates of a column and a row.
func (t Transform) Apply(column, row float64) (x, y float64) {
	return t[0] + column*t[1] + row*t[2], t[3] + column*t[4] + row*t[5]
}

// Locate is the inverse of Apply.
func (t Transform) Locate(x, y float64) (column, row float64) {
	x, y = x-t[0], y-t[3]
	return (x*t[5] - y*t[2]) / t.determinant(), (y*t[1] - x*t[4]) / t.determinant()
}

func (t Transform) determinant() float64 { return t[1]*t[5] - t[2]*t[4] }

// Check returns an error unless the terms are finite and a pixel has an area.
func (t Transform) Check() error {
	if size := math.Abs(t[0]) + math.Abs(t[3]) + math.Abs(t.determinant()); t.determinant() == 0 || !(size <= math.MaxFloat64) {
		return fmt.Errorf("its georeference is unsound: pixels of %g by %g at %g, %g", t[1], t[5], t[0], t[3])
	}
	return nil
}

// Window returns the transform of a cropped or resampled image. That image starts at the given column and row of this one, and
// each of its pixels covers wide by high of this one's.
func (t Transform) Window(column, row, wide, high float64) Transform {
	x, y := t.Apply(column, row)
	return Transform{x, t[1] * wide, t[2] * high, y, t[4] * wide, t[5] * high}
}

// ParseWorldFile reads the six lines of a world file.
func ParseWorldFile(text string) (Transform, error) {
	words := strings.Fields(strings.TrimPrefix(text, "\ufeff"))
	var v [6]float64
	if len(words) != len(v) {
		return Transform{}, fmt.Errorf("a world file has six numbers, not %d", len(words))
	}
	for i, word := range words {
		var err error
		v[i], err = strconv.ParseFloat(word, 64)
		if err != nil {
			return Transform{}, fmt.Errorf("line %d: %q is not a number", i+1, word)
		}
	}
	// A world file gives the centre of the first pixel, not its corner.
	t := Transform{v[4], v[0], v[2], v[5], v[1], v[3]}.Window(-0.5, -0.5, 1, 1)
	return t, t.Check()
}

// WorldFile returns the text that [ParseWorldFile] reads.
func (t Transform) WorldFile() string {
	x, y := t.Apply(0.5, 0.5)
	var text strings.Builder
	for _, v := range []float64{t[1], t[4], t[2], t[5], x, y} {
		text.WriteString(strconv.FormatFloat(v+0, 'f', -1, 64) + "\n") // the sum turns -0 into 0
	}
	return text.String()
}

// CellSize returns the width and the height on the ground, in metres, of the pixel at a column and a row.
func (r Reference) CellSize(column, row float64) [2]float64 {
	t := r.Transform
	east, north := r.System.metresPerUnit(t.Apply(column, row))
	return [2]float64{math.Hypot(t[1]*east, t[4]*north), math.Hypot(t[2]*east, t[5]*north)}
}

// Latitude returns the latitude of a column and a row in degrees. It fails for an Unknown or Other projection.
func (r Reference) Latitude(column, row float64) (latitude float64, ok bool) {
	_, latitude, ok = r.System.toDegrees(r.Transform.Apply(column, row))
	return latitude, ok
}

// To returns a function that maps a column and a row of this image to the same place in another image. If either system is
// unknown, the two are assumed to be the same.
func (r Reference) To(other Reference) (func(column, row float64) (float64, float64), error) {
	from, to := r.System, other.System
	if from.Projection == Unknown || to.Projection == Unknown || from.Same(to) {
		return func(column, row float64) (float64, float64) {
			return other.Transform.Locate(r.Transform.Apply(column, row))
		}, nil
	}
	if from.Projection == Other || to.Projection == Other {
		return nil, fmt.Errorf("there is no conversion between %v and %v", from, to)
	}
	return func(column, row float64) (float64, float64) {
		longitude, latitude, _ := from.toDegrees(r.Transform.Apply(column, row))
		return other.Transform.Locate(to.fromDegrees(longitude, latitude))
	}, nil
}
