package desktop

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/drop"
)

// dialog is a question that must be answered before anything else is done.
type dialog struct {
	title, text string
	cause       string      // an error, shown under the text
	table       [][3]string // with its heading, if any
	choices     []choice    // Escape picks the last
	chosen      int         // index of the one that Enter picks

	question *document.Question // the document's question that it asks, if any
}

type choice struct {
	label string
	do    func() // or nil
}

// guardUnsaved calls then, which would close the scene, but first asks what to do with any unsaved work.
func (c *controls) guardUnsaved(verb string, then func()) {
	switch {
	case !c.write(): // a failure to save must be seen
	case !c.v.Files.Unsaved():
		then()
	default:
		c.menu, c.dialog = nil, &dialog{
			title:   "Save the changes to “" + c.v.State().Name + "”?",
			text:    "The scene has changes that are not in any file. Save them before " + verb + ", or discard them.",
			choices: []choice{{"Save", func() { c.saveSceneThen(then) }}, {"Discard", then}, {"Cancel", nil}},
		}
	}
}

func (c *controls) askToQuit() { c.guardUnsaved("quitting", c.quit) }

// drop takes files, from the chooser or dropped on the window.
func (c *controls) drop(paths []string) {
	if len(paths) == 0 {
		return
	}
	then := func() { c.v.Loader.Start(drop.Job(paths)) }
	if drop.Replaces(c.v.History.Current(), paths) {
		c.guardUnsaved("opening "+filepath.Base(weburl.Redact(paths[0])), then)
	} else {
		then()
	}
}

func (c *controls) askToReplace(path string, then func()) {
	c.dialog = &dialog{
		title:   "Replace " + filepath.Base(path) + "?",
		text:    "There is already a file of that name in " + filepath.Dir(path) + ". What it holds would be lost.",
		choices: []choice{{"Replace", then}, {"Cancel", nil}}, chosen: 1,
	}
}

// syncQuestion opens a dialogue for the document's question, if it has one, and closes that of a question that is gone.
// If the answer lets a save go ahead, then is called after the save. It may be nil.
func (c *controls) syncQuestion(then func()) {
	q := c.v.Files.Question()
	if d := c.dialog; d != nil && d.question != nil && d.question != q {
		c.dialog = nil
	}
	if q == nil || c.dialog != nil {
		return
	}
	answer := func(keepMine bool) func() {
		return func() {
			c.v.Files.Answer(keepMine)
			if q.Saving {
				c.pendingSave = pendingSave{q.Path, then}
			}
		}
	}
	d := &dialog{title: filepath.Base(q.Path) + " has changed on disk", question: q, chosen: 2}
	c.menu, c.dialog = nil, d
	if q.Unreadable != nil {
		d.text = "It cannot be read now, so your changes cannot be merged into it. Replacing it loses what was written there."
		d.cause = q.Unreadable.Error()
		d.choices = []choice{{"Save as…", func() { c.v.Files.Postpone(); c.saveSceneAsThen(then) }}, {"Replace", answer(true)}, {"Cancel", c.v.Files.Postpone}}
		return
	}
	d.text = "You have changed " + pick(len(q.Conflicts) == 1, "this", "these") + " too. Whichever you choose, all the other changes are merged."
	d.choices = []choice{{"Keep mine", answer(true)}, {"Use the file's", answer(false)}, {pick(q.Saving, "Cancel", "Decide later"), c.v.Files.Postpone}}
	d.table = [][3]string{{"Setting", "Mine", "The file's"}}
	for _, conflict := range q.Conflicts {
		d.table = append(d.table, [3]string{conflict.Key, cmp.Or(conflict.Mine, "removed"), cmp.Or(conflict.Theirs, "removed")})
	}
}

func (c *controls) answer(index int) {
	do := c.dialog.choices[index].do
	c.dialog = nil
	if do != nil {
		do()
	}
}

