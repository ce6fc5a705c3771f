package app

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
)

// finger is a touch point, in the platform's units.
type finger struct {
	id       int
	position [2]float64
}

// touch adds or moves a finger, in the units of [events.move]. One finger drags; the first two of several pan, pinch and twist.
func (e *events) touch(id int, x, y, height float64) {
	i := slices.IndexFunc(e.fingers, func(f finger) bool { return f.id == id })
	if i < 0 {
		e.fingers = append(e.fingers, finger{id, [2]float64{x, y}})
		return
	}
	from := e.fingers[i].position
	e.fingers[i].position = [2]float64{x, y}
	if i > 1 || !(height > 0) {
		return
	}
	dx, dy := (x-from[0])/height, (y-from[1])/height
	e.height = height
	if len(e.fingers) == 1 {
		e.pointer = [2]float64{x, y}
		e.input.Drag = [2]float64{e.input.Drag[0] + dx, e.input.Drag[1] + dy}
		return
	}
	other := e.fingers[1-i].position
	e.pointer = [2]float64{(x + other[0]) / 2, (y + other[1]) / 2}
	e.input.Pan = [2]float64{e.input.Pan[0] + dx/2, e.input.Pan[1] + dy/2}
	ax, ay, bx, by := from[0]-other[0], from[1]-other[1], x-other[0], y-other[1]
	if before, after := math.Hypot(ax, ay), math.Hypot(bx, by); min(before, after) > 0 {
		e.input.Pinch += math.Log(after / before)
		e.input.Twist += math.Atan2(ax*by-ay*bx, ax*bx+ay*by) / vec.Radians(1)
	}
}

// endTouch removes a finger.
func (e *events) endTouch(id int) {
	e.fingers = slices.DeleteFunc(e.fingers, func(f finger) bool { return f.id == id })
}
