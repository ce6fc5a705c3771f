package document

import (
	"errors"

	"github.com/scarp3d/scarp/scenefile"
)

// Editor turns changes to settings into steps of the history. It shows its errors as notices.
type Editor struct {
	host    Host
	history *History
}

// Undo takes back the last edit, drag, drop or reload.
func (e *Editor) Undo() {
	if h := e.history; h.shift(&h.undo, &h.redo) {
		e.host.Notices.Dismiss()
	}
}

// Redo takes back the last Undo.
func (e *Editor) Redo() {
	if h := e.history; h.shift(&h.redo, &h.undo) {
		e.host.Notices.Dismiss()
	}
}

// Set changes a setting, and ends any drag. The value is as --set takes it.
func (e *Editor) Set(key, value string) {
	e.Slide(key, value)
	e.EndSlide()
}

// Slide is Set for the values that a slider's drag passes through. Together they make one step.
func (e *Editor) Slide(key, value string) {
	e.edit(key, func(doc *scenefile.Document) error {
		switch key {
		case "camera.eye", "camera.target", "camera.span": // the rest of the camera stays where it is now
			return errors.Join(e.StoreCamera(doc), doc.Set(key, value))
		case "camera.view": // a stored pose would override it
			for _, pose := range poseKeys {
				doc.Unset(pose)
			}
		}
		return doc.Set(key, value)
	})
}

// EndSlide ends a drag.
func (e *Editor) EndSlide() { e.history.dragKey = "" }

// Reset gives a setting its value in [Step.Base], or else its default.
func (e *Editor) Reset(key string) {
	e.EndSlide()
	e.edit("", func(doc *scenefile.Document) error {
		if value, ok := Values(e.history.current.Base)[key]; ok {
			return doc.Set(key, value)
		}
		doc.Unset(key)
		return nil
	})
}

// edit applies a change to a copy of the current step. While dragKey stays the same and is not empty,
// the result replaces the current step instead of following it.
func (e *Editor) edit(dragKey string, change func(*scenefile.Document) error) {
	h := e.history
	if h.current == nil {
		e.host.Notices.Fail(ErrNoScene)
		return
	}
	next := h.current.Clone()
	if err := errors.Join(change(next.Doc), fitWater(next.Doc, h.current, e.host.Viewpoint)); err != nil {
		e.host.Notices.Fail(err)
		e.host.OnReject()
		return
	}
	switch {
	case sameValues(next.Doc, h.current.Doc):
		return
	case dragKey != "" && dragKey == h.dragKey:
		h.current = next
	default:
		h.push(next)
	}
	h.dragKey = dragKey
	e.host.Notices.Dismiss()
}
