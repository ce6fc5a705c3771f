package patchtree

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// The budget multiplies the tolerance by a scale, in steps of 4.4% that are called levels.
const (
	levelsPerOctave = 16
	maxLevel        = 32 * levelsPerOctave
)

func scaleOf(level int) float32 { return float32(math.Exp2(float64(level) / levelsPerOctave)) }

func levelOf(scale float32) int { return int(math.Round(levelsPerOctave * math.Log2(float64(scale)))) }

// unknownStep is how many levels are added if the triangles could not even be counted.
const unknownStep = 3 * levelsPerOctave / 2

// usualExponent is the power of the scale that triangles are inversely proportional to. It is 1 on smooth surfaces, and 2 on rough ones.
const usualExponent = 1.6

// levelsFor estimates how many levels take a count from one fill of its limit to another.
func levelsFor(fill, wanted, exponent float64) int {
	return int(math.Round(levelsPerOctave * math.Log2(max(fill, 1e-6)/wanted) / exponent))
}

// roots returns how many roots a round has in patches. They are drawn whatever the budget.
func (t *Tessellator) roots(r *round) int {
	if t.hasTerrain {
		return int(r.Roots) + gputerrain.Roots
	}
	return int(r.Roots)
}

// fill returns a round's triangles as a share of a limit.
func (t *Tessellator) fill(r *round, limit int) float64 {
	return float64(r.Triangles) / float64(max(limit, t.roots(r), 1))
}

// A live view keeps its triangles between these shares of the budget where that binds, so that few frames need a second round.
const (
	minLiveFill    = 0.85
	wantedLiveFill = 0.93
	maxLiveFill    = 0.99
)

// Margins add up to a third to the kept triangles, so they narrow as the fill rises from the first of these to the second.
const roomyFill, crowdedFill = 0.75, 0.93

// crowding returns how far the margins should narrow, from 0 to 1.
func crowding(level int, fill float64) float64 {
	if level > 0 {
		return 1
	}
	return min(max((fill-roomyFill)/(crowdedFill-roomyFill), 0), 1)
}

// takeReport adjusts the level and the need to the latest counts that have come back from the GPU.
func (t *Tessellator) takeReport(b *buffers, budget int, continues bool) {
	data, serial := b.readback.Poll()
	if serial == b.reported {
		return
	}
	s := &t.report
	b.reported = serial
	copy(gpu.BytesOf(s), data)
	need := capacity{int(s.Peaks[0]), int(s.Peaks[1]), int(s.Peaks[2])}
	if !continues { // one run says little about the next, so the buffers stay as large as the larger of recent ones
		const decay = 0.97
		need = need.atLeast(t.need.times(decay))
	}
	t.need, t.needRoots, t.mostTriangles = need, t.last.roots, max(t.mostTriangles, min(int(s.Rounds[0].Triangles), budget))
	if s.Samples > 0 {
		t.typicalOctave = int(s.SampledOctaves / s.Samples)
	}
	first := &s.Rounds[0]
	fill, level := t.fill(first, budget), levelOf(s.FirstScale)
	if int(first.Nodes) > b.spec.nodes { // the counts are incomplete
		if b.spec.nodes < maxCapacity(budget, t.last.roots).nodes {
			return // and the buffers are about to grow
		}
		fill = math.Exp2(2 * unknownStep / levelsPerOctave)
	}
	if serial <= t.staleReports { // they are of another view
		return
	}
	// A round from the roots dices the hidden patches too.
	wholeFill := fill * (1 + float64(first.Lengths[toDiceIfSeen])/float64(max(first.Lengths[toEvaluate], 1)))
	t.hasRoom = level == 0 && wholeFill < roomyFill
	isFull := fill > 1 || fill > maxLiveFill && level > 0
	switch steps := levelsFor(fill, wantedLiveFill, 2); {
	case isFull && (int(first.Triangles) > t.roots(first) || int(first.Nodes) > b.spec.nodes):
		level += max(steps, 1)
	case fill < minLiveFill:
		level += min(steps, -1)
	}
	t.level = min(max(level, 0), maxLevel)
	t.crowding = crowding(t.level, wholeFill)
}

// Under a small budget culling can remove most of the triangles. A search then makes up to retryRatio times the budget,
// so that from half to all of it are drawn.
const (
	smallBudget       = 100_000
	retryRatio        = 8
	maxRetryTriangles = 2 * smallBudget
	wantedDrawnFill   = 0.7
)

