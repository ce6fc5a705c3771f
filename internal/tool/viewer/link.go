package viewer

import (
	"slices"

	"github.com/scarp3d/scarp"
)

// Opening reports whether an input is being opened.
func (v *Viewer) Opening() bool { return v.opening != "" }

// Working reports whether anything that was asked for has yet to be loaded or built.
func (v *Viewer) Working() bool {
	return v.Opening() || v.building || v.shown != nil && v.want != v.shown.step
}

// Link is what it takes to show the same picture again.
type Link struct {
	Input  string     `json:"input"`
	Edits  []string   `json:"edits"` // as key=value
	Eye    [3]float64 `json:"eye"`
	Target [3]float64 `json:"target"`
	Span   float64    `json:"span"`
	Moved  bool       `json:"moved"` // from where the input and those edits put the camera
}

// Link describes the picture as it is now.
func (v *Viewer) Link() Link {
	if v.want == nil {
		return Link{}
	}
	numbers := func(p scarp.Vec3) [3]float64 { return [3]float64{p.X, p.Y, p.Z} }
	given, base := valuesOf(v.want.doc), valuesOf(v.want.base)
	edits := slices.DeleteFunc(v.Edits(), dropPath.MatchString) // nobody else has those files
	return Link{
		Input: v.want.origin.input, Edits: edits, Eye: numbers(v.camera.Eye), Target: numbers(v.camera.Target), Span: v.camera.Span,
		Moved: v.camera != v.shown.Scene.Camera || given["camera.eye"] != base["camera.eye"] || given["camera.target"] != base["camera.target"],
	}
}
