package environment

import (
	"errors"
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// distantLight is the light of an atmosphere, an image or a uniform sky, before it is rotated about the vertical and tinted.
type distantLight struct {
	panorama *panorama        // without the sun
	skyTable *panorama        // its rows are at skyTableElevation. For an image, every row has the colours of the horizon
	sun      directionalLight // only an image gives a direction
}

// lightInputs is what a distantLight depends on. The zero value is a uniform sky.
type lightInputs struct {
	image        *sky.Image
	atmosphere   atmosphereInputs
	sunElevation float64 // in radians, for an atmosphere
}

type atmosphereInputs struct {
	turbidity    float64
	groundAlbedo rgb
}

func lightInputsOf(s *sky.Settings, toSun vec.V3) lightInputs {
	if s.Image != nil || s.Model == sky.Uniform {
		return lightInputs{image: s.Image}
	}
	return lightInputs{atmosphere: atmosphereInputs{s.Turbidity, vec.Of(s.Ground)}, sunElevation: math.Asin(min(max(toSun.Y, -1), 1))}
}

// cachedAtmosphere keeps an atmosphere's tables while the sun moves.
type cachedAtmosphere struct {
	memo  cache.Memo[atmosphereInputs]
	value *atmosphere.Atmosphere
}

func (c *cachedAtmosphere) get(inputs atmosphereInputs) *atmosphere.Atmosphere {
	if c.memo.Stale(inputs) {
		c.value = atmosphere.New(inputs.turbidity, inputs.groundAlbedo)
		c.memo.Set(inputs)
	}
	return c.value
}

// distantLight computes the light. An image is resampled to some width.
func (e *Environment) distantLight(inputs lightInputs, imageWidth int) (distantLight, error) {
	switch {
	case inputs.image != nil:
		return imageLight(inputs.image, imageWidth)
	case inputs == lightInputs{}:
		return uniformLight(), nil
	}
	return daylight(e.atmosphere.get(inputs.atmosphere), inputs.atmosphere.groundAlbedo, inputs.sunElevation), nil
}

func uniformLight() distantLight {
	white := newPanorama(tableWidth, func(p *panorama, y int) {
		for x := range p.width {
			p.row(y)[x] = texel{1, 1, 1}
		}
	})
	return distantLight{panorama: white, skyTable: white}
}

func imageLight(image *sky.Image, width int) (distantLight, error) {
	if ownWidth, _ := image.Size(); ownWidth == 0 {
		return distantLight{}, errors.New("the sky's image is empty: make it with sky.Open, sky.Read or sky.NewImage")
	}
	light := distantLight{panorama: resample(image, width)}
	light.sun = light.panorama.extractSun()
	// Haze takes the colour of the sky just above the horizon, blurred so that trees and clouds leave no streaks.
	const blurredWidth = 24 // texels of 15 degrees
	blurred := resample(light.panorama, blurredWidth)
	light.skyTable = newPanorama(tableWidth, func(p *panorama, y int) {
		blurred.addRing(p.row(y), blurred.elevation(blurred.height/2-1), 0, 1)
	})
	return light, nil
}
