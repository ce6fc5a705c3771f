package render_test

import (
	"image"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
)

// reliefPlane is the reference for relief over a plane through the origin. It is written from the manual's definition
// in double precision, and shares no code with the renderer.
type reliefPlane struct {
	normal    scarp.Vec3
	height    func(base scarp.Vec3) float64 // of the surface above a point of the plane, in metres
	maxHeight float64                       // the largest absolute height, in metres
	texel     float64                       // the shorter side of a texel, in metres
}

// bilinearSampler returns a function that filters the green channel of a repeating image.
func bilinearSampler(img image.Image) func(u, v float64) float64 {
	rows := greenChannel(img)
	width, height := len(rows[0]), len(rows)
	return func(u, v float64) float64 {
		x, y := (u-math.Floor(u)+1)*float64(width)-0.5, (v-math.Floor(v)+1)*float64(height)-0.5
		i, j, across, down := int(x), int(y), x-math.Floor(x), y-math.Floor(y)
		top, bottom := rows[j%height], rows[(j+1)%height]
		return (top[i%width]*(1-across)+top[(i+1)%width]*across)*(1-down) + (bottom[i%width]*(1-across)+bottom[(i+1)%width]*across)*down
	}
}

// gap returns the signed distance from the surface to p, along the plane's normal.
func (s reliefPlane) gap(p scarp.Vec3) float64 {
	height := p.Dot(s.normal)
	return height - s.height(p.Sub(s.normal.Scale(height)))
}

// cast returns a ray's first hit. Each step is too short to pass through the steepest possible slope, but at least
// a hundredth of a texel. The last step is bisected, since its overshoot would exceed the error of a fine march.
func (s reliefPlane) cast(eye, ray scarp.Vec3) scarp.Vec3 {
	descent := -ray.Dot(s.normal)
	closing := descent + math.Sqrt(2*(1-descent*descent))*2*s.maxHeight/s.texel
	above := max((eye.Dot(s.normal)-s.maxHeight)/descent, 0)
	below := above
	for gap := s.gap(eye.Add(ray.Scale(below))); gap > 0; gap = s.gap(eye.Add(ray.Scale(below))) {
		above, below = below, below+max(gap/closing, s.texel/100)
	}
	for range 20 {
		if middle := (above + below) / 2; s.gap(eye.Add(ray.Scale(middle))) > 0 {
			above = middle
		} else {
			below = middle
		}
	}
	return eye.Add(ray.Scale(below))
}

const castWidth, castHeight = 56, 48

// cameraAt looks at the origin from an angle to the normal, in degrees. There 0.1 m spans 24 pixels.
func (s reliefPlane) cameraAt(degrees float64) scarp.Camera {
	aside := v3(0.6, 0, 0.8)
	aside = aside.Sub(s.normal.Scale(aside.Dot(s.normal))).Unit()
	sin, cos := math.Sincos(max(degrees, 0.5) * math.Pi / 180)
	return scarp.Camera{Eye: s.normal.Scale(2.5 * cos).Add(aside.Scale(2.5 * sin)), FOV: 4.5}
}

// castPixels returns the hit of the ray through each pixel.
func (s reliefPlane) castPixels(c scarp.Camera) []scarp.Vec3 {
	hits := make([]scarp.Vec3, castWidth*castHeight)
	parallel.For(len(hits), func(i int) {
		hits[i] = s.cast(c.Eye, rayThrough(c, castWidth, castHeight, float64(i%castWidth), float64(i/castWidth)))
	})
	return hits
}

// texelErrors renders a scene, and returns the distance in texels from each pixel's position to its reference hit.
func (s reliefPlane) texelErrors(r *scarp.Renderer, scene *scarp.Scene, hits []scarp.Vec3) []float64 {
	errors := make([]float64, len(hits))
	for i, p := range must(r.Floats(scene, scarp.Position, castWidth, castHeight)).Pixels {
		errors[i] = vecOf(p).Sub(hits[i]).Len() / s.texel
		if isSky(p) {
			errors[i] = math.Inf(1)
		}
	}
	return errors
}
