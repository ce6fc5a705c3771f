package elevation

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/terrain"
)

// unscaled is what was known of a file before it was given a scale.
type unscaled struct {
	model dem.Model // without its samples
	notes int
}

// described returns a copy of what a file says of itself. Scaling may complete its georeference.
func described(m dem.Model) dem.Model {
	if m.Raster = nil; m.Georeference != nil {
		m.Georeference = new(*m.Georeference)
	}
	return m
}

// Rescaled returns what [Open] would have with another CellSize and HeightScale, and reads nothing. The two share their grid.
func (d *Data) Rescaled(cellSize [2]float64, heightScale float64) (*Data, error) {
	again := *d
	again.Terrain, again.Notes = terrain.New(d.Terrain.Grid, guessedCellSize, 1), slices.Clone(d.Notes[:d.unscaled.notes])
	err := again.scale(new(described(d.unscaled.model)), Options{CellSize: cellSize, HeightScale: heightScale})
	if err == nil {
		err = again.Terrain.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	return &again, nil
}
