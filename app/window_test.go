package app

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/gpu"
)

// scriptedSystem is a window system that runs the next of its steps at each wait.
type scriptedSystem struct {
	windowSystem
	width int
	steps []func()
	log   []string
}

func (s *scriptedSystem) size() (width, height int) { return s.width, 1 }
func (s *scriptedSystem) poll()                     {}

func (s *scriptedSystem) wait() {
	s.log = append(s.log, "sleep")
	s.steps[0]()
	s.steps = s.steps[1:]
}

func TestLoopDrawsOnlyWhenItMust(t *testing.T) {
	s := &scriptedSystem{width: 10}
	w := &Window{system: s}
	var nextFailure error
	s.steps = []func(){
		func() { w.events.move(5, 5, 1) }, // a hover
		func() { w.events.input.Wheel = 1 },
		func() { s.width, nextFailure = 20, fmt.Errorf("drawing: %w", gpu.ErrSurfaceOutdated) },
		func() { s.width, w.events.input.Wheel = 0, 1 }, // minimised, and changed meanwhile
		func() { s.width = 20 },
		w.Quit,
	}
	err := w.loop(func(in Input) bool { return in.Wheel != 0 }, func() error { return nil }, func(width, _ int) (err error) {
		s.log = append(s.log, fmt.Sprint(width))
		err, nextFailure = nextFailure, nil
		return err
	})
	const want = "10 sleep sleep 10 sleep 20 20 sleep sleep 20 sleep"
	if got := strings.Join(s.log, " "); err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestLoopStopsAtAnError(t *testing.T) {
	broken := errors.New("broken")
	for name, results := range map[string][2]error{"of a frame": {broken, nil}, "reported late": {nil, broken}} {
		w := &Window{system: &scriptedSystem{width: 10}}
		err := w.loop(func(Input) bool { return false }, func() error { return results[1] }, func(_, _ int) error { return results[0] })
		if !errors.Is(err, broken) {
			t.Errorf("an error %s gives %v", name, err)
		}
	}
}
