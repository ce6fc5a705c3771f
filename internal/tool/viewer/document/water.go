package document

import (
	"math"
	"strconv"

	"github.com/scarp3d/scarp/scenefile"
)

const waterShown, waterLevel = "terrain.water.shown", "terrain.water.level"

// fitWater completes an edit that switches the water on, or resets its level, with a level at which the water is visible.
// The default, 0, is below most terrain. The level goes into the edited document, so that a saved scene gives the same picture.
func fitWater(edited *scenefile.Document, from *Step, viewpoint Viewpoint) error {
	before, now, base := Values(from.Doc), Values(edited), Values(from.Base)
	switchedOn := hasWater(now) && !hasWater(before) && now[waterLevel] == before[waterLevel]
	levelReset := hasWater(now) && !hasWater(base) && now[waterLevel] == "" && before[waterLevel] != ""
	switch {
	case before[waterShown] != "" && now[waterShown] == "" && base[waterLevel] == "":
		edited.Unset(waterLevel) // the switch was reset, and a level alone would keep the water on
	case switchedOn || levelReset:
		level, _ := strconv.ParseFloat(now[waterLevel], 64) // 0 if there is none
		heights := viewpoint.HeightsInView()
		if len(heights) > 0 && !isUsefulLevel(heights, level, now[waterLevel] != "") {
			return edited.Set(waterLevel, suggestLevel(heights))
		}
	}
	return nil
}

func hasWater(values map[string]string) bool {
	shown, err := strconv.ParseBool(values[waterShown])
	return shown || err != nil && values[waterLevel] != ""
}

// isUsefulLevel reports whether a water level is worth keeping, given heights in rising order. A level that the user
// chose is, unless it is below all the ground. Sea level is if it covers a twentieth of the ground, but not all of it.
func isUsefulLevel(heights []float64, level float64, chosen bool) bool {
	if chosen {
		return heights[0] <= level
	}
	return heights[len(heights)/20] <= level && level < heights[len(heights)-1]
}

// suggestLevel returns a level that covers about the lowest fifth of some heights, which are in rising order.
// It is rounded up to a power of ten that is at most a fiftieth of their range.
func suggestLevel(heights []float64) string {
	const finest = 0.001 // metres, for flat ground
	relief := heights[len(heights)-1] - heights[0]
	exponent := math.Floor(math.Log10(max(relief/50, finest)))
	unit := math.Pow(10, exponent)
	return strconv.FormatFloat((math.Floor(heights[len(heights)/5]/unit)+1)*unit, 'f', max(-int(exponent), 0), 64)
}
