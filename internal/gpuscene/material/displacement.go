package gpumaterial

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/material"
)

// MaxDisplacement returns the farthest that a material moves a vertex, in metres.
func (t *Table) MaxDisplacement(index int) float64 {
	m := &t.materials[index]
	if !m.Displace {
		return 0
	}
	minHeight, maxHeight := t.heightRange(m)
	return max(-minHeight, maxHeight)
}

// ReliefDepth returns the distance in metres between the lowest and the highest point of a material's true surface, displaced or not.
func (t *Table) ReliefDepth(index int) float64 {
	minHeight, maxHeight := t.heightRange(&t.materials[index])
	return maxHeight - minHeight
}

// DisplacementError estimates the distance between a projected material's displaced surface and triangles whose longest edge
// has some length, where a repeat is tileSize wide. All are in metres. It is a high percentile, not the maximum.
func (t *Table) DisplacementError(index int, length, tileSize float64) float64 {
	return t.displacementError(&t.materials[index], length, tileSize, percentileDistance, false)
}

// UVDisplacementError is like [Table.DisplacementError], for a material that is mapped by a mesh's UVs.
func (t *Table) UVDisplacementError(index int, length, tileSize float64) float64 {
	return t.displacementError(&t.materials[index], length, tileSize, percentileDistance, true)
}

// MaxHeightError is like [Table.DisplacementError], but estimates the greatest difference along the base's normal.
func (t *Table) MaxHeightError(index int, length, tileSize float64) float64 {
	return t.displacementError(&t.materials[index], length, tileSize, maxHeightDifference, false)
}

func (t *Table) displacementError(m *material.Material, length, tileSize float64, metric errorMetric, byUV bool) (worst float64) {
	switch {
	case !m.Displace || m.Relief == 0:
		return 0
	case m.Function != nil: // taken as a sine wave of that wavelength, whose crest rises this far above a chord
		return m.Relief / 2 * (1 - math.Cos(math.Pi*min(length/tileSize, 1)))
	}
	query := errorQuery{metric: metric, depth: m.Relief / tileSize, seamless: true}
	if !hasCubeMap(m.Textures) {
		query.seamless = byUV && m.UV.WrapU != material.Repeat && m.UV.WrapV != material.Repeat
		if m.Hex.Enabled {
			query.hex = m.Hex
		}
		if !byUV {
			query.extraV = aspectRatio(m.Textures) - 1
		}
	}
	for _, h := range t.heightMapsOf(m, new([2]*heightMap)) {
		worst = max(worst, h.triangleError(length/tileSize, query)*tileSize)
	}
	return worst
}

// heightRange returns the least and the greatest height of a material's true surface above the base, in metres.
func (t *Table) heightRange(m *material.Material) (minHeight, maxHeight float64) {
	if m.Function != nil {
		return -m.Midlevel * m.Relief, (1 - m.Midlevel) * m.Relief
	}
	// The range includes 0 unless one height map covers everything, since a set without one lies on the base.
	heightMaps := t.heightMapsOf(m, new([2]*heightMap))
	if m.Top == nil && len(heightMaps) == 1 {
		minHeight, maxHeight = math.Inf(1), math.Inf(-1)
	}
	for _, h := range heightMaps {
		minHeight, maxHeight = min(minHeight, (h.min-m.Midlevel)*m.Relief), max(maxHeight, (h.max-m.Midlevel)*m.Relief)
	}
	return minHeight, maxHeight
}

// heightMapsOf returns the different height maps that a material uses. It stores them in the caller's buffer, and so allocates nothing.
func (t *Table) heightMapsOf(m *material.Material, buffer *[2]*heightMap) []*heightMap {
	heightMaps := buffer[:0]
	for _, set := range sideAndTopSets(m) {
		if hasHeights(set) {
			heightMaps = append(heightMaps, &t.heights.maps[t.required.heightIndex[set]])
		}
	}
	return slices.Compact(heightMaps)
}
