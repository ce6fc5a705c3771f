package viewer

import (
	"cmp"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fetch/serverwait"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
)

// State is what a front end shows besides the picture, the inspector and the figures.
type State struct {
	Name    string `json:"name"`    // of the input, for titles and the names of files
	Example string `json:"example"` // the name of the gallery's example, if one is open
	Lesson  string `json:"lesson"`  // that example's text
	Unsaved bool   `json:"unsaved"` // as [document.Files.Unsaved] reports
	Ready   bool   `json:"ready"`   // a picture has been shown
	Preview bool   `json:"preview"` // the picture is a rough one, of a scene that is still being prepared

	Busy    string   `json:"busy"` // what is being read
	Error   string   `json:"error"`
	Message string   `json:"message"`
	Asking  bool     `json:"-"`     // there is a [document.Files.Question]
	Notes   []string `json:"notes"` // from loading the scene

	View    scarp.View `json:"view"`
	Mode    input.Mode `json:"mode"`
	CanWalk bool       `json:"canWalk"`
	Frozen  bool       `json:"frozen"`
	Windy   bool       `json:"windy"` // the scene moves unless it is paused
	Paused  bool       `json:"paused"`
	Help    bool       `json:"help"`
	Figures bool       `json:"figures"`
	CanUndo bool       `json:"canUndo"`
	CanRedo bool       `json:"canRedo"`

	Revision int `json:"revision"` // increases whenever the inspector may have changed
}

// State collects the state from the viewer's parts.
func (v *Viewer) State() State {
	undo, redo := v.History.Depth()
	s := State{
		Unsaved: v.Files.Unsaved(), Ready: v.Display.LastDrawn() != nil || v.Display.Previewing(), Preview: v.Display.Previewing(),
		Busy: v.busy(), Error: v.Notices.Failure(), Message: v.Notices.Message(), Asking: v.Files.Question() != nil,
		View: v.View.Current(), Mode: v.Camera.Mode(), Frozen: v.Camera.Frozen() != nil, Help: v.HelpShown, Figures: v.Meter.Enabled(),
		Windy: v.Clock.Windy(), Paused: v.Clock.Paused,
		CanUndo: undo > 0, CanRedo: redo > 0, Revision: v.Inspector.Revision(),
	}
	if b := v.Loader.Shown(); b != nil {
		s.Name, s.Example, s.Lesson = b.Source.Title(), b.Source.Example.Name, b.Source.Example.Text
		s.Notes, s.CanWalk = b.Notes, b.Scene.Terrain != nil
	}
	return s
}

// busy says what the viewer is doing, and whether that waits for a server.
// An idle viewer shows no wait, since it could only be for an input that is no longer open.
func (v *Viewer) busy() string {
	status := cmp.Or(v.Loader.Status(), v.Display.Status())
	if wait := serverwait.Status(); status != "" && wait != "" {
		return status + ": " + wait
	}
	return status
}
