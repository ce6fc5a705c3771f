package main

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/internal/tool/viewer"
	"github.com/scarp3d/scarp/internal/tool/viewer/dropstore"
	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
)

// page is the viewer's front end in a browser: it takes calls from web/engine.js, and sends it what to show.
type page struct {
	v     *viewer.Viewer
	drops *dropstore.Store
	host  js.Value

	revision   int          // of the inspector, as last sent
	thumbnails map[int]bool // IDs of those that the page has
	afterOpen  func()       // to run between the opening of an input and its first frame
	marks      string       // as last sent, in JSON

	waiting     []js.Value // callbacks of the calls whose effect is not on the screen yet
	idleUpdates int        // since the viewer was last working
	saves       []func()   // calls that wait for a preview to be replaced
}

func newPage(v *viewer.Viewer, host js.Value) *page {
	p := &page{v: v, drops: dropstore.New(v.Document, v.Notices), host: host, revision: -1}
	v.Loader.Drafts, v.Devices.WarmUps, v.Devices.Precompiles = true, true, true
	call := js.FuncOf(func(_ js.Value, args []js.Value) any {
		name, arguments, done := args[0].String(), args[1].String(), args[2]
		v.Queue.Post(func() { p.answer(name, arguments, done) })
		return nil
	})
	host.Call("start", call, asJSON(map[string]any{"examples": gallery.Examples(), "controls": input.Controls(), "views": scarp.Views()}))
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

// userJSON returns a value's JSON form, with the paths of dropped files as the user knows them.
func userJSON(value any) json.RawMessage { return json.RawMessage(dropstore.AsDropped(asJSON(value))) }

func asBytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// answer carries out a call, and then calls done with an error's text or nothing, and any file that it has made.
func (p *page) answer(name, arguments string, done js.Value) {
	if (name == "screenshot" || name == "mesh") && p.awaitsScene() { // these are of the real scene
		p.saves = append(p.saves, func() { p.answer(name, arguments, done) })
		return
	}
	var r request
	var file []byte
	err := json.Unmarshal([]byte(arguments), &r)
	if err == nil {
		p.v.Notices.Dismiss() // any error from now on is this call's
		file, err = p.perform(name, r)
	}
	switch {
	case errors.Is(err, errUnsaved):
		done.Invoke(err.Error())
	case err != nil:
		p.v.Notices.Fail(err)
		done.Invoke(dropstore.AsDropped(err.Error()))
	case file != nil:
		done.Invoke("", asBytes(file))
	default:
		p.waiting, p.idleUpdates = append(p.waiting, done), 0
	}
}

// awaitsScene reports whether the picture is a preview that the real scene is going to replace.
func (p *page) awaitsScene() bool {
	return p.v.Display.Previewing() && (p.v.Loader.Working() || !p.v.Loader.Drafting())
}

// updated answers the waiting calls once their work is done and drawn. While the loader works, it is the loader that causes updates.
func (p *page) updated() {
	if !p.awaitsScene() {
		for _, save := range p.saves {
			p.v.Queue.Post(save)
		}
		p.saves = nil
	}
	if len(p.waiting) == 0 || p.v.Loader.Working() {
		p.idleUpdates = 0
		return
	}
	const updates = 3 // before the frame, after it, and after the wait for the GPU
	p.idleUpdates++
	if p.idleUpdates < updates {
		p.v.Queue.Wake()
		return
	}
	p.changed()
	for _, done := range p.waiting {
		done.Invoke(dropstore.AsDropped(p.v.State().Error))
	}
	p.waiting = nil
}

// changed sends the page the state, with the inspector and its thumbnails if it lacks them.
func (p *page) changed() {
	if afterOpen := p.afterOpen; afterOpen != nil && !p.v.Loader.Opening() {
		p.afterOpen = nil
		if p.v.State().Error == "" {
			afterOpen()
		}
	}
	state, figures, images := p.v.State(), p.v.Meter.Figures(), map[string]any{}
	status := map[string]any{"state": userJSON(state), "link": p.v.Link(), "adapter": figures.Adapter, "figures": figures.Rows()}
	if state.Revision != p.revision {
		groups, known := p.v.Inspector.Groups(), p.thumbnails
		p.revision, p.thumbnails, status["groups"] = state.Revision, map[int]bool{}, userJSON(groups)
		names := map[string]string{}
		for _, format := range append([]string{"toml", "png"}, fileformat.WithoutDots(meshformat.WriteExtensions())...) {
			names[format] = p.v.Saver.SuggestedName("." + format)
		}
		status["names"] = names
		for _, group := range groups {
			for _, m := range group.Maps {
				p.thumbnails[m.ID] = true
				if !known[m.ID] {
					images[asJSON(m.ID)] = asBytes(m.Image.Pix)
				}
			}
		}
	}
	p.host.Call("tell", asJSON(status), images)
}

// drawn sends the marks to draw over a frame, if they have changed.
func (p *page) drawn(width, height int) {
	marks := p.v.Display.Marks(width, height)
	for i := range marks {
		for _, point := range []*[2]float64{&marks[i].From, &marks[i].To} {
			point[0], point[1] = point[0]/float64(width), point[1]/float64(height)
		}
	}
	if text, err := json.Marshal(marks); err == nil && string(text) != p.marks { // a mark exactly at the eye projects to NaN, which JSON refuses
		p.marks = string(text)
		p.host.Call("mark", p.marks)
	}
}
