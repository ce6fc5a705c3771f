package elevation

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/terrain"
)

// preScale is the state of a [Data] before scaling, from which [Data.Rescaled] starts again.
type preScale struct {
	model dem.Model // without its samples
	notes int       // how many notes there were
}

// metadataOf returns a model without its samples. The georeference is copied, because scaling may modify it.
func metadataOf(m dem.Model) dem.Model {
	m.Raster = nil
	if m.Georeference != nil {
		m.Georeference = new(*m.Georeference)
	}
	return m
}

// Rescaled returns what [Open] would have returned with another CellSize and HeightScale, without reading the file again. The
// result shares its grid with d.
func (d *Data) Rescaled(cellSize [2]float64, heightScale float64) (*Data, error) {
	rescaled := *d
	rescaled.Terrain, rescaled.Notes = terrain.New(d.Terrain.Grid, guessedCellSize, 1), slices.Clone(d.Notes[:d.preScale.notes])
	err := rescaled.scale(new(metadataOf(d.preScale.model)), Options{CellSize: cellSize, HeightScale: heightScale})
	if err == nil {
		err = rescaled.Terrain.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	return &rescaled, nil
}