// goal is what a search for a level aims at: a fill between least and 1.
type goal struct {
	limit         int // of triangles that are made
	drawnLimit    int // if above 0, the fill is of the triangles that are drawn
	least, wanted float64
}

// search waits for the GPU, and leaves a tree that is built from the roots, at the finest level that fits or close to it.
// The buffers grow as far as that needs. The result does not depend on earlier runs.
func (t *Tessellator) search(c *pass.Context, r *Request) {
	const closeEnough, wantedFill = 0.95, 0.975
	budget := r.Settings.Budget
	t.bracket(c, r, goal{limit: budget, least: closeEnough, wanted: wantedFill})
	t.wasSearched = true
	if level := t.level; !r.View.EitherSide && budget < smallBudget && level > 0 {
		drawn := goal{min(retryRatio*budget, maxRetryTriangles), budget, 0.5, wantedDrawnFill}
		if t.try(c, r, drawn) < drawn.least {
			t.bracket(c, r, drawn)
		} else {
			t.try(c, r, goal{limit: budget}) // since that has listed its triangles
		}
		t.level = level // for the frames that follow, which cannot wait to see what is drawn
	}
}

// bracket is the secant method on logarithms, within the levels that are known to be too fine and to fit.
func (t *Tessellator) bracket(c *pass.Context, r *Request, g goal) {
	tooFine, fits := -1, maxLevel
	previousLevel, previousFill := 0, math.Inf(1)
	for t.level = 0; !c.Failed(); {
		fill := t.try(c, r, g)
		if fill <= 1 {
			fits = t.level
		} else {
			tooFine = t.level
		}
		if fits-tooFine <= 1 || fill <= 1 && fill >= g.least && fill < 1 {
			break
		}
		exponent := usualExponent
		if !math.IsInf(fill+previousFill, 0) {
			exponent = max(levelsPerOctave*math.Log2(previousFill/max(fill, 1e-6))/float64(t.level-previousLevel), 0.2)
		}
		next := t.level + unknownStep
		if !math.IsInf(fill, 0) {
			next = t.level + levelsFor(fill, g.wanted, exponent)
		}
		if fill == previousFill && fits < maxLevel || fill == 1 { // a plateau, such as that of undivided roots
			next = (tooFine + fits) / 2
		} else if fill == previousFill {
			next = max(next, t.level+2*(t.level-previousLevel))
		}
		previousLevel, previousFill = t.level, fill
		t.level = min(max(next, tooFine+1), fits-1)
	}
	if t.level != fits || g.drawnLimit > 0 {
		t.level = fits
		t.try(c, r, goal{limit: g.limit})
	}
}

// try builds the tree at the present level, waits, and returns the fill. That is infinite if the largest buffers cannot even count it.
func (t *Tessellator) try(c *pass.Context, r *Request, g goal) float64 {
	most := maxCapacity(g.limit, t.last.roots)
	t.run.Limit, t.run.Rounds, t.run.Scale = uint32(g.limit), 1, scaleOf(t.level)
	for t.begin(c, r, most) {
		t.recordRound(c, 0, onlyStage)
		if g.drawnLimit > 0 {
			t.dispatch(c, evaluateKernel, 0, firstStage)
		}
		c.Commands.Flush()
		t.waits++
		s, err := t.bound.buffers.readState()
		c.Fail(err)
		first, held := &s.Rounds[0], t.bound.buffers.spec.capacity
		asked := capacity{int(first.Nodes), int(first.Vertices), int(first.Triangles)}
		fill := max(t.fill(first, g.limit), float64(asked.vertices)/float64(most.vertices))
		switch {
		case asked.nodes > most.nodes:
			return math.Inf(1)
		case asked.nodes > held.nodes:
			t.need.nodes = asked.nodes // the need is greater still, since the count stopped at the overflow
		case fill > 1 && g.drawnLimit > 0:
			return math.Inf(1)
		case fill > 1:
			return fill
		case asked.atMost(held) != asked:
			t.need, t.needRoots = asked, t.last.roots
		case g.drawnLimit > 0:
			return float64(s.Listed[0]+s.Listed[1]) / float64(max(g.drawnLimit, t.roots(first)))
		default:
			t.need, t.needRoots, t.hasRoom = t.need.atLeast(asked), t.last.roots, t.level == 0 && fill < roomyFill
			t.crowding = crowding(t.level, fill)
			return fill
		}
	}
	return 0
}
