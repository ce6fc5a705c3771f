package input

import "github.com/scarp3d/scarp/app"

// Controls pairs each gesture or key with what it does.
func Controls() [][2]string {
	return [][2]string{
		{"Drag", "Orbit, or look around"},
		{"Right or Shift drag", "Pan"},
		{"Wheel", "Zoom toward the pointer"},
		{"Double click", "Orbit about that point"},
		{"Two fingers", "Pan, zoom and turn"},
		{"F, G", "Fly, or walk on the ground"},
		{"W A S D, Q E", "Move, sink and rise; Shift hurries"},
		{"R", "Back to the first view"},
		{"X, V", "Wireframe, and the next view"},
		{"L", "Freeze the level of detail"},
		{"P", "Pause the wind"},
		{"I", "Figures"},
		{"H", "This help"},
		{"Ctrl+Z, Ctrl+Y", "Undo and redo"},
		{"Ctrl+S", "Save the scene"},
	}
}

// Keyboard binds the plain keys of [Controls]. The front ends handle those with Ctrl.
type Keyboard struct {
	Camera                    *Camera
	View                      *View
	Clock                     *Clock
	ToggleFigures, ToggleHelp func()
}

// Press acts on the keys that went down in one frame.
func (k Keyboard) Press(keys []app.Key) {
	for _, key := range keys {
		switch key {
		case "KeyF":
			k.toggleMode(Fly)
		case "KeyG":
			k.toggleMode(Walk)
		case "KeyX":
			k.View.toggleWireframe()
		case "KeyV":
			k.View.next()
		case "KeyR":
			k.Camera.Home()
		case "KeyL":
			k.Camera.Freeze(k.Camera.frozen == nil)
		case "KeyP":
			k.Clock.Paused = !k.Clock.Paused
		case "KeyI":
			k.ToggleFigures()
		case "KeyH", "Slash", "F1":
			k.ToggleHelp()
		}
	}
}

func (k Keyboard) toggleMode(mode Mode) {
	if k.Camera.mode == mode {
		mode = Orbit
	}
	k.Camera.SetMode(mode)
}
