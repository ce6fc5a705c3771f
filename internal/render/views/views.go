// Package views lists what a picture can show: the lit scene, or one quantity of the surface for debugging and analysis.
//
// To add a data view named "slope", write wgsl/render/views/slope.wgsl after the pattern of normal.wgsl,
// and add a row to [All].
package views

import (
	"fmt"
	"math"
	"strings"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// All is the views, in the order that menus list them.
var All = []View{
	{Name: "shaded", Kind: Lit},
	{Name: "wireframe", Kind: Lit, Wireframe: true},
	{Name: "patches", Kind: Lit, Patches: true},
	{Name: "albedo", Kind: Surface},
	{Name: "normal", Kind: Surface},
	{Name: "weights", Kind: Surface},
	{Name: "depth", Kind: Position, convert: depthInAllChannels},
	{Name: "position", Kind: Position, convert: addEye},
	{Name: "position-relative", Kind: Position},
}

// Kind says how far down the frame a view needs to go.
type Kind int

// Kinds of view. Those that are not lit are called data views.
const (
	// Lit views show radiance.
	Lit Kind = iota
	// Surface views evaluate the material. Their module defines NAME_value, the three floats of a pixel,
	// and NAME_color, which shows those on a screen.
	Surface
	// Position views stop at the parallax hit, whose position from the eye is their value. Their module defines NAME_color.
	Position
)

// View is one thing that a picture can show.
type View struct {
	Name string // in WGSL names, a hyphen becomes an underscore
	Kind Kind
	// A lit view can also show the triangles' edges, or a colour for each patch.
	Wireframe, Patches bool

	convert func(pixel [4]float32, eye vec.V3) [3]float32 // or nil to take the value as it is
}

// Find returns a view's number, which is its index in [All].
func Find(name string) (int, error) {
	for number := range All {
		if All[number].Name == name {
			return number, nil
		}
	}
	return 0, fmt.Errorf("there is no view %q", name)
}

// ShowsTriangles reports whether the view needs to know which triangle covers each pixel.
func (v *View) ShowsTriangles() bool { return v.Wireframe || v.Patches }

// Floats turns a pixel that the passes left, which has the view depth last in a data view, into what users get. The sky of a data view is NaN.
func (v *View) Floats(pixel [4]float32, eye vec.V3) [3]float32 {
	switch {
	case v.Kind != Lit && pixel[3] == 0:
		nan := float32(math.NaN()) // the canonical NaN, for files; math32.NaN has other bits
		return [3]float32{nan, nan, nan}
	case v.convert != nil:
		return v.convert(pixel, eye)
	}
	return [3]float32(pixel[:3])
}

func depthInAllChannels(pixel [4]float32, _ vec.V3) [3]float32 {
	return [3]float32{pixel[3], pixel[3], pixel[3]}
}

// addEye rounds only once, by adding in double precision.
func addEye(pixel [4]float32, eye vec.V3) [3]float32 {
	return eye.Add(vec.Of([3]float32(pixel[:3]))).Float32()
}

// Values returns the module render/views/values. Its function view_value gives a pixel of the frame's surface view.
func Values() wgsl.Program {
	return dispatcher("values", "view_value(point: ViewPoint)", "%s_value(point)", Surface)
}

// Colors returns the module render/views/colors. Its function view_color shows a pixel of the frame's data view.
func Colors() wgsl.Program {
	return dispatcher("colors", "view_color(value: vec3f, view_depth: f32)", "%s_color(value, view_depth)", Position)
}

// dispatcher writes a function that chooses by frame.view among the data views up to some kind.
// One shader thus serves them all, and changing the view compiles nothing.
func dispatcher(module, signature, call string, lastKind Kind) wgsl.Program {
	var imports, choices strings.Builder
	for number, v := range All {
		if v.Kind != Lit && v.Kind <= lastKind {
			name := strings.ReplaceAll(v.Name, "-", "_")
			fmt.Fprintf(&imports, "#import render/views/%s\n", name)
			fmt.Fprintf(&choices, "    result = select(result, %s, frame.view == %du);\n", fmt.Sprintf(call, name), number)
		}
	}
	text := fmt.Sprintf("%sfn %s -> vec3f {\n    var result = vec3f(0.0);\n%s    return result;\n}\n", &imports, signature, &choices)
	path := "render/views/" + module
	return wgsl.Program{
		Files:     map[string]wgsl.File{path: {Path: path, Text: text}},
		Constants: map[string]any{"VIEW_VALUES": lastKind == Surface},
	}
}
