// Package viewer is all of the interactive viewer that the desktop and the page share: the open document and its
// history, loading, cameras, the inspector's model and the figures. A front end shows its [State] and calls its methods.
//
// Every method but [Viewer.Do] belongs to the goroutine that calls [Viewer.Run].
package viewer

import (
	"sync"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
)

// Viewer is a scene and the way that the user is looking at it.
type Viewer struct {
	// Rehearse has each new input made ready on a second device, so that its first frame does not hold up the window.
	Rehearse bool

	inbox inbox
	history
	loading
	steering
	stage stage
	next  *stage // that is about to take over

	presenting chan struct{} // closed once there is a window with a frame

	shown *built // nil until a scene has loaded
	good  *built // the last that could be drawn
	stale bool   // the scene must be drawn again

	width, height int // of the picture, though a frame may be drawn smaller

	view, plain   scarp.View // plain is what the wireframe key goes back to
	help, figures bool
	failure, news string
	question      *Question
	compared      comparison

	groups   []Group // or nil if they are out of date
	revision int
	thumbs   thumbnails
}

// New returns a viewer with nothing open.
func New() *Viewer {
	return &Viewer{view: scarp.Shaded, plain: scarp.Shaded, steering: steering{mode: Orbit}, presenting: make(chan struct{})}
}

// inbox holds the work that other goroutines have left.
type inbox struct {
	sync.Mutex
	work []func()
	wake func()
}

// Do has f run at the start of the next update, and brings one about. It is safe from any goroutine.
func (v *Viewer) Do(f func()) {
	v.inbox.Lock()
	v.inbox.work = append(v.inbox.work, f)
	wake := v.inbox.wake
	v.inbox.Unlock()
	if wake != nil {
		wake()
	}
}

func (v *Viewer) wakeWith(wake func()) {
	v.inbox.Lock()
	defer v.inbox.Unlock()
	v.inbox.wake = wake
}

func (v *Viewer) emptyInbox() {
	v.inbox.Lock()
	work := v.inbox.work
	v.inbox.work = nil
	v.inbox.Unlock()
	for _, f := range work {
		f()
	}
}

// update applies input, and reports whether the scene must be drawn again.
func (v *Viewer) update(in app.Input) (stale bool) {
	if min(in.Width, in.Height) > 0 {
		v.width, v.height = in.Width, in.Height
	}
	v.emptyInbox()
	if in.Dropped != nil {
		v.Drop(in.Dropped)
	}
	v.pressKeys(in)
	v.steer(in)
	v.rebuild()
	return v.stale
}

// State is what a front end shows besides the picture, the inspector and the figures.
type State struct {
	Name    string `json:"name"`    // of the input, for titles and the names of files
	Example string `json:"example"` // if the gallery's is open
	Lesson  string `json:"lesson"`
	Unsaved bool   `json:"unsaved"` // as [Viewer.Unsaved] reports
	Ready   bool   `json:"ready"`   // a picture has been shown

	Busy    string   `json:"busy"` // what is being read
	Error   string   `json:"error"`
	Message string   `json:"message"`
	Asking  bool     `json:"-"`     // there is a [Viewer.Question]
	Notes   []string `json:"notes"` // of the load

	View    scarp.View `json:"view"`
	Mode    Mode       `json:"mode"`
	CanWalk bool       `json:"canWalk"`
	Frozen  bool       `json:"frozen"`
	Help    bool       `json:"help"`
	Figures bool       `json:"figures"`
	CanUndo bool       `json:"canUndo"`
	CanRedo bool       `json:"canRedo"`

	Revision int `json:"revision"` // rises whenever the inspector differs
}

// State returns the state as it is now.
func (v *Viewer) State() State {
	s := State{
		Unsaved: v.Unsaved(), Ready: v.good != nil, Busy: v.busy(), Error: v.failure, Message: v.news,
		View: v.view, Mode: v.mode, Frozen: v.frozen != nil, Help: v.help, Figures: v.figures,
		CanUndo: len(v.past) > 0, CanRedo: len(v.future) > 0, Revision: v.revision, Asking: v.Question() != nil,
	}
	if b := v.shown; b != nil {
		s.Name, s.Example, s.Lesson = b.origin.title(), b.origin.example.Name, b.origin.example.Text
		s.Notes, s.CanWalk = b.Notes, b.Scene.Terrain != nil
	}
	return s
}

// Fail shows an error until it is dismissed, or the user changes the scene.
func (v *Viewer) Fail(err error) { v.failure, v.news = weburl.RedactText(err.Error()), "" }

// Tell shows a message likewise.
func (v *Viewer) Tell(message string) { v.failure, v.news = "", message }

// DismissError takes away the error or the message.
func (v *Viewer) DismissError() { v.Tell("") }

// SetView chooses what the picture shows.
func (v *Viewer) SetView(view scarp.View) {
	if view != scarp.Wireframe {
		v.plain = view
	}
	if view != v.view {
		v.view, v.stale = view, true
		v.inspectAgain()
	}
}

// ShowHelp shows or hides the list of [Controls].
func (v *Viewer) ShowHelp(on bool) { v.help = on }

// ShowFigures starts or stops the measuring of frames.
func (v *Viewer) ShowFigures(on bool) {
	v.figures, v.stale = on, v.stale || on && !v.figures
}
