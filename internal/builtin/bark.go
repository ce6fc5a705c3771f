package builtin

import (
	"sync"

	"github.com/scarp3d/scarp/material"
)

// barkMaps returns furrowed bark with patches of lichen. V runs along the stem.
var barkMaps = sync.OnceValue(func() *material.Set {
	return paintTiling(256, func(u, v float64) (v3, float64) {
		grain, flakes := tilingNoise(u, v, 128, 64, 1), tilingNoise(u, v, 32, 32, 2)
		inside, plate := cells(u+0.022*tilingNoise(u, v, 8, 8, 3)+0.008*flakes, v+0.05*flakes, 16, 2, 4)
		ridge := smoothstep(0, 0.55, inside+0.08*grain)
		color := mix(xyz(0.07, 0.055, 0.042), xyz(0.18, 0.15, 0.12), ridge).Scale(1 + 0.14*plate + 0.25*grain + 0.2*flakes)
		lichen := smoothstep(0.3, 0.9, tilingNoise(u, v, 4, 4, 5)+0.4*flakes) * ridge
		return mix(color, xyz(0.2, 0.225, 0.16), 0.6*lichen), 0.011*ridge*(1+0.3*plate) + 0.0022*flakes + 0.0012*grain
	})
})
