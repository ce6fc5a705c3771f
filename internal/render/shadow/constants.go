package shadow

import (
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// lightSlots counts the sun too.
const lightSlots = light.MaxLights + 1

// Program returns the constants of wgsl/render/shadow/lights.wgsl and lookup.wgsl.
func Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{"MAX_LIGHTS": lightSlots, "MAX_SHADOW_MAPS": maxMaps, "CASCADE_FADE": cascadeFade}}
}

// These are Light, ShadowMap and Lighting in wgsl/render/shadow/lights.wgsl.
type (
	lightConstants struct {
		Position       [3]float32
		Range          float32
		Color          [3]float32
		ConeScale      float32
		Axis           [3]float32
		ConeOffset     float32
		FirstMap, Maps uint32
		Unused         [2]uint32
	}
	mapConstants struct {
		Origin     [3]float32
		HalfWidth  float32
		Right      [3]float32
		Texels     float32
		Up         [3]float32
		DepthScale float32
		ToLight    [3]float32
		Layer      uint32
		Corner     [2]float32
		Unused     [2]uint32
	}
	lightingConstants struct {
		Count   uint32
		ErrorPx float32
		Unused  [2]uint32
		Lights  [lightSlots]lightConstants
		Maps    [maxMaps]mapConstants
	}
)

func (p *Plan) constants(f *pass.Frame) lightingConstants {
	eye := f.Camera.Eye
	c := lightingConstants{Count: uint32(len(p.lights)), ErrorPx: typicalErrorPx(&f.Tessellation)}
	next := 0
	for i := range p.lights {
		l := p.lights[i].Constants(eye)
		c.Lights[i] = lightConstants{
			Position: l.Position, Range: l.Range, Color: l.Color, ConeScale: l.ConeScale, Axis: l.Axis, ConeOffset: l.ConeOffset,
			FirstMap: uint32(next), Maps: uint32(len(p.lights[i].maps)),
		}
		for _, m := range p.lights[i].maps {
			c.Maps[next] = mapConstants{
				Origin: m.origin.Sub(eye).Float32(), Right: m.right.Float32(), Up: m.up.Float32(), ToLight: m.toLight.Float32(),
				HalfWidth: float32(m.halfWidth), DepthScale: float32(m.depthScale),
				Texels: float32(m.texels), Layer: uint32(m.layer), Corner: [2]float32{float32(m.corner.X), float32(m.corner.Y)},
			}
			next++
		}
	}
	return c
}

// typicalErrorPx returns how far triangles usually lie from the true surface, which sets the shadow bias.
func typicalErrorPx(s *tess.Settings) float32 {
	const edgeOverError = 6 // an estimate: an edge's length is a very loose bound on its error
	switch s.Mode {
	case tess.ModeError:
		return float32(s.Pixels())
	case tess.ModeEdge:
		return float32(s.Pixels()) / edgeOverError
	}
	return 1 // the other modes bound no error
}