// navigateDialog moves among the choices with Tab and the arrows, and takes one with Enter or Escape.
func (c *controls) navigateDialog(in *app.Input) {
	d := c.dialog
	for _, key := range in.Pressed {
		switch key {
		case "ArrowLeft":
			d.chosen = max(d.chosen-1, 0)
		case "ArrowRight":
			d.chosen = min(d.chosen+1, len(d.choices)-1)
		case "Tab":
			d.chosen = (d.chosen + 1) % len(d.choices)
		case "Enter", "NumpadEnter": // not from the text, in which a held key repeats
			c.answer(d.chosen)
			return
		case "Escape":
			c.answer(len(d.choices) - 1)
			return
		}
	}
}

func (c *controls) showDialog() {
	d := c.dialog
	width, pad, rowStep := min(c.pt(pick(d.table != nil, 540.0, 440)), c.windowRect.W-c.pt(16)), c.pt(18), c.pt(24)
	lines := c.body.wrap(d.text, width-2*pad)
	frame := c.pt(10 + 34 + 4 + 14 + 30 + 16) // the title, the buttons and the space around them
	lines = lines[:max(min(len(lines), (c.windowRect.H-frame)/c.body.height), 0)]
	height, cause := frame+len(lines)*c.body.height, c.small.wrap(d.cause, width-2*pad)
	cause = cause[:max(min(len(cause), (c.windowRect.H-height-c.pt(8))/c.small.height), 0)]
	if len(cause) > 0 {
		height += len(cause)*c.small.height + c.pt(8)
	}
	table := d.table
	if available := min((c.windowRect.H-height-c.pt(28))/rowStep, 10); len(table) > available {
		table = slices.Clone(table[:max(available, 0)])
		if last := len(table) - 1; last >= 0 {
			table[last] = [3]string{fmt.Sprintf("and %d more", len(d.table)-max(last, 1))}
		}
	}
	if len(table) > 0 {
		height += len(table)*rowStep + c.pt(20)
	}
	r, answer := middle(c.windowRect, width, height), -1
	c.modalBackdrop(0.45)
	c.window("dialog", dialogLayer, r, func() {
		c.card(r, slate)
		r = inset(r, pad, c.pt(10))
		if c.heading(d.title, cutTop(&r, c.pt(34))) {
			answer = len(d.choices) - 1
		}
		cutTop(&r, c.pt(4))
		c.lines(c.body, lines, cutTop(&r, len(lines)*c.body.height), dim)
		if len(table) > 0 {
			cutTop(&r, c.pt(12))
			c.showTable(table, cutTop(&r, len(table)*rowStep+c.pt(8)), rowStep)
		}
		cutTop(&r, c.pt(8))
		c.lines(c.small, cause, r, rust)
		cutBottom(&r, c.pt(6))
		foot := cutBottom(&r, c.pt(30))
		for i, choice := range slices.Backward(d.choices) {
			b := button{label: choice.label, on: i == d.chosen, filled: true}
			if c.button(b, cutRight(&foot, max(c.widthOf(b), min(c.pt(80), r.W/4)))).pressed {
				answer = i
			}
			cutRight(&foot, c.pt(8))
		}
	}, nil)
	if answer >= 0 {
		c.answer(answer)
	}
}

func (c *controls) showTable(table [][3]string, r mu.Rect, rowStep int) {
	c.box(r, corner, sunken)
	r = inset(r, c.pt(10), c.pt(4))
	for i, cells := range table {
		row, face := cutTop(&r, rowStep), pick(i == 0, c.small, c.body)
		for j, cell := range cells {
			place := cutLeft(&row, r.W*pick(j == 0, 42, 29)/100)
			place.W -= c.pt(8)
			c.text(face, face.elideStart(cell, place.W), place, left, pick(i == 0, faint, pick(j == 0, ochre, bright)))
		}
	}
}

// elideStart shortens a text from its start until it fits in a width, since the end of a path or a key tells most.
func (t *typeface) elideStart(text string, width int) string {
	shown := []rune(text)
	for len(shown) > 2 && t.width(string(shown)) > width {
		shown = shown[1:]
		shown[0] = '…'
	}
	return string(shown)
}
