package terrain

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
)

// overlay is what is drawn over a terrain's layers, on the GPU.
type overlay struct{}

// newOverlay returns an overlay and its bindings, which are @group(1) from @binding(6) on.
func newOverlay(*gpu.Scope, *Terrain) (*overlay, []gpu.Binding) { return &overlay{}, nil }

// holds reports whether the bindings still suit a terrain. If not, the source makes a new overlay.
func (o *overlay) holds(*Terrain) bool { return true }

// update is called for every frame.
func (o *overlay) update(*Terrain, vec.V3) error { return nil }

// constants adds to those of the terrain's shaders.
func (o *overlay) constants(map[string]any) {}
