package governor

import "math"

// Quality is how a moving frame is drawn.
type Quality struct {
	Scale       float64 // for render.scale
	ErrorFactor float64 // multiplies tessellation.error_px
}

const (
	minScale = 0.25 // the least that render.scale takes

	// A level has a sixth fewer pixels than the one above it, which is hard to see but can be measured.
	levelsPerHalving = 8 // of the scale
	// levelCost is a level's time over that of the next lower, if time follows pixels. Fixed costs make it less.
	levelCost = 1.189207115 // 2^(2/levelsPerHalving)
	// errorLevels follow the least scale. Each multiplies the error by √2, which halves the triangles of a smooth surface at most.
	errorLevels = 4
)

// ladder is the qualities in order. Level 0 has the scene's own scale, and a greater level is cheaper.
type ladder struct {
	startScale             float64
	top, leastScale, floor int // levels
}

func newLadder(startScale float64) ladder {
	levelsBetween := func(high, low float64) int { return int(math.Ceil(levelsPerHalving * math.Log2(high/low))) }
	leastScale := levelsBetween(startScale, minScale)
	return ladder{startScale, -levelsBetween(1, startScale), leastScale, leastScale + errorLevels}
}

func (l ladder) quality(level int) Quality {
	scale := l.startScale * math.Exp2(-float64(level)/levelsPerHalving)
	return Quality{min(max(scale, minScale), 1), math.Exp2(float64(max(level-l.leastScale, 0)) / 2)}
}
