package render

import (
	"slices"

	"github.com/scarp3d/scarp/wgsl"
)

// views gives the shader flags that are set for each view.
var views = map[string][]string{
	"shaded":            {"LIT"},
	"wireframe":         {"LIT", "MARKS", "WIREFRAME"},
	"patches":           {"LIT", "MARKS", "PATCHES"},
	"albedo":            {"ALBEDO"},
	"normal":            {"NORMAL"},
	"weights":           {"WEIGHTS"},
	"depth":             {"POSITION", "DEPTH"},
	"position":          {"POSITION"},
	"position-relative": {"POSITION"},
}

func viewHas(view, flag string) bool { return slices.Contains(views[view], flag) }

// viewProgram returns a module compiled for a view.
func viewProgram(view, module string) wgsl.Program {
	p := wgsl.Program{Imports: []string{module}, Constants: map[string]any{}}
	for _, flags := range views {
		for _, flag := range flags {
			p.Constants[flag] = viewHas(view, flag)
		}
	}
	return p
}
