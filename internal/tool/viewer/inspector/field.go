package inspector

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/scenefile"
)

// Kind is the sort of control that a field needs.
type Kind string

// Kinds.
const (
	Bool   Kind = "bool"
	Choice Kind = "choice"
	Number Kind = "number"
	Vector Kind = "vector"
	Color  Kind = "color" // linear red, green and blue
	Text   Kind = "text"
	File   Kind = "file"
)

// Field is one setting in the inspector.
type Field struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Help  string `json:"help"`
	Unit  string `json:"unit"`
	Kind  Kind   `json:"kind"`

	Value   string    `json:"value"` // as [document.Editor.Set] takes it
	Numbers []float64 `json:"numbers"`
	Choices []string  `json:"choices"`
	Min     float64   `json:"min"` // the limits of each number, which may lie far beyond the slider's
	Max     float64   `json:"max"`
	Whole   bool      `json:"whole"`
	Slider  Slider    `json:"slider"`

	Given    bool `json:"given"`    // [document.Editor.Reset] would change it
	Advanced bool `json:"advanced"` // it belongs behind "more"
}

// Slider maps a position t from 0 to 1 to the value Min + (Max-Min) * t^Power.
type Slider struct {
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Power float64 `json:"power"`
}

// At returns the value at a position on the slider, rounded to the fewest digits that distinguish it from its neighbours.
func (f Field) At(t float64) float64 {
	const steps = 400 // along a slider
	s := f.Slider
	at := func(t float64) float64 { return s.Min + (s.Max-s.Min)*math.Pow(t, s.Power) }
	t = min(max(t, 0), 1)
	value, step := at(t), at(t+1.0/steps)-at(t)
	if f.Whole {
		value = math.Round(value)
	} else if step > 0 && t > 0 && t < 1 {
		unit := math.Pow(10, math.Floor(math.Log10(2*step)))
		value, _ = strconv.ParseFloat(strconv.FormatFloat(math.Round(value/unit)*unit, 'g', 12, 64), 64)
	}
	return min(max(value, f.Min), f.Max) + 0 // the sum turns -0 into 0
}

// Position returns the position of a value on the slider.
func (f Field) Position(value float64) float64 {
	s := f.Slider
	return math.Pow(min(max((value-s.Min)/(s.Max-s.Min), 0), 1), 1/s.Power)
}

// With returns the field's value with one of its numbers changed.
func (f Field) With(index int, number float64) string {
	numbers := slices.Clone(f.Numbers)
	numbers[index] = number
	return document.FormatNumbers(numbers...)
}

// Part returns one of the field's numbers, with all its digits.
func (f Field) Part(index int) string { return document.FormatNumbers(f.Numbers[index]) }

// WithPart is [Field.With] for a number as it was typed.
func (f Field) WithPart(index int, text string) string {
	parts := strings.Split(document.FormatNumbers(f.Numbers...), ",")
	parts[index] = text
	return strings.Join(parts, ",")
}

// fieldOf makes the field of a setting whose key within its group is name.
func fieldOf(s scenefile.Setting, name string) Field {
	f := Field{
		Key: s.Key, Label: labelOf(name), Help: s.Help, Unit: s.Unit, Kind: Text,
		Value: s.Value, Numbers: s.Numbers, Choices: s.Choices, Min: s.Min, Max: s.Max, Whole: s.Whole,
	}
	switch {
	case s.Bool:
		f.Kind = Bool
	case s.Choices != nil:
		f.Kind = Choice
	case s.File:
		f.Kind = File
	case len(s.Numbers) == 1:
		f.Kind = Number
	case len(s.Numbers) == 3 && (strings.HasSuffix(name, "color") || name == "tint.from" || name == "tint.to" || name == "emission" || name == "ground"):
		f.Kind = Color
	case len(s.Numbers) > 1:
		f.Kind = Vector
	}
	return f
}

// labels overrides the label that is derived from a setting's name, where that would be unclear.
var labels = map[string]string{
	"culling.frustum": "Frustum culling", "culling.backface": "Back-face culling", "culling.triangles": "Triangle culling",
	"culling.occlusion": "Occlusion culling", "haze.visibility": "Visibility", "ambient_occlusion.strength": "Ambient occlusion",
	"fov": "Field of view", "error_px": "Error", "edge_px": "Edge length", "cache_mb": "Cache", "material.name": "Material",
	"water.shown": "Water", "hex.enabled": "Hide repeats", "parallax.mode": "Parallax", "alpha.mode": "Alpha",
	"contours.interval": "Contours", "drape.source": "Drape", "splat.source": "Splat map", "tint.colors": "Tint", "detail.source": "Detail set",
}

func labelOf(name string) string {
	if label, ok := labels[name]; ok {
		return label
	}
	words := strings.NewReplacer("uv.", "UV ", "color", "colour", "parameters.", "", "_", " ", ".", " ").Replace(name)
	if words == "" {
		return name
	}
	first := []rune(words)[:1]
	return strings.ToUpper(string(first)) + words[len(string(first)):]
}
