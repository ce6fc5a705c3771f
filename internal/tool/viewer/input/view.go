package input

import (
	"slices"

	"github.com/scarp3d/scarp"
)

// View is the choice of what the picture shows: the shaded scene, the wireframe or a debug view.
type View struct {
	current  scarp.View
	previous scarp.View // the last that was not the wireframe
	onChange func()
}

// NewView returns the shaded view.
func NewView(onChange func()) *View { return &View{scarp.Shaded, scarp.Shaded, onChange} }

// Current returns the chosen view.
func (v *View) Current() scarp.View { return v.current }

// Set chooses a view.
func (v *View) Set(view scarp.View) {
	if view != scarp.Wireframe {
		v.previous = view
	}
	if view != v.current {
		v.current = view
		v.onChange()
	}
}

func (v *View) toggleWireframe() {
	if v.current == scarp.Wireframe {
		v.Set(v.previous)
	} else {
		v.Set(scarp.Wireframe)
	}
}

func (v *View) next() {
	views := scarp.Views()
	v.Set(views[(slices.Index(views, v.current)+1)%len(views)])
}
