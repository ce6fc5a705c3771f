package gpumaterial

import (
	"math"

	"github.com/scarp3d/scarp/material"
)

// OverBudget reports whether the table must leave out mips of its layers, and so wants to be told what the view needs.
func (t *Table) OverBudget() bool { return t.budget.colors != nil }

// Demand has a table that is over budget choose the mips to keep, from its next update on. For each material, `pixels` has
// the greatest width in pixels that a repeat can have in the view, which may be infinite.
//
// Changing the mips means making all the layers again. So unless the choice must be `exact`, they stay until one that is
// needed has been missing by a margin. It allocates nothing.
func (t *Table) Demand(materials []material.Material, pixels []float64, exact bool) {
	const (
		texelsPerPixel = 2   // since UVs are not evenly dense, and a still may have several samples a pixel
		hysteresis     = 0.5 // octaves
	)
	r, plan := t.required, t.budget.colors
	for i, l := range r.layers {
		plan.surplus[i] = maxMips
		if l.set == nil { // a surface function can sample its textures at any scale
			plan.surplus[i] = 0
		}
	}
	need := func(l layer, pixels float64) {
		if i, ok := r.layerIndex[l]; ok {
			surplus := math.Log2(float64(min(r.layerSizes[i].X, r.layerSizes[i].Y)) / (texelsPerPixel * pixels))
			if !(surplus > 0) { // NaN too
				surplus = 0
			}
			plan.surplus[i] = min(plan.surplus[i], surplus)
		}
	}
	for i := range materials {
		m := &materials[i]
		for _, set := range sideAndTopSets(m) {
			need(layer{set: set}, pixels[i])
			need(layer{set: set, group: extraMaps}, pixels[i])
			need(layer{set: set, group: detailMaps}, pixels[i]/min(m.Detail.Scale[0], m.Detail.Scale[1]))
		}
	}
	// A new choice leaves no layer that drops a mip with a surplus under the threshold less 1.
	starved := min(plan.choose()-1-hysteresis, 0)
	held := t.colors.Value()
	if exact || held == nil {
		return
	}
	for i, dropped := range held.dropped {
		if dropped > plan.dropped[i] && plan.surplus[i]-float64(dropped) < starved {
			return
		}
	}
	copy(plan.dropped, held.dropped)
}
