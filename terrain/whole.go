package terrain

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
)

// readyForEdits is the most samples for which a builder is kept before any edit. It takes about 50 bytes for each.
const readyForEdits = 2049 * 2049

// whole is a whole grid on the GPU, as wgsl/gpuscene/terrain/whole.wgsl reads it.
type whole struct {
	heights, entries *gpu.Texture
	overview         *overview
	builder          *builder // or nil, if an edit means starting again
}

func newWhole(scope *gpu.Scope, s *shape, g *Grid, c *terrainConstants) *whole {
	b := newBuilder(s, g, c.Span)
	b.build(change{area: b.load(s, g, g.area())})
	for i, level := range b.levels {
		c.Levels[i] = [4]uint32{uint32(level.first), uint32(level.columns + 1)}
	}
	t := &whole{
		heights:  newTable(scope, "terrain heights", gpu.R32F, b.heights),
		entries:  newTable(scope, "terrain pyramid", gpu.RG32U, b.entries),
		overview: newOverview(scope, b.cells().Max, b.cells().Max.Div(2), c.Span),
		builder:  b,
	}
	if scope.Err() == nil {
		scope.Fail(t.paint(b.cells()))
	}
	if g != s.grid || (g.history.version == 0 && g.width*g.height > readyForEdits) {
		t.builder, t.overview.mips = nil, nil
	}
	return t
}

func (t *whole) paint(cells image.Rectangle) error {
	return t.overview.paint(cells, func(x, y int) [3]float32 { return t.builder.meanUnder(x, y, t.overview.size) })
}

// mend takes in an edit of an area of the grid.
func (t *whole) mend(s *shape, area image.Rectangle) error {
	b := t.builder
	c := b.reload(s, area)
	if err := writeTable(t.heights, b.heights, b.stride+1, b.stride, c.area); err != nil {
		return err
	}
	for i, written := range b.build(c) {
		level, each := b.levels[i], min(1+2*i, edgesPerSquare)
		written.Min.X, written.Max.X = each*written.Min.X, each*written.Max.X
		if err := writeTable(t.entries, b.entries, level.first, each*(level.columns+1), written); err != nil {
			return err
		}
	}
	return t.paint(c.area.Intersect(b.cells()))
}
