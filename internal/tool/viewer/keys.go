package viewer

import (
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
)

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
		{"I", "Figures"},
		{"H", "This help"},
		{"Ctrl+Z, Ctrl+Y", "Undo and redo"},
		{"Ctrl+S", "Save the scene"},
	}
}

func (v *Viewer) pressKeys(in app.Input) {
	toggle := func(mode Mode) {
		if v.mode == mode {
			mode = Orbit
		}
		v.SetMode(mode)
	}
	for _, key := range in.Pressed {
		switch key {
		case "KeyF":
			toggle(Fly)
		case "KeyG":
			toggle(Walk)
		case "KeyX":
			if v.view == scarp.Wireframe {
				v.SetView(v.plain)
			} else {
				v.SetView(scarp.Wireframe)
			}
		case "KeyV":
			views := scarp.Views()
			v.SetView(views[(slices.Index(views, v.view)+1)%len(views)])
		case "KeyR":
			v.Home()
		case "KeyL":
			v.Freeze(v.frozen == nil)
		case "KeyI":
			v.ShowFigures(!v.figures)
		case "KeyH", "Slash", "F1":
			v.ShowHelp(!v.help)
		}
	}
}
