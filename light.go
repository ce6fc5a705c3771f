package scarp

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
)

// LightKind is the way that a light spreads.
type LightKind string

// Kinds of light.
const (
	PointLight       LightKind = "point"
	SpotLight        LightKind = "spot"
	DirectionalLight LightKind = "directional"
)

// Light is a lamp, or a distant light besides the sun. Start from [NewLight].
type Light struct {
	Kind      LightKind  `key:"kind" oneof:"point,spot,directional" help:"How the light spreads"`
	Position  Vec3       `key:"position" range:"-1000000000,1000000000" unit:"m" help:"Where it is; a directional light shines from here toward the target, everywhere alike"`
	Target    Vec3       `key:"target" range:"-1000000000,1000000000" unit:"m" when:"kind!=point" help:"The point that a spot or directional light shines at"`
	Color     [3]float64 `key:"color" range:"0,100" help:"Linear red, green and blue"`
	Intensity float64    `key:"intensity" range:"0,1000000000000" help:"Irradiance a metre away, or anywhere for a directional light; the high sun's is about 3"`
	Range     float64    `key:"range" range:"0,1000000000" unit:"m" when:"kind!=directional" level:"advanced" help:"Where a lamp's light has faded to nothing; 0 for where it is too faint to see"`
	Angle     float64    `key:"angle" range:"0.1,80" unit:"degrees" when:"kind=spot" help:"From a spot's axis to the edge of its cone"`
	Softness  float64    `key:"softness" range:"0,1" when:"kind=spot" help:"The share of that angle over which it fades"`
	Shadows   bool       `key:"shadows" help:"Whether things cast shadows in it"`
}

// NewLight returns a white light that casts shadows and shines at the origin, about as brightly there as the sun.
func NewLight(kind LightKind, position Vec3) Light {
	const sun = 3
	light := Light{Kind: kind, Position: position, Color: [3]float64{1, 1, 1}, Intensity: sun, Angle: 30, Softness: 0.25, Shadows: true}
	if kind != DirectionalLight {
		light.Intensity = min(sun*max(position.Dot(position), 1), 1e12)
	}
	return light
}

func validateLights(lights []Light) error {
	if len(lights) > render.MaxLamps {
		return fmt.Errorf("the scene has %d lights, and %d is the most", len(lights), render.MaxLamps)
	}
	for i := range lights {
		if err := settings.ValidateNth("light", i, &lights[i]); err != nil {
			return err
		}
		if l := &lights[i]; l.Kind != PointLight && l.Target.Sub(l.Position).Len() < 1e-9 {
			return fmt.Errorf("light %d: its target is the same point as its position", i)
		}
	}
	return nil
}

func (l *Light) lamp() render.Lamp {
	const faintest = 0.001 // an irradiance that no longer shows
	lamp := render.Lamp{Position: l.Position, Color: Vec3{X: l.Color[0], Y: l.Color[1], Z: l.Color[2]}.Scale(l.Intensity), Shadows: l.Shadows}
	if l.Kind != PointLight {
		lamp.Axis = l.Target.Sub(l.Position).Unit()
	}
	if l.Kind != DirectionalLight {
		lamp.Range = max(cmp.Or(l.Range, math.Sqrt(l.Intensity*slices.Max(l.Color[:])/faintest)), 1e-9)
	}
	if l.Kind == SpotLight {
		lamp.Inner, lamp.Outer = vec.Radians(l.Angle*(1-l.Softness)), vec.Radians(l.Angle)
	}
	return lamp
}
