package viewer

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain"
)

const waterShown, waterLevel = "terrain.water.shown", "terrain.water.level"

// fitWater completes an edit that switches the water on, or resets its level, with a level at which the water shows.
// The default, 0, is under most terrain. The level goes into the document, so that a saved scene gives the same picture.
func (v *Viewer) fitWater(doc *scenefile.Document) error {
	before, now, base := valuesOf(v.want.doc), valuesOf(doc), valuesOf(v.want.base)
	switchedOn := hasWater(now) && !hasWater(before) && now[waterLevel] == before[waterLevel]
	levelReset := hasWater(now) && !hasWater(base) && now[waterLevel] == "" && before[waterLevel] != ""
	switch {
	case before[waterShown] != "" && now[waterShown] == "" && base[waterLevel] == "":
		doc.Unset(waterLevel) // the switch was reset, and a level alone would keep the water on
	case (switchedOn || levelReset) && v.shown != nil && v.shown.Scene.Terrain != nil:
		level, _ := strconv.ParseFloat(now[waterLevel], 64) // 0 if there is none
		heights := heightsInView(v.shown.Scene.Terrain, v.camera)
		if len(heights) > 0 && !floodsSome(heights, level, now[waterLevel] != "") {
			return doc.Set(waterLevel, shoreline(heights))
		}
	}
	return nil
}

func hasWater(values map[string]string) bool {
	shown, err := strconv.ParseBool(values[waterShown])
	return shown || err != nil && values[waterLevel] != ""
}

// floodsSome reports whether a level is worth keeping, given heights in rising order. Sea level is, where there is a coast.
// One that the user chose is, unless it is under all the ground.
func floodsSome(heights []float64, level float64, chosen bool) bool {
	if chosen {
		return heights[0] <= level
	}
	return heights[len(heights)/20] <= level && level < heights[len(heights)-1]
}

// shoreline returns a round level that covers about the lowest fifth of some heights, which are in rising order.
func shoreline(heights []float64) string {
	const finest = 0.001 // metres, for ground that is flat
	relief := heights[len(heights)-1] - heights[0]
	exponent := math.Floor(math.Log10(max(relief/50, finest)))
	unit := math.Pow(10, exponent)
	return strconv.FormatFloat((math.Floor(heights[len(heights)/5]/unit)+1)*unit, 'f', max(-int(exponent), 0), 64)
}

// heightsInView returns the true heights under a grid of pixels, in rising order, but for those above the eye, which
// water could not cover without drowning it. If the camera sees no such ground, they are from all over the terrain.
func heightsInView(t *terrain.Terrain, c scarp.Camera) []float64 {
	const across = 24
	sample := func(heightAt func(x, y float64) float64) (heights []float64) {
		for i := range across * across {
			if h := heightAt((float64(i%across)+0.5)/across-0.5, (float64(i/across)+0.5)/across-0.5); !math.IsNaN(h) {
				heights = append(heights, h/cmp.Or(t.Exaggeration, 1))
			}
		}
		slices.Sort(heights)
		return heights
	}
	ahead, right, up := axesOf(c)
	slope := 2 * math.Tan(vec.Radians(c.FOV)/2)
	seen := sample(func(x, y float64) float64 {
		offset := right.Scale(x).Add(up.Scale(y))
		from, along := c.Eye, ahead.Add(offset.Scale(slope))
		if c.Orthographic {
			from, along = c.Eye.Add(offset.Scale(cmp.Or(c.Span, slope*c.Target.Sub(c.Eye).Len()))), ahead
		}
		if point, hit := t.Raycast(from, along, math.Inf(1)); hit && point.Y < from.Y {
			return point.Y
		}
		return math.NaN()
	})
	if len(seen) >= across {
		return seen
	}
	width, depth := t.Extent()
	return sample(func(x, z float64) float64 { return t.HeightAt(x*width, z*depth) })
}
