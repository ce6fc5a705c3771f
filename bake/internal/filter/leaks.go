package filter

import (
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/texelgraph"
)

// FixLeaks gives each texel that would leak light or darkness through a wall the light of its substitute.
func FixLeaks(light []trace.TexelLight, graph *texelgraph.Graph) {
	for i, substitute := range graph.Substitutes(func(i int) float32 { return light[i].Luminance() }) {
		light[i] = light[substitute]
	}
}
