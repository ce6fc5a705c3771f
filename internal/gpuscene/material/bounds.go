package gpumaterial

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/material"
)

// What the tessellator needs to know of the materials of a palette's last update.

// reliefsOf returns the height maps that a material uses, in some room for two.
func (p *Table) reliefsOf(m *material.Material, room *[2]*relief) []*relief {
	reliefs := room[:0]
	for _, set := range setsOf(m) {
		if hasHeights(set) {
			reliefs = append(reliefs, &p.reliefs[p.layers[layer{set: set}]])
		}
	}
	return slices.Compact(reliefs)
}

// span returns the lowest and highest that a material's true surface lies above the base, in metres.
func (p *Table) span(m *material.Material) (low, high float64) {
	if m.Function != nil {
		return -m.Midlevel * m.Relief, (1 - m.Midlevel) * m.Relief
	}
	reliefs := p.reliefsOf(m, new([2]*relief))
	if m.Top == nil && len(reliefs) == 1 {
		low, high = math.Inf(1), math.Inf(-1)
	}
	for _, r := range reliefs {
		low, high = min(low, (r.low-m.Midlevel)*m.Relief), max(high, (r.high-m.Midlevel)*m.Relief)
	}
	return low, high
}

// MaxDisplacement returns the farthest that a material moves a vertex, in metres.
func (p *Table) MaxDisplacement(index int) float64 {
	m := &p.materials[index]
	if !m.Displace {
		return 0
	}
	low, high := p.span(m)
	return max(-low, high)
}

// DisplacementError returns how far a material's displaced surface strays from triangles whose longest edge has some length,
// where one projected repeat is `tile` wide. All are in metres. It is a high percentile, not the greatest.
func (p *Table) DisplacementError(index int, length, tile float64) float64 {
	return p.error(&p.materials[index], length, tile, false, false)
}

// UVDisplacementError is like [Table.DisplacementError], for a material that lies by a mesh's UVs.
func (p *Table) UVDisplacementError(index int, length, tile float64) float64 {
	return p.error(&p.materials[index], length, tile, false, true)
}

// MaxHeightError is like [Table.DisplacementError], but is the greatest difference along the base's normal.
func (p *Table) MaxHeightError(index int, length, tile float64) float64 {
	return p.error(&p.materials[index], length, tile, true, false)
}

func (p *Table) error(m *material.Material, length, tile float64, upright, byUV bool) (worst float64) {
	g := gauge{depth: m.Relief / tile, upright: upright, seamless: true}
	if !hasCube(m.Textures) {
		g.seamless = byUV && m.UV.WrapU != material.Repeat && m.UV.WrapV != material.Repeat
		if m.Hex.Enabled {
			g.hex = m.Hex
		}
		if !byUV {
			g.stretch = aspectOf(m.Textures) - 1
		}
	}
	switch {
	case !m.Displace || m.Relief == 0:
		return 0
	case m.Function != nil: // the sag of a sine wave's crest
		return m.Relief / 2 * (1 - math.Cos(math.Pi*min(length/tile, 1)))
	}
	for _, r := range p.reliefsOf(m, new([2]*relief)) {
		worst = max(worst, r.error(length/tile, g)*tile)
	}
	return worst
}
