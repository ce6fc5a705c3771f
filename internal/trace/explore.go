package trace

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/internal/trace/texelgraph"
)

const (
	// substituteBit marks a cell of the GPU's atlas that holds a neighbour's texel, because its own is missing or would leak light.
	substituteBit = 1 << 31
	// emitterTableSize is the number of slots in the table that next-event estimation draws texels from.
	emitterTableSize = 1 << 16
	// smoothingPasses is how often an estimate from few rays is averaged with its neighbours before anything is decided by it.
	smoothingPasses = 3
)

// explore makes a rough estimate of the light. From that it uploads substitutes for the texels that would leak,
// and the emitter table. It leaves the radiosity on the GPU with emission alone.
func (t *tracer) explore(graph *texelgraph.Graph, lights []batch, stage progress.Stage) {
	g, b := t.geometry, &t.buffers
	n := len(g.Texels)
	t.addDirectLight(lights, stage.Part(0, 3))
	stage.From = stage.Part(1, 3).From
	write(t, b.atlasCells, 0, g.cellsWith(nil))
	t.gatherSources(stage)
	radiosity, sums := read[Radiosity](t, b.radiosity, n), read[accumulator](t, b.accumulators, n)
	if t.failed() {
		return
	}

	emitted, incident := make([]float32, n), make([]float32, n)
	for i := range n {
		emitted[i], incident[i] = radiosity[i].emittedLuminance(), luminance(sums[i].Radiance)/raysPerRound
	}
	incident = graph.Smooth(t.ctx, incident, smoothingPasses)
	substitutes := graph.Substitutes(func(i int) float32 { return incident[i] + emitted[i] })
	write(t, b.atlasCells, 0, g.cellsWith(substitutes))
	for i := range substitutes {
		emitted[i] = 0 // no ray can hit it, so none may be sent to it
	}
	if table := g.buildEmitterTable(emitted, incident); table != nil {
		t.emitterTable = uint32(n)
		write(t, b.texelLists, n, table)
	}
	write(t, b.radiosity, 0, g.Radiosity)
}

// cellsWith returns the atlas as rays read it. Some texels are replaced by substitutes, and each chart is dilated
// by one cell, since a ray can hit just beyond its last texel.
func (g *Geometry) cellsWith(substitutes map[int]int) []uint32 {
	cells := slices.Clone(g.Cells)
	for i, texel := range g.Texels {
		x, y := UnpackXY(texel.AtlasXY)
		cell := uint32(i)
		if substitute, found := substitutes[i]; found {
			cell = uint32(substitute) | substituteBit
			cells[y*g.Width+x] = cell
		}
		for _, step := range texelgraph.Steps {
			if u, v := x+step[0], y+step[1]; u >= 0 && v >= 0 && u < g.Width && v < g.Height && cells[v*g.Width+u] == NoTexel {
				cells[v*g.Width+u] = cell | substituteBit
			}
		}
	}
	return cells
}

// buildEmitterTable returns a table for the importance sampling of texels that are far brighter than the light that
// reaches them, such as a lampshade or a patch of sun in a room. It returns nil if there are none. A texel fills slots
// in proportion to its area times that contrast, and its PDF is set to match. The arguments are luminances.
func (g *Geometry) buildEmitterTable(emitted, incident []float32) []uint32 {
	const (
		minContrast = 8    // sunlit ground under an open sky stays below this
		darkShare   = 0.02 // of the scene's mean source: added to the incident light, so that a faint texel in the dark has a low contrast
	)
	var power, area float64
	for i, source := range emitted {
		power, area = power+float64(source*g.Texels[i].Area), area+float64(g.Texels[i].Area)
	}
	dark := float32(darkShare*power/area) + math.SmallestNonzeroFloat32
	var total float64
	weights := make([]float64, len(emitted))
	for i, source := range emitted {
		if contrast := source / (incident[i] + dark); contrast > minContrast {
			weights[i] = float64(contrast) * float64(g.Texels[i].Area)
			total += weights[i]
		}
	}
	if total == 0 {
		return nil
	}
	table, slotsDue := make([]uint32, 0, emitterTableSize), 0.0
	for i, weight := range weights {
		slotsDue += weight / total * emitterTableSize
		for float64(len(table))+0.5 < slotsDue {
			table = append(table, uint32(i))
			g.Radiosity[i].PDF += 1.0 / emitterTableSize / g.Texels[i].Area
		}
	}
	return table
}
