package viewer

import (
	"errors"
	"maps"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/scenefile"
)

// origin is an input that was opened. All the steps that were made from it share one.
type origin struct {
	input, name string
	example     Example
	left        *pose // how the user last looked at it, once another has been opened
	sliders     map[string]Slider

	clean    *scenefile.Document // as it was opened or last saved
	file     *sceneFile          // or nil
	missing  bool                // that file has been deleted
	answered *Question           // about that file, until the answer has been acted on
}

// title is the name of the scene file, or else of the input.
func (o *origin) title() string {
	if o.file != nil {
		return nameOf(o.file.path)
	}
	return o.name
}

// pose is what undoing an Open must bring back besides the document.
type pose struct {
	camera scarp.Camera
	frozen *scarp.Camera
	view   scarp.View
	mode   Mode
	moved  bool
}

// step is a state that undo can return to. It never changes.
type step struct {
	origin *origin
	doc    *scenefile.Document
	base   *scenefile.Document // as the input has it, or the scene file that it was saved as
}

// history is the steps before and after the one that the user wants, which may still be on its way.
type history struct {
	past, future []*step
	want         *step
	sliding      string // the key that is being dragged
}

const mostSteps = 500

func (h *history) push(s *step) {
	if h.want != nil {
		h.past = append(h.past[max(len(h.past)-mostSteps+1, 0):], h.want)
	}
	h.want, h.future, h.sliding = s, nil, ""
}

// retreat gives up the wanted step for one that is known to work.
func (h *history) retreat(to *step) {
	if i := slices.Index(h.past, to); i >= 0 {
		h.past, h.sliding = h.past[:i], ""
	} else if i := slices.Index(h.future, to); i >= 0 {
		h.future = h.future[:i]
	}
	h.want = to
}

func (v *Viewer) shift(from, to *[]*step) {
	if last := len(*from) - 1; last >= 0 {
		v.want, *from, *to, v.sliding = (*from)[last], (*from)[:last], append(*to, v.want), ""
		v.DismissError()
	}
}

// Undo takes back the last change, drag, drop or reload.
func (v *Viewer) Undo() { v.shift(&v.past, &v.future) }

// Redo takes back the last Undo.
func (v *Viewer) Redo() { v.shift(&v.future, &v.past) }

// Set changes a setting, and ends a drag of it. The value is as --set takes it.
func (v *Viewer) Set(key, value string) {
	v.Slide(key, value)
	v.EndSlide()
}

// Slide is Set for the values that a drag passes through. All of them make one step.
func (v *Viewer) Slide(key, value string) {
	v.edit(key, func(doc *scenefile.Document) error {
		switch key {
		case "camera.eye", "camera.target", "camera.span": // the rest of the camera stays where it is now
			return errors.Join(v.putCamera(doc), doc.Set(key, value))
		case "camera.view":
			for _, placing := range placingKeys {
				doc.Unset(placing)
			}
		}
		return doc.Set(key, value)
	})
}

// EndSlide ends a drag.
func (v *Viewer) EndSlide() { v.sliding = "" }

// Reset gives a setting the value that the input has for it, or else its default.
func (v *Viewer) Reset(key string) {
	v.EndSlide()
	v.edit("", func(doc *scenefile.Document) error {
		if value, ok := valuesOf(v.want.base)[key]; ok {
			return doc.Set(key, value)
		}
		doc.Unset(key)
		return nil
	})
}

func (v *Viewer) edit(sliding string, change func(*scenefile.Document) error) {
	if v.want == nil {
		v.Fail(errNoScene)
		return
	}
	next := &step{v.want.origin, v.want.doc.Clone(), v.want.base}
	if err := errors.Join(change(next.doc), v.fitWater(next.doc)); err != nil {
		v.Fail(err)
		v.inspectAgain() // the control that was refused shows its old value again
		return
	}
	switch {
	case maps.Equal(valuesOf(next.doc), valuesOf(v.want.doc)):
		return
	case sliding != "" && sliding == v.sliding:
		v.want = next
	default:
		v.push(next)
	}
	v.sliding = sliding
	v.DismissError()
}

var errNoScene = errors.New("no scene is open yet")

func valuesOf(doc *scenefile.Document) map[string]string { return maps.Collect(doc.Given()) }

// Edits returns the settings that differ from the input's own, as key=value, but for the camera's place.
func (v *Viewer) Edits() (sets []string) {
	if v.want == nil {
		return nil
	}
	base := valuesOf(v.want.base)
	for key, value := range v.want.doc.Given() {
		if old, ok := base[key]; (!ok || old != value) && key != "camera.eye" && key != "camera.target" {
			sets = append(sets, key+"="+value)
		}
	}
	return sets
}
