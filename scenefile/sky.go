package scenefile

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/sky"
)

// skyFiles holds the settings that name the sky's files.
type skyFiles struct {
	Source string `key:"sky.source" file:"true" help:"An equirectangular .hdr or .exr image that lights the scene in place of the model"`
}

var _ = declare(skyFiles{}, (*loader).loadSky)

func (l *loader) loadSky(files skyFiles, scene *scarp.Scene) (err error) {
	s := &scene.Sky
	if s.Fog.Density == 0 {
		l.noteNoEffect("without fog.density", l.givenRequiring("fog.density!=0"))
	}
	if l.given.has("sky.background_color") && !slices.Contains(l.given.under("sky."), "sky.background") {
		s.Background = sky.ShowColor
	}
	if files.Source == "" {
		l.noteNoEffect("without sky.source", l.givenRequiring("$sky_image"))
		return nil
	}
	type skyPath string
	type exposureOf struct{ *sky.Image }
	s.Image, err = cached(l, skyPath(files.Source), func() (*sky.Image, error) {
		l.willRead(files.Source)
		return sky.Open(files.Source)
	})
	if err != nil {
		return err
	}
	stops, _ := cached(l, exposureOf{s.Image}, func() (float64, error) { return autoExposure(s.Image), nil })
	if width, height := s.Image.Size(); width != 2*height {
		l.notef("%s is %dx%d, not twice as wide as high; it is stretched over the whole sphere", files.Source, width, height)
	}
	if stops != 0 && !l.given.has("render.exposure", "sky.intensity") {
		s.Exposure = stops
		l.notef("using render.exposure=%g for the brightness of %s", stops, files.Source)
	}
	l.noteNoEffect("with sky.source", l.givenRequiring("!$sky_image"))
	if l.given.has("sun.azimuth", "sun.elevation") && !l.given.has("sun.from_image") {
		s.SunFromImage = false
	}
	if s.SunFromImage {
		l.noteNoEffect("with sun.from_image", l.given.under("sun.azimuth", "sun.elevation"))
	}
	return nil
}

// autoExposure returns the exposure, in whole stops, at which a sky image is about as bright as the atmosphere by day.
func autoExposure(image *sky.Image) float64 {
	const daytimeLuminance = 0.4 // the atmosphere's mean over the sphere, with the sun
	width, height := image.Size()
	var sum, area float64
	for y := range height {
		weight := math.Sin(math.Pi * (float64(y) + 0.5) / float64(height))
		for x := range width {
			p := image.At(x, y)
			sum, area = sum+weight*float64(0.2126*p[0]+0.7152*p[1]+0.0722*p[2]), area+weight // Rec. 709 luminance
		}
	}
	if sum == 0 {
		return 0
	}
	return min(max(math.Round(math.Log2(daytimeLuminance*area/sum)), -16), 16)
}
