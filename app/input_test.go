package app

import (
	"reflect"
	"testing"
)

func TestGesturesWithinOneFrameAreKept(t *testing.T) {
	var e events
	e.move(10, 10, 100)
	e.press(false)
	e.move(60, 35, 100)
	e.release()
	e.move(0, 0, 100)
	e.press(true)
	e.move(0, -50, 100)
	e.key("KeyX", true)
	e.key("KeyX", false)
	e.key("KeyW", true)
	want := Input{Seconds: 1, Drag: [2]float64{0.5, 0.25}, Pan: [2]float64{0, -0.5}, Pressed: []Key{"KeyX", "KeyW"}, Held: []Key{"KeyW", "KeyX"}}
	if got := e.take(1); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	e.key("KeyW", true) // auto-repeat
	e.move(25, -50, 100)
	want = Input{Seconds: 1, Pan: [2]float64{0.25, 0}, Held: []Key{"KeyW"}}
	if got := e.take(1); !reflect.DeepEqual(got, want) {
		t.Errorf("then got %+v, want %+v", got, want)
	}
}
