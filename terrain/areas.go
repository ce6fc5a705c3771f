package terrain

import (
	"image"
	"iter"

	"github.com/scarp3d/scarp/internal/parallel"
)

// pointsOf visits a rectangle in rows.
func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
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

// roundedUp divides by 2^bits.
func roundedUp(p image.Point, bits int) image.Point {
	return image.Pt(-(-p.X >> bits), -(-p.Y >> bits))
}

// coarsened returns the squares of side 2^bits that a rectangle reaches.
func coarsened(r image.Rectangle, bits int) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{image.Pt(r.Min.X>>bits, r.Min.Y>>bits), roundedUp(r.Max, bits)}
}

// squareAt returns the square of side 2^bits that a point is in.
func squareAt(p image.Point, bits int) image.Rectangle {
	first := image.Pt(p.X>>bits<<bits, p.Y>>bits<<bits)
	return image.Rectangle{first, first.Add(image.Pt(1<<bits, 1<<bits))}
}

// cornersOf returns the samples at the corners of some cells.
func cornersOf(cells image.Rectangle) image.Rectangle {
	return image.Rectangle{cells.Min, cells.Max.Add(image.Pt(1, 1))}
}

// eachRow calls body for the rows of a rectangle, on all cores.
func eachRow(r image.Rectangle, body func(y int)) {
	parallel.For(r.Dy(), func(i int) { body(r.Min.Y + i) })
}
