package render

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// lampConstants, mapConstants and lightingConstants are Lamp, ShadowMap and Lighting in wgsl/render/lamps.wgsl.
type (
	lampConstants struct {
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
		Origin    [3]float32
		Spread    float32
		Right     [3]float32
		Texels    float32
		Up        [3]float32
		DepthUnit float32
		Toward    [3]float32
		Layer     uint32
		Corner    [2]float32
		Unused    [2]uint32
	}
	lightingConstants struct {
		Count  uint32
		Unused [3]uint32
		Lamps  [MaxLamps + 1]lampConstants
		Maps   [maxShadowMaps]mapConstants
	}
)

// constants describes a lamp to a shader whose positions are measured from an eye.
func (l *Lamp) constants(eye vec.V3) lampConstants {
	c := lampConstants{Position: l.Position.Sub(eye).Float32(), Range: float32(l.Range), Color: l.Color.Float32(), Axis: l.Axis.Float32(), ConeOffset: 1}
	if l.Range == 0 {
		c.Position = l.Axis.Scale(-1).Float32()
	}
	if l.Outer > 0 {
		scale := 1 / max(math.Cos(l.Inner)-math.Cos(l.Outer), 1e-6)
		c.ConeScale, c.ConeOffset = float32(scale), float32(-math.Cos(l.Outer)*scale)
	}
	return c
}

func (p *lampPlan) write(c *lightingConstants, eye vec.V3) {
	c.Count = uint32(len(p.lamps))
	next := 0
	for i, lamp := range p.lamps {
		c.Lamps[i] = lamp.constants(eye)
		c.Lamps[i].FirstMap, c.Lamps[i].Maps = uint32(next), uint32(len(lamp.maps))
		for _, m := range lamp.maps {
			c.Maps[next] = mapConstants{
				Origin: m.origin.Sub(eye).Float32(), Right: m.right.Float32(), Up: m.up.Float32(), Toward: m.toward.Float32(),
				Spread: float32(m.spread), DepthUnit: float32(m.depthUnit),
				Texels: float32(m.texels), Layer: uint32(m.layer), Corner: [2]float32{float32(m.corner.X), float32(m.corner.Y)},
			}
			next++
		}
	}
}
