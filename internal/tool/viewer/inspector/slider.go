package inspector

import (
	"math"
	"path"
	"strconv"
)

// sceneScale holds the lengths in a scene that sliders are fitted to, in metres.
type sceneScale struct {
	size      float64 // across the whole scene
	low, high float64 // the terrain's heights, before exaggeration
}

// usefulRanges narrows the sliders of settings whose full range is too wide to drag, by a pattern for the key.
// The ranges and powers here and in [defaultSlider] were tuned by eye. A setting that is not listed still gets a slider.
var usefulRanges = []struct {
	pattern string
	slider  Slider
}{
	{"sun.azimuth", Slider{0, 360, 1}}, {"sun.elevation", Slider{-10, 90, 1}}, {"sky.rotation", Slider{0, 360, 1}},
	{"sun.intensity", Slider{0, 8, 2}}, {"sky.intensity", Slider{0, 8, 2}}, {"render.exposure", Slider{-6, 6, 1}},
	{"camera.fov", Slider{5, 120, 1}}, {"ambient_occlusion.strength", Slider{0, 4, 1}}, {"wireframe.*s*", Slider{0, 4, 1}},
	{"tessellation.error_px", Slider{0.1, 32, 3}}, {"tessellation.edge_px", Slider{1, 128, 2}},
	{"tessellation.factor", Slider{1, 64, 2}}, {"tessellation.distance.max", Slider{1, 256, 2}}, {"tessellation.budget", Slider{1000, 3e6, 3}},
	{"terrain.exaggeration", Slider{0.1, 20, 3}}, {"terrain.hillshade", Slider{0, 200, 3}}, {"terrain.contours.index", Slider{0, 10, 1}},
	{"terrain.contours.width", Slider{0, 4, 1}}, {"*.uv.scale", Slider{0.1, 32, 3}}, {"*.uv.offset", Slider{-1, 1, 1}},
	{"*.rotation", Slider{-180, 180, 1}}, {"*.normal_scale", Slider{-2, 4, 1}}, {"*.detail.scale", Slider{1, 64, 2}},
	{"*steps", Slider{0, 64, 2}}, {"*.order", Slider{-8, 8, 1}}, {"*.emission", Slider{0, 20, 3}}, {"objects.*.scale", Slider{0.01, 10, 3}},
	{"scatter.*.size", Slider{0.1, 4, 2}}, {"scatter.*.seed", Slider{0, 100, 1}}, {"wind.azimuth", Slider{0, 360, 1}}, {"time", Slider{0, 60, 1}},
}

// sliderFor fits a slider to a field. It depends on first, the value that the field had when the scene was opened.
// A range that followed the current value would grow without end during a drag.
func sliderFor(f Field, first []float64, in sceneScale) Slider {
	var lowest, highest float64
	for _, number := range first {
		lowest, highest = min(lowest, number), max(highest, number)
	}
	s := defaultSlider(f, max(highest, -lowest), in)
	for _, number := range first {
		if math.Abs(number) < 1e15 { // a larger value means "no limit"
			s.Min, s.Max = min(s.Min, number), max(s.Max, number)
		}
	}
	s.Min, s.Max = max(s.Min, f.Min), min(s.Max, f.Max)
	if !(s.Min < s.Max) {
		return Slider{f.Min, f.Max, 1}
	}
	return s
}

// defaultSlider chooses a range from the key, the magnitude of the first value, and the size of the scene.
func defaultSlider(f Field, first float64, in sceneScale) Slider {
	is := func(patterns ...string) bool { return matches(f.Key, patterns...) }
	for _, usual := range usefulRanges {
		if is(usual.pattern) && f.Kind != Color || is(usual.pattern) && is("*.emission") {
			return usual.slider
		}
	}
	relief := max(in.high-in.low, in.size/1000)
	switch {
	case f.Kind == Color:
		return Slider{0, 1, 2.2} // roughly uniform in sRGB
	case f.Max-f.Min <= 400:
		return Slider{f.Min, f.Max, 1}
	case is("terrain.water.level", "*.altitude"):
		return Slider{math.Floor(in.low), math.Ceil(in.low + relief), 1}
	case is("terrain.contours.interval", "terrain.water.clarity"):
		return Slider{0, twoDigits(relief / 4), 2}
	case is("fog.level", "fog.height"):
		return Slider{0, twoDigits(max(relief, in.size/10)), 2}
	case is("fog.density"):
		return Slider{0, twoDigits(30 / in.size), 3}
	case is("haze.visibility"):
		return Slider{twoDigits(in.size / 20), twoDigits(max(40*in.size, 3e5)), 4}
	case is("terrain.height_offset"):
		return Slider{-twoDigits(relief), twoDigits(relief), 1}
	case is("*.position", "*.eye", "*.target"):
		return Slider{-twoDigits(2 * in.size), twoDigits(2 * in.size), 1}
	case f.Min < 0 && !is("terrain.height_scale"):
		return Slider{-twoDigits(max(2*first, 1)), twoDigits(max(2*first, 1)), 1}
	case f.Whole:
		return Slider{f.Min, f.Max, 2}
	case first > 0:
		return Slider{twoDigits(first/50) * math.Ceil(min(max(f.Min, 0), 1)), twoDigits(8 * first), 3} // the first value is half way
	case is("*.relief"):
		return Slider{0, twoDigits(min(in.size/4, 4)), 3}
	}
	return Slider{0, twoDigits(in.size), 3}
}

// twoDigits rounds to two significant digits.
func twoDigits(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return x
}

// matches reports whether a key fits any of some patterns, in which * stands for any run of letters and dots.
func matches(key string, patterns ...string) bool {
	for _, pattern := range patterns {
		if ok, _ := path.Match(pattern, key); ok {
			return true
		}
	}
	return false
}
