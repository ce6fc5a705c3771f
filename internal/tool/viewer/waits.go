package viewer

import (
	"cmp"

	"github.com/scarp3d/scarp/internal/fetch/serverwait"
)

// watchServers brings about an update each time the countdown for a busy server changes.
func (v *Viewer) watchServers() (stop func()) { return serverwait.Watch(func() { v.Do(func() {}) }) }

// busy says what the viewer is doing, or waiting for. An idle viewer shows no wait, which can only be for an input that it has left.
func (v *Viewer) busy() string {
	doing := cmp.Or(v.opening, v.editing, v.stage.streaming())
	if wait := serverwait.Status(); doing != "" && wait != "" {
		return doing + ": " + wait
	}
	return doing
}
