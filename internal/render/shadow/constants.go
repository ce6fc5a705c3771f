package shadow

import (
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// lightSlots counts the sun too.
const lightSlots = light.MaxLights + 1

// Program returns the constants of the modules in wgsl/render/shadow that lighting imports.
func Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"MAX_LIGHTS": lightSlots, "MAX_SHADOW_MAPS": maxMaps, "SHADOW_LEVEL_FADE": levelFade,
		"SHADOW_PAGE_SIDE": pageSide, "SHADOW_PAGE_STRIDE": float64(pageStride), "SHADOW_POOL_ROWS": poolRows, "SHADOW_DRAWN_SHIFT": drawnShift,
	}}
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
		FinestReach    float32
		Unused         uint32
	}
	mapConstants struct {
		Origin     [3]float32
		Texel      float32
		Right      [3]float32
		DepthStep  float32
		ToLight    [3]float32
		Near       float32
		Centre     [2]float32
		Pages      uint32
		FirstEntry uint32
	}
	lightingConstants struct {
		Count      uint32
		ErrorPx    float32
		PixelScale float32
		Unused     uint32
		Lights     [lightSlots]lightConstants
		Maps       [maxMaps]mapConstants
	}
)

func (p *plan) constants() lightingConstants {
	eye := p.Camera.Eye
	c := lightingConstants{ErrorPx: float32(typicalErrorPx(&p.Tessellation)), PixelScale: float32(pixelScale(&p.Camera))}
	for i := range p.lights {
		l := &p.lights[i]
		if !l.inView {
			continue
		}
		from, to := l.Constants(eye), &c.Lights[c.Count]
		*to = lightConstants{
			Position: from.Position, Range: from.Range, Color: from.Color, ConeScale: from.ConeScale, Axis: from.Axis, ConeOffset: from.ConeOffset,
			FirstMap: uint32(l.firstMap), Maps: uint32(len(l.maps)),
		}
		c.Count++
		for j := range l.maps {
			c.Maps[l.firstMap+j] = l.maps[j].constants(eye)
			to.FinestReach = float32(l.maps[0].farthest)
		}
	}
	return c
}

func (m *shadowMap) constants(eye vec.V3) mapConstants {
	origin, centre := m.origin.Sub(eye), point{m.centre, m.centre}
	if m.near == 0 { // a level's origin is moved across the light to the eye, so that single precision suffices
		origin, centre = m.toLight.Scale(origin.Dot(m.toLight)), m.project(eye).scale(1/m.texel)
	}
	return mapConstants{
		Origin: origin.Float32(), Right: m.right.Float32(), ToLight: m.toLight.Float32(),
		Texel: float32(m.texel), DepthStep: float32(m.depthStep), Near: float32(m.near),
		Centre: [2]float32{float32(centre.x - pageStride*float64(m.window.Min.X)), float32(centre.y - pageStride*float64(m.window.Min.Y))},
		Pages:  uint32(m.window.Dx() | m.window.Dy()<<16), FirstEntry: uint32(m.firstEntry),
	}
}
