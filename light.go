package scarp

import (
	"fmt"

	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/settings"
)

// LightKind is the type of a light.
type LightKind string

// Kinds of light.
const (
	PointLight       LightKind = light.Point
	SpotLight        LightKind = light.Spot
	DirectionalLight LightKind = light.Directional
)

// Light is a point light, a spot light, or a directional light besides the sun. Start from [NewLight].
type Light struct {
	Kind      LightKind  `key:"kind" oneof:"point,spot,directional" help:"How the light spreads"`
	Position  Vec3       `key:"position" range:"-1000000000,1000000000" unit:"m" help:"Where it is; a directional light shines from here toward the target, everywhere alike"`
	Target    Vec3       `key:"target" range:"-1000000000,1000000000" unit:"m" when:"kind!=point" help:"The point that a spot or directional light shines at"`
	Color     [3]float64 `key:"color" range:"0,100" help:"Linear red, green and blue"`
	Intensity float64    `key:"intensity" range:"0,1000000000000" help:"Irradiance a metre away, or anywhere for a directional light; the high sun's is about 3"`
	Range     float64    `key:"range" range:"0,1000000000" unit:"m" when:"kind!=directional" level:"advanced" help:"Distance at which the light fades to zero; 0 for where it is too faint to see"`
	Angle     float64    `key:"angle" range:"0.1,80" unit:"degrees" when:"kind=spot" help:"From a spot's axis to the edge of its cone"`
	Softness  float64    `key:"softness" range:"0,1" when:"kind=spot" help:"The share of that angle over which it fades"`
	Shadows   bool       `key:"shadows" help:"Whether things cast shadows in it"`
}

// NewLight returns a white light that casts shadows and shines at the origin, about as brightly there as the sun.
func NewLight(kind LightKind, position Vec3) Light {
	const sun = 3 // its irradiance when it is high
	l := Light{Kind: kind, Position: position, Color: [3]float64{1, 1, 1}, Intensity: sun, Angle: 30, Softness: 0.25, Shadows: true}
	if kind != DirectionalLight {
		l.Intensity = min(sun*max(position.Dot(position), 1), 1e12)
	}
	return l
}

func validateLights(lights []Light) error {
	if len(lights) > light.MaxLights {
		return fmt.Errorf("the scene has %d lights, and %d is the most", len(lights), light.MaxLights)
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
