package render_test

import (
	"image"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
)

// reliefPlane is a true surface over a plane through the origin, written from the documented definition
// in double precision. It shares no code with the renderer.
type reliefPlane struct {
	normal scarp.Vec3
	above  func(base scarp.Vec3) float64 // in metres
	reach  float64                       // the most that that can be, either way
	texel  float64                       // the shorter side of one, in metres
}

// bilinearOf filters the green of a repeating image.
func bilinearOf(img image.Image) func(u, v float64) float64 {
	rows := greenOf(img)
	width, height := len(rows[0]), len(rows)
	return func(u, v float64) float64 {
		x, y := (u-math.Floor(u)+1)*float64(width)-0.5, (v-math.Floor(v)+1)*float64(height)-0.5
		i, j, across, down := int(x), int(y), x-math.Floor(x), y-math.Floor(y)
		top, bottom := rows[j%height], rows[(j+1)%height]
		return (top[i%width]*(1-across)+top[(i+1)%width]*across)*(1-down) + (bottom[i%width]*(1-across)+bottom[(i+1)%width]*across)*down
	}
}

func (s reliefPlane) gap(p scarp.Vec3) float64 {
	height := p.Dot(s.normal)
	return height - s.above(p.Sub(s.normal.Scale(height)))
}

// cast follows a ray in steps that the steepest possible slope could not cut short, or of a hundredth of a texel.
// It then bisects the last step, whose overshoot would otherwise be larger than the error of a fine march.
func (s reliefPlane) cast(eye, ray scarp.Vec3) scarp.Vec3 {
	descent := -ray.Dot(s.normal)
	closing := descent + math.Sqrt(2*(1-descent*descent))*2*s.reach/s.texel
	above := max((eye.Dot(s.normal)-s.reach)/descent, 0)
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

// cameraAt looks at the origin from some degrees off the normal. A tenth of a metre there spans 24 pixels.
func (s reliefPlane) cameraAt(degrees float64) scarp.Camera {
	aside := v3(0.6, 0, 0.8)
	aside = aside.Sub(s.normal.Scale(aside.Dot(s.normal))).Unit()
	sin, cos := math.Sincos(max(degrees, 0.5) * math.Pi / 180)
	return scarp.Camera{Eye: s.normal.Scale(2.5 * cos).Add(aside.Scale(2.5 * sin)), FOV: 4.5}
}

func (s reliefPlane) castAll(c scarp.Camera) []scarp.Vec3 {
	hits := make([]scarp.Vec3, castWidth*castHeight)
	parallel.For(len(hits), func(i int) {
		hits[i] = s.cast(c.Eye, rayThrough(c, castWidth, castHeight, float64(i%castWidth), float64(i/castWidth)))
	})
	return hits
}

// texelErrors returns how many texels each pixel's position is from that of a ray cast.
func (s reliefPlane) texelErrors(r *scarp.Renderer, scene *scarp.Scene, hits []scarp.Vec3) []float64 {
	errors := make([]float64, len(hits))
	for i, p := range must(r.Floats(scene, scarp.Position, castWidth, castHeight)).Pixels {
		if errors[i] = vecOf(p).Sub(hits[i]).Len() / s.texel; isSky(p) {
			errors[i] = math.Inf(1)
		}
	}
	return errors
}

func shareWithin(errors []float64, limit float64) (share float64) {
	for _, e := range errors {
		if e <= limit {
			share++
		}
	}
	return share / float64(len(errors))
}

func meanError(errors []float64) (sum float64) {
	for _, e := range errors {
		sum += e
	}
	return sum / float64(len(errors))
}
