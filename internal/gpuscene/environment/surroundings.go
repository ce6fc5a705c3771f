package environment

import (
	"errors"
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// surroundings are the light from afar, before it is turned about the vertical and tinted.
type surroundings struct {
	panorama *panorama // without the sun
	table    *panorama // the atmosphere, with rows at tableElevation; for an image, the colours of its horizon
	sun      rgb       // irradiance
	toSun    vec.V3    // in an image
}

// recipe is what the textures depend on.
type recipe struct {
	image     *sky.Image
	air       airRecipe // or zero, for an image or even light
	elevation float64
}

type airRecipe struct {
	turbidity float64
	ground    [3]float64
}

func recipeOf(s sky.Settings, toSun vec.V3) recipe {
	if s.Image != nil || s.Model == sky.Uniform {
		return recipe{image: s.Image}
	}
	return recipe{air: airRecipe{s.Turbidity, s.Ground}, elevation: math.Asin(min(max(toSun.Y, -1), 1))}
}

func (e *Environment) surroundings(r recipe) (surroundings, error) {
	switch {
	case r.image != nil:
		if width, _ := r.image.Size(); width == 0 {
			return surroundings{}, errors.New("the sky's image is empty: make it with sky.Open, sky.Read or sky.NewImage")
		}
		width, _ := e.panorama.Size()
		return photographed(r.image, width), nil
	case r.air == airRecipe{}:
		even := newPanorama(tableWidth, func(p *panorama, y int) {
			for x := range p.width {
				p.row(y)[x] = texel{1, 1, 1}
			}
		})
		return surroundings{panorama: even, table: even}, nil
	}
	if e.air == nil || e.recipe.air != r.air {
		e.air = atmosphere.New(r.air.turbidity, rgbOf(r.air.ground))
	}
	return daylight(e.air, rgbOf(r.air.ground), r.elevation), nil
}

func photographed(image *sky.Image, width int) surroundings {
	s := surroundings{panorama: resample(image, width)}
	s.toSun, s.sun = s.panorama.takeSun()
	// Haze takes the colour of the sky just above the horizon, blurred so that trees and clouds leave no streaks.
	coarse := resample(s.panorama, 24)
	s.table = newPanorama(tableWidth, func(p *panorama, y int) {
		coarse.addRing(p.row(y), coarse.elevation(coarse.height/2-1), 0, 1)
	})
	return s
}
