// Package light describes punctual and directional lights to shaders, alike for the renderer and the baker.
package light

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
)

// MaxLights is the most lights that a scene can have besides the sun.
const MaxLights = 63

// The kinds of light, as scene files name them.
const (
	Point       = "point"
	Spot        = "spot"
	Directional = "directional"
)

// Settings has the fields of scarp.Light, which documents them, so that one converts to the other.
type Settings[Kind ~string] struct {
	Kind                              Kind
	Position, Target                  vec.V3
	Color                             [3]float64
	Intensity, Range, Angle, Softness float64
	Shadows                           bool
}

// Light is a light with its defaults worked out.
type Light struct {
	Position vec.V3  // in the world
	Axis     vec.V3  // the unit direction that it shines in
	Color    vec.V3  // linear, times the intensity
	Range    float64 // in metres; 0 for a directional light
	// A spot light fades between these angles from its axis, in radians. Both are 0 for other lights.
	Inner, Outer float64
	Shadows      bool
}

// New resolves a light's settings.
func New[Kind ~string](s Settings[Kind]) Light {
	const invisible = 0.001 // irradiance, where the high sun's is about 3
	l := Light{Position: s.Position, Color: vec.Of(s.Color).Scale(s.Intensity), Shadows: s.Shadows}
	if s.Kind != Point {
		l.Axis = s.Target.Sub(s.Position).Unit()
	}
	if s.Kind != Directional {
		l.Range = max(cmp.Or(s.Range, math.Sqrt(s.Intensity*slices.Max(s.Color[:])/invisible)), 1e-9) // 0 would mean directional
	}
	if s.Kind == Spot {
		l.Inner, l.Outer = vec.Radians(s.Angle*(1-s.Softness)), vec.Radians(s.Angle)
	}
	return l
}

// Sun returns the sun as a directional light, given the unit vector toward it.
func Sun(toSun, irradiance vec.V3, shadows bool) Light {
	return Light{Axis: toSun.Scale(-1), Color: irradiance, Shadows: shadows && irradiance != vec.V3{}}
}

// IsDirectional reports whether the light is infinitely far away.
func (l *Light) IsDirectional() bool { return l.Range == 0 }

// IsSpot reports whether the light has a cone.
func (l *Light) IsSpot() bool { return l.Outer > 0 }

// Constants is a light as shaders take it. The cone is that of glTF's KHR_lights_punctual:
// the cosine of the angle from the axis, times ConeScale, plus ConeOffset.
type Constants struct {
	Position   [3]float32 // from the eye, or the direction toward a directional light
	Range      float32
	Color      [3]float32
	ConeScale  float32
	Axis       [3]float32
	ConeOffset float32
}

// Constants describes the light to a shader whose positions are relative to an eye.
func (l *Light) Constants(eye vec.V3) Constants {
	c := Constants{Position: l.Position.Sub(eye).Float32(), Range: float32(l.Range), Color: l.Color.Float32(), Axis: l.Axis.Float32(), ConeOffset: 1}
	if l.IsDirectional() {
		c.Position = l.Axis.Scale(-1).Float32()
	}
	if l.IsSpot() {
		scale := 1 / max(math.Cos(l.Inner)-math.Cos(l.Outer), 1e-6)
		c.ConeScale, c.ConeOffset = float32(scale), float32(-math.Cos(l.Outer)*scale)
	}
	return c
}
