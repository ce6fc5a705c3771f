package document

import "slices"

// maxUndoSteps bounds the history's memory. Each step holds a copy of the settings, but no images or meshes.
const maxUndoSteps = 500

// History is the current step, with the undo and redo stacks. Only the other parts of the [Document] change it.
type History struct {
	undo, redo []*Step // the top of each is last
	current    *Step
	dragKey    string // the setting whose slider is being dragged, if any
}

// Current returns the step that the user last asked for, whose scene may not be built yet. It is nil until an input has loaded.
func (h *History) Current() *Step { return h.current }

// Depth returns how many steps can be undone and redone.
func (h *History) Depth() (undo, redo int) { return len(h.undo), len(h.redo) }

func (h *History) push(s *Step) {
	if h.current != nil {
		h.undo = append(h.undo[max(len(h.undo)-maxUndoSteps+1, 0):], h.current)
	}
	h.current, h.redo, h.dragKey = s, nil, ""
}

// shift makes the top of one stack current, and puts the step that was current on the other.
func (h *History) shift(from, to *[]*Step) (ok bool) {
	top := len(*from) - 1
	if top < 0 {
		return false
	}
	*to = append(*to, h.current)
	h.current, *from, h.dragKey = (*from)[top], (*from)[:top], ""
	return true
}

// rollBack makes current a step that is known to work, and drops the steps between it and the one that failed.
func (h *History) rollBack(to *Step) {
	if i := slices.Index(h.undo, to); i >= 0 {
		h.undo, h.dragKey = h.undo[:i], ""
	} else if i := slices.Index(h.redo, to); i >= 0 {
		h.redo = h.redo[:i]
	}
	h.current = to
}
