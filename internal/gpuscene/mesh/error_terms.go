package gpumesh

import (
	"math"

	"github.com/scarp3d/scarp/internal/codec/half"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// errorTerms is what the shaders estimate an edge's error from. Lengths are in object space.
type errorTerms struct {
	sag       float64 // how far the base surface is from a chord as long as a side
	turn      float64 // how far the displacement's direction turns along a side, in radians
	uvDensity float64 // UV units per unit of length
	slots     [2]int  // of the materials on either side of the edge
}

// union returns the terms of an edge between two faces.
func (e errorTerms) union(other errorTerms) errorTerms {
	return errorTerms{max(e.sag, other.sag), max(e.turn, other.turn), max(e.uvDensity, other.uvDensity), [2]int{e.slots[0], other.slots[0]}}
}

// The packed mapping has two slots, and above them the logarithm of the UV density over the mesh's mean, with a bias.
// That covers 1/64 to 4 times the mean, and 0 stands for no density at all.
const (
	slotBits                = gpumaterial.MeshMaterialBits
	uvDensityBits           = 32 - 2*slotBits
	uvDensityBias           = 1<<uvDensityBits - 2*uvDensityStepsPerOctave
	uvDensityStepsPerOctave = 32
)

// pack is the inverse of unpack_error_terms in wgsl/gpuscene/mesh/geometry.wgsl.
func (e errorTerms) pack(g *geometry) (curvature, mapping uint32) {
	density := 0.0
	if e.uvDensity > 0 {
		density = min(max(math.Ceil(math.Log2(e.uvDensity/g.uvDensity)*uvDensityStepsPerOctave)+uvDensityBias, 1), 1<<uvDensityBits-1)
	}
	// The square root keeps a small sag within the range of a half float.
	return uint32(half.From(float32(math.Sqrt(e.sag/g.diagonal)))) | uint32(half.From(float32(e.turn)))<<16,
		uint32(e.slots[0]) | uint32(e.slots[1])<<slotBits | uint32(density)<<(2*slotBits)
}

// phongShapeFactor is the α of Phong tessellation, as Boubekeur and Alexa 2008 suggest it.
const phongShapeFactor = 0.75

// smoothedSag bounds the sag of a smoothed side by an eighth of its greatest second derivative.
// The curve is that of control_point_offsets in wgsl/gpuscene/mesh/base_surface.wgsl.
func smoothedSag(side, startNormal, endNormal vec.V3, smoothing tess.Smoothing) float64 {
	// Movement along the side does not change its shape, so this fraction of it is ignored. The bounds for culling need the rest.
	const tangentialDiscount = 0.75
	first, second := startNormal.Scale(-side.Dot(startNormal)/3), endNormal.Scale(side.Dot(endNormal)/3)
	if smoothing == tess.Phong {
		first = first.Add(second).Scale(phongShapeFactor)
		second = first
	}
	size := func(v vec.V3) float64 {
		return v.Sub(side.Scale(tangentialDiscount * v.Dot(side) / side.Dot(side))).Len()
	}
	// A cubic Bézier curve's second derivative is greatest at an end, where it is 6 times the second difference of the control points.
	return max(size(second.Sub(first.Scale(2))), size(first.Sub(second.Scale(2)))) * 6 / 8
}

// coneSpread bounds the slope between a face's plane and its base surface, which sags over the face's narrowest width.
func coneSpread(sag, width float64) float32 {
	const (
		slopePerSag = 6 // a parabola's is 4, and a cubic can be steeper
		neverCulled = 2 // the shader compares the spread with a cosine
	)
	if slope := slopePerSag * sag / width; slope < 1 { // false for NaN, from a face with no area
		return float32(slope)
	}
	return neverCulled
}
