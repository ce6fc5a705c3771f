package viewer

import (
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/scenefile"
)

// Session is what another process needs to carry on from the last picture that was drawn. It lacks the history.
type Session struct {
	Input, Name, Example, Saved string
	Given                       []string // all of the document's settings, as key=value

	Camera  scarp.Camera
	Frozen  *scarp.Camera
	View    scarp.View
	Mode    Mode
	Figures bool
}

// Session returns nil until there has been a picture.
func (v *Viewer) Session() *Session {
	if v.good == nil || v.good != v.shown {
		return nil
	}
	o := v.good.origin
	s := &Session{o.input, o.name, o.example.Name, o.saved, nil, v.camera, v.frozen, v.view, v.mode, v.figures}
	for key, value := range v.good.doc.Given() {
		s.Given = append(s.Given, key+"="+value)
	}
	return s
}

// Resume opens a session.
func (v *Viewer) Resume(s *Session) {
	o := &origin{input: s.Input, name: s.Name, saved: s.Saved, left: &pose{s.Camera, s.Frozen, s.View, s.Mode}}
	if i := slices.IndexFunc(gallery, func(e Example) bool { return e.Name == s.Example }); i >= 0 {
		o.example = gallery[i]
	}
	v.ShowFigures(s.Figures)
	v.start(plan{input: s.Name, make: func(*step) (*step, error) {
		next, err := openStep(o, nil)
		if err != nil { // it is whole only with the settings
			return openStep(o, s.Given)
		}
		return next, replaceAll(next.doc, s.Given)
	}})
}

func replaceAll(doc *scenefile.Document, sets []string) error {
	for key := range valuesOf(doc) {
		doc.Unset(key)
	}
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		if err := doc.Set(key, value); err != nil {
			return err
		}
	}
	return nil
}
