// Package rect has the operations on integer rectangles that grids and quadtrees need.
package rect

import (
	"image"
	"iter"

	"github.com/scarp3d/scarp/internal/parallel"
)

// Points visits the points of a rectangle, row by row.
func Points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// ForRows calls body for each row of a rectangle, on all cores.
func ForRows(r image.Rectangle, body func(y int)) {
	parallel.For(r.Dy(), func(i int) { body(r.Min.Y + i) })
}

// CeilShift divides a point by 2^bits, rounding up.
func CeilShift(p image.Point, bits int) image.Point {
	return image.Pt(-(-p.X >> bits), -(-p.Y >> bits))
}

// Coarsen returns the indexes of the aligned squares of side 2^bits that a rectangle overlaps.
func Coarsen(r image.Rectangle, bits int) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{image.Pt(r.Min.X>>bits, r.Min.Y>>bits), CeilShift(r.Max, bits)}
}

// SquareAt returns the aligned square of side 2^bits that contains a point.
func SquareAt(p image.Point, bits int) image.Rectangle {
	first := image.Pt(p.X>>bits<<bits, p.Y>>bits<<bits)
	return image.Rectangle{first, first.Add(image.Pt(1<<bits, 1<<bits))}
}

// Corners returns the samples at the corners of a rectangle of cells: one more column and one more row.
func Corners(cells image.Rectangle) image.Rectangle {
	return image.Rectangle{cells.Min, cells.Max.Add(image.Pt(1, 1))}
}
