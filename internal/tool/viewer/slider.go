package viewer

import (
	"math"
	"path"
	"strconv"
)

// sizes are the lengths in a scene that sliders are fitted to, in metres.
type sizes struct {
	whole     float64 // across all of it
	low, high float64 // the true heights of its terrain
}

// usualRanges hold the part of a setting's range that is of use, by a pattern for its key.
var usualRanges = []struct {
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
}

// sliderFor fits a slider to a field. It depends on first, the value that the field had when the scene was opened,
// and not on the present one, which would run away under a drag.
func sliderFor(f Field, first []float64, in sizes) Slider {
	var least, most float64
	for _, number := range first {
		least, most = min(least, number), max(most, number)
	}
	s := usualSlider(f, max(most, -least), in)
	for _, number := range first {
		if math.Abs(number) < 1e15 { // beyond that it stands for no limit
			s.Min, s.Max = min(s.Min, number), max(s.Max, number)
		}
	}
	if s.Min, s.Max = max(s.Min, f.Min), min(s.Max, f.Max); !(s.Min < s.Max) {
		return Slider{f.Min, f.Max, 1}
	}
	return s
}

func usualSlider(f Field, first float64, in sizes) Slider {
	is := func(patterns ...string) bool { return matches(f.Key, patterns...) }
	for _, usual := range usualRanges {
		if is(usual.pattern) && f.Kind != Color || is(usual.pattern) && is("*.emission") {
			return usual.slider
		}
	}
	relief := max(in.high-in.low, in.whole/1000)
	switch {
	case f.Kind == Color:
		return Slider{0, 1, 2.2} // about even in sRGB
	case f.Max-f.Min <= 400:
		return Slider{f.Min, f.Max, 1}
	case is("terrain.water.level", "*.altitude"):
		return Slider{math.Floor(in.low), math.Ceil(in.low + relief), 1}
	case is("terrain.contours.interval", "terrain.water.clarity"):
		return Slider{0, rounded(relief / 4), 2}
	case is("fog.level", "fog.height"):
		return Slider{0, rounded(max(relief, in.whole/10)), 2}
	case is("fog.density"):
		return Slider{0, rounded(30 / in.whole), 3}
	case is("haze.visibility"):
		return Slider{rounded(in.whole / 20), rounded(max(40*in.whole, 3e5)), 4}
	case is("terrain.height_offset"):
		return Slider{-rounded(relief), rounded(relief), 1}
	case is("*.position", "*.eye", "*.target"):
		return Slider{-rounded(2 * in.whole), rounded(2 * in.whole), 1}
	case f.Min < 0 && !is("terrain.height_scale"):
		return Slider{-rounded(max(2*first, 1)), rounded(max(2*first, 1)), 1}
	case f.Whole:
		return Slider{f.Min, f.Max, 2}
	case first > 0:
		return Slider{rounded(first/50) * math.Ceil(min(max(f.Min, 0), 1)), rounded(8 * first), 3} // the first value is half way
	case is("*.relief"):
		return Slider{0, rounded(min(in.whole/4, 4)), 3}
	}
	return Slider{0, rounded(in.whole), 3}
}

func rounded(x float64) float64 {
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
