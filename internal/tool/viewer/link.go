package viewer

import (
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/dropstore"
)

// Link is what the web page puts in its address to show the same picture again.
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
	step, camera := v.History.Current(), v.Camera.Current()
	if step == nil {
		return Link{}
	}
	numbers := func(p scarp.Vec3) [3]float64 { return [3]float64{p.X, p.Y, p.Z} }
	given, base := document.Values(step.Doc), document.Values(step.Base)
	edits := slices.DeleteFunc(step.Edits(), dropstore.Mentions) // nobody else has the dropped files
	return Link{
		Input: step.Source.Input, Edits: edits, Eye: numbers(camera.Eye), Target: numbers(camera.Target), Span: camera.Span,
		Moved: camera != v.Loader.Shown().Scene.Camera || given["camera.eye"] != base["camera.eye"] || given["camera.target"] != base["camera.target"],
	}
}
