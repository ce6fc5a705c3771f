package app

import "slices"

// Key is a key's physical position, whatever the layout, named as by a browser's KeyboardEvent.code:
// "KeyW", "Digit1", "F1", "ArrowUp", "ShiftLeft", "Space", "Escape".
type Key string

// Input is what the user did since the last update.
type Input struct {
	Seconds float64 // the time step for animation

	// Drag is the pointer's movement with the left button down, rightward and downward in heights of the window.
	// Pan is the same with the right or the middle button, or with Shift and the left.
	Drag, Pan [2]float64
	Wheel     float64 // notches away from the user

	// Pinch is the natural logarithm of the factor by which two fingers spread, and Twist the degrees
	// that they turned clockwise. Their common movement is in Pan.
	Pinch, Twist float64
	// Pointer is the position of the pointer, or the midpoint of two fingers, from the centre of the window, in the units of Drag.
	Pointer [2]float64
	Focus   bool // a double click

	Pressed []Key // in order, without auto-repeat
	Held    []Key // down at any time since the last update

	Width, Height int // of the window, in pixels; 0 while it is minimised or has no area

	// The rest is for programs that draw their own controls. A page has HTML for that, and leaves these fields empty.

	Scale float64 // pixels per desktop point
	Trail []Mouse // every state of the mouse since the last update, in order
	Text  string  // typed or pasted, with \b for Backspace and \n for Enter
	// Shortcuts are the letters that were pressed with Ctrl or Command, by the keyboard's layout, as capitals with Shift.
	// They are not in Pressed.
	Shortcuts string
	Dropped   []string // paths of the files dropped on the window
	Closing   bool     // the close button was pressed, with [Options.AskToClose]
}

// Mouse is a position in pixels from the window's top left corner, and whether the left button or any other is down.
type Mouse struct {
	X, Y        float64
	Left, Other bool
}

// anyHeld reports whether any of the keys is held.
func (in Input) anyHeld(keys ...Key) bool {
	return slices.ContainsFunc(keys, func(key Key) bool { return slices.Contains(in.Held, key) })
}

// events accumulates a platform's input events between updates.
type events struct {
	input   Input
	down    []Key
	pointer [2]float64 // from the top left corner, in the platform's units
	height  float64    // of the window, in the same units
	fingers []finger
	motion  *[2]float64 // input.Drag or input.Pan while a button is down
	stale   bool        // the picture must be drawn again
	quit    bool
}

func (e *events) key(key Key, down bool) {
	switch at := slices.Index(e.down, key); {
	case down && at < 0:
		e.down = append(e.down, key)
		e.input.Pressed = append(e.input.Pressed, key)
	case !down && at >= 0:
		e.down = slices.Delete(e.down, at, at+1)
	}
}

// press starts a drag or a pan, which lasts until [events.release].
func (e *events) press(pan bool) {
	e.motion = &e.input.Drag
	if pan {
		e.motion = &e.input.Pan
	}
}

func (e *events) release() { e.motion = nil }

// move records the pointer's position. The window's height is in the same unit.
func (e *events) move(x, y, height float64) {
	if e.motion != nil && height > 0 {
		e.motion[0] += (x - e.pointer[0]) / height
		e.motion[1] += (y - e.pointer[1]) / height
	}
	e.pointer, e.height = [2]float64{x, y}, height
}

// setSize records the window's size in pixels, and updates [Input.Pointer] for it.
func (e *events) setSize(width, height int) {
	e.input.Width, e.input.Height = width, height
	if e.height > 0 && height > 0 {
		e.input.Pointer = [2]float64{e.pointer[0]/e.height - float64(width)/float64(2*height), e.pointer[1]/e.height - 0.5}
	}
}

// take returns the accumulated input and resets it.
func (e *events) take(seconds float64) Input {
	in := e.input
	e.input = Input{}
	in.Seconds = seconds
	in.Held = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.down, in.Pressed))))
	return in
}
