package elevation

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/geo"
)

// guessedCellSize is the default cell size in metres: that of the commonest global elevation models, such as SRTM.
const guessedCellSize = 30

// mountainSlope is a typical mean slope of mountains, as rise over run: about 24°.
const mountainSlope = 0.45

// scale sets the terrain's cell size and height scale in metres: from the options, else from the file, else by a guess.
func (d *Data) scale(m *dem.Model, o Options) error {
	t := d.Terrain
	cellSizeGiven := o.CellSize != [2]float64{}
	t.Georeference = m.Georeference
	if m.Georeference != nil {
		if err := d.cellSizeFromGeoreference(cellSizeGiven); err != nil && !cellSizeGiven {
			return err
		}
	} else if m.CellSize != 0 {
		t.CellSize = [2]float64{m.CellSize, m.CellSize}
	}
	t.CellSize = cmp.Or(o.CellSize, t.CellSize)

	unit, guess := heightUnit(m, t.Grid)
	d.Surveyed = unit != 0 || o.HeightScale != 0
	t.HeightScale, t.HeightOffset = cmp.Or(o.HeightScale, cmp.Or(m.Scale, 1)*unit), m.Offset*unit
	if !cellSizeGiven && m.Georeference == nil {
		if m.CellSize == 0 && unit != 0 && o.HeightScale == 0 { // widen the cells if the ground would otherwise be too steep
			size := max(guessedCellSize, roundToTwoDigits(guessedCellSize*t.HeightScale*meanSlope(t)/mountainSlope))
			t.CellSize = [2]float64{size, size}
		}
		if m.CellSize == 0 || m.CellSizeGuessed {
			d.notef("has no cell size; using terrain.cell_size=%g", t.CellSize[0])
		}
	}
	switch {
	case o.HeightScale != 0:
	case unit == 0:
		t.HeightScale = guessHeightScale(t)
		d.notef("has no unit of height%s; using terrain.height_scale=%g", guess, t.HeightScale)
	case guess != "":
		d.notef("has no unit of height; taking %s, terrain.height_scale=%.7g", guess, t.HeightScale)
	}
	return nil
}

// cellSizeFromGeoreference sets the cell size to that on the ground at the terrain's centre. If quiet, it adds no notes.
func (d *Data) cellSizeFromGeoreference(quiet bool) error {
	t, place := d.Terrain, d.Terrain.Georeference
	width, height := t.Grid.Size()
	columns, rows := float64(width), float64(height)
	unknown, unit := place.System.Projection == geo.Unknown, "metres"
	if unknown && looksLikeDegrees(t) {
		place.System.Projection, unit = geo.Degrees, "degrees"
	}
	t.CellSize = place.CellSize(columns/2, rows/2)
	latitude, _ := place.Latitude(columns/2, rows/2)
	if !(math.Abs(latitude) < 90 && min(t.CellSize[0], t.CellSize[1]) >= 1e-4 && max(t.CellSize[0], t.CellSize[1]) <= 1e6) {
		return fmt.Errorf("its georeference, in %v, gives cells of %.4g by %.4g m at latitude %.4g; give terrain.cell_size", place.System, t.CellSize[0], t.CellSize[1], latitude)
	}
	if quiet {
		return nil
	}
	if unknown {
		d.notef("names no coordinate system; taking its cells to be in %s, terrain.cell_size=%.4g,%.4g", unit, t.CellSize[0], t.CellSize[1])
	}
	const maxScaleError = 0.05
	if north, south := place.CellSize(columns/2, 0.5)[0], place.CellSize(columns/2, rows-0.5)[0]; 1-min(north, south)/t.CellSize[0] > maxScaleError {
		d.notef("spans many latitudes, and is true to scale only at %.3g°", latitude)
	}
	if place.Transform[2] != 0 || place.Transform[4] != 0 {
		d.notef("is turned from north, and is drawn with its first row to the north")
	}
	return nil
}

