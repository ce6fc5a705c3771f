package main

import (
	"encoding/json"
	"errors"
	"syscall/js"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/internal/tool/viewer"
)

// page is the viewer's front end in a browser: it takes calls from web/engine.js, and tells that what to show.
type page struct {
	v     *viewer.Viewer
	drops *viewer.DropStore
	host  js.Value

	revision   int          // of the inspector that the page has
	thumbnails map[int]bool // that it has
	arrival    func()       // to run between the opening of an input and its first frame
	marks      string       // that the page has

	waiting []js.Value // callbacks of the calls whose effect is not on the screen yet
	calm    int        // updates since there was work
}

func newPage(v *viewer.Viewer, host js.Value) *page {
	p := &page{v: v, drops: viewer.NewDropStore(v), host: host, revision: -1}
	call := js.FuncOf(func(_ js.Value, args []js.Value) any {
		name, arguments, done := args[0].String(), args[1].String(), args[2]
		v.Do(func() { p.answer(name, arguments, done) })
		return nil
	})
	host.Call("start", call, asJSON(map[string]any{"examples": viewer.Examples(), "controls": viewer.Controls(), "views": scarp.Views()}))
	return p
}

// asJSON is for values that always have a JSON form.
func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// forUser returns a value's JSON form, with the paths of dropped files as the user knows them.
func forUser(value any) json.RawMessage { return json.RawMessage(viewer.AsDropped(asJSON(value))) }

func asBytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// answer carries out a call, and then calls done with an error's text or nothing, and any file that it has made.
func (p *page) answer(name, arguments string, done js.Value) {
	var r request
	var file []byte
	err := json.Unmarshal([]byte(arguments), &r)
	if err == nil {
		p.v.DismissError() // any error from now on is this call's
		file, err = p.perform(name, r)
	}
	switch {
	case errors.Is(err, errUnsaved):
		done.Invoke(err.Error())
	case err != nil:
		p.v.Fail(err)
		done.Invoke(viewer.AsDropped(err.Error()))
	case file != nil:
		done.Invoke("", asBytes(file))
	default:
		if p.waiting, p.calm = append(p.waiting, done), 0; len(p.waiting) == 1 {
			p.v.Do(p.settle)
		}
	}
}

// settle answers the waiting calls once their work is done and drawn.
func (p *page) settle() {
	const updates = 3 // before the frame, after it, and after the wait for the GPU
	if p.v.Working() {
		p.calm = 0
		time.AfterFunc(50*time.Millisecond, func() { p.v.Do(p.settle) })
		return
	}
	if p.calm++; p.calm < updates {
		p.v.Do(p.settle)
		return
	}
	p.changed()
	for _, done := range p.waiting {
		done.Invoke(viewer.AsDropped(p.v.State().Error))
	}
	p.waiting = nil
}

// changed sends the page the state, with the inspector and its thumbnails if it lacks them.
func (p *page) changed() {
	if arrival := p.arrival; arrival != nil && !p.v.Opening() {
		if p.arrival = nil; p.v.State().Error == "" {
			arrival()
		}
	}
	state, figures, images := p.v.State(), p.v.Figures(), map[string]any{}
	p.v.Rehearse = state.Ready // before that there is no view to keep alive
	status := map[string]any{"state": forUser(state), "link": p.v.Link(), "adapter": figures.Adapter, "figures": figures.Rows()}
	if state.Revision != p.revision {
		groups, known := p.v.Inspector(), p.thumbnails
		p.revision, p.thumbnails, status["groups"] = state.Revision, map[int]bool{}, forUser(groups)
		names := map[string]string{}
		for _, format := range append([]string{"toml", "png"}, fileformat.WithoutDots(meshformat.WriteExtensions())...) {
			names[format] = p.v.SuggestedName("." + format)
		}
		status["names"] = names
		for _, group := range groups {
			for _, m := range group.Maps {
				if p.thumbnails[m.ID] = true; !known[m.ID] {
					images[asJSON(m.ID)] = asBytes(m.Image.Pix)
				}
			}
		}
	}
	p.host.Call("tell", asJSON(status), images)
}

// drawn tells of a frame, and sends what is to be written over it if that differs.
func (p *page) drawn(width, height int) {
	p.host.Call("drawn")
	marks := p.v.Marks(width, height)
	for i := range marks {
		for _, point := range []*[2]float64{&marks[i].From, &marks[i].To} {
			point[0], point[1] = point[0]/float64(width), point[1]/float64(height)
		}
	}
	if text, err := json.Marshal(marks); err == nil && string(text) != p.marks { // a mark at the very eye has no place
		p.marks = string(text)
		p.host.Call("mark", p.marks)
	}
}