// looksLikeDegrees guesses whether a georeference without a coordinate system is in degrees. Its extent must fit on the globe, and
// be implausible as metres: cells of millimetres, or ground that is higher than it is wide. The thresholds are heuristic.
func looksLikeDegrees(t *terrain.Terrain) bool {
	width, height := t.Grid.Size()
	transform := t.Georeference.Transform
	west, south := transform.Apply(0, float64(height))
	east, north := transform.Apply(float64(width), 0)
	cell := max(math.Abs(transform[1]), math.Abs(transform[5]))
	if west < -180-cell || east > 360+cell || south < -90-cell || north > 90+cell {
		return false
	}
	low, high, _ := t.Grid.Summary()
	extent, atOrigin := max(east-west, north-south), math.Hypot(west, south) < 1e-9
	const fineCell, veryFineCell = 0.1, 0.005 // in metres these would be 10 cm and 5 mm, which few surveys reach
	if cell < fineCell {
		return high-low > 2*extent || cell < veryFineCell && !atOrigin
	}
	return !atOrigin && high-low > 10*extent && (cell < 1 || cell <= 5 && extent >= 20)
}

// heightUnit returns a file's unit of height in metres, or 0 if its values are on no known scale. The remark, for a note, says
// which unit was guessed or why none could be.
func heightUnit(m *dem.Model, grid *terrain.Grid) (unit float64, remark string) {
	var system geo.System
	if m.Georeference != nil {
		system = m.Georeference.System
	}
	if stated := cmp.Or(m.Unit, system.HeightUnit); stated != 0 {
		return stated, ""
	}
	const highestInMetres, highestInFeet = 9000, 30_000 // on Earth
	low, high, _ := grid.Summary()
	switch {
	case m.Scale != 0:
	case m.Georeference != nil && high > highestInFeet:
		return 0, fmt.Sprintf(", and %g is too high for metres or feet", high)
	case m.Georeference != nil && m.GrayLevels && (high == 255 || high > highestInMetres),
		m.Georeference == nil && (m.GrayLevels || high-low <= 2.5 || high > highestInMetres):
		return 0, ""
	}
	if system.Projection != geo.Degrees && math.Abs(system.Unit-geo.Foot) < 1e-5 {
		return system.Unit, "feet, like its cells"
	}
	return 1, "metres"
}

// guessHeightScale returns the scale that gives the terrain a mean slope of mountainSlope. It limits the height to a sixth of the
// width, so that a plain with one hill does not get a spike.
func guessHeightScale(t *terrain.Terrain) float64 {
	const maxHeightPerWidth = 1.0 / 6
	low, high, _ := t.Grid.Summary()
	if low == high {
		return 1
	}
	return roundToTwoDigits(min(mountainSlope/meanSlope(t), maxHeightPerWidth*max(t.Extent())/(high-low), 1e6))
}

// meanSlope estimates the mean gradient, in the grid's height units per metre.
func meanSlope(t *terrain.Terrain) float64 {
	width, height := t.Grid.Size()
	// Measure over at least four cells, so that the quantisation steps of an 8-bit file do not count as slopes.
	const maxStepsAcross = 1024
	span := min(max(4, max(width, height)/maxStepsAcross), width-1, height-1)
	var sum, count float64
	for row := 0; row+span < height; row += span {
		for column := 0; column+span < width; column += span {
			here := t.Grid.At(column, row)
			east, south := t.Grid.At(column+span, row)-here, t.Grid.At(column, row+span)-here
			if slope := math.Hypot(float64(east)/t.CellSize[0], float64(south)/t.CellSize[1]) / float64(span); !math.IsNaN(slope) {
				sum, count = sum+slope, count+1
			}
		}
	}
	return sum / max(count, 1)
}

// roundToTwoDigits rounds a guess, so that it is easy to read and to type again.
func roundToTwoDigits(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return rounded
}
