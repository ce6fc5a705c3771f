package gpuscatter

import (
	"math"

	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	"github.com/scarp3d/scarp/internal/vec"
)

const (
	// blockSide is the cells of one level along a block's side. The GPU culls a block's 8x8 parts, and then their 8x8 copies.
	blockSide = 64
	// thinnedSpacing is the distance between copies at which thinning starts and which it keeps, in allowed errors.
	thinnedSpacing = 4.0
	// leastCasterHeight is the height in allowed errors below which a copy casts no shadow. The shadows' bias would hide it.
	leastCasterHeight = 0.75
	// PlaceBits is the bits of a block's column or row. Its level is above the first, and its scatter above the second.
	PlaceBits = 26
)

// Region is where copies are wanted.
type Region struct {
	gpucluster.View
	Volume  []vec.Plane // or nil for everywhere
	Origin  vec.V3      // that the volume is measured from
	Ground  vec.Box     // around the terrain
	Casters bool        // they are wanted for their shadows
}

// AppendBlocks appends the blocks that may have copies in a region, up to a limit on the slice's length.
// It returns the factor by which it had to widen their spacing for that.
func (s *Set) AppendBlocks(blocks [][2]uint32, in *Region, limit int) (_ [][2]uint32, factor float64) {
	for factor = 1; ; factor *= math.Sqrt2 {
		w := blockWalk{s, in, blocks, limit, factor}
		for i := range s.Grids {
			if g := &s.Grids[i]; g.Columns > 0 {
				w.visit(i, g.topLevel, 0, 0)
			}
		}
		if len(w.blocks) < limit {
			return w.blocks, factor
		}
	}
}

type blockWalk struct {
	*Set
	in     *Region
	blocks [][2]uint32
	limit  int
	factor float64
}

// visit adds a block and those under it, unless thinning leaves none of its level's copies, and so none of theirs.
func (w *blockWalk) visit(scatter, level, column, row int) {
	const (
		fadeReach = 2.24 // a level's last copies fade at this multiple of the distance at which its own spacing is thinnedSpacing
		maxGrowth = 2.4  // of a copy's width, over 2 to the power of its level
	)
	g, cells := &w.Grids[scatter], blockSide<<level
	if column*cells >= g.Columns || row*cells >= g.Rows || len(w.blocks) >= w.limit {
		return
	}
	corner := func(column, row int, height float64) vec.V3 {
		return w.corner.Add(vec.V3{X: float64(min(column, g.Columns+1)) * g.metres[0], Y: height, Z: float64(min(row, g.Rows+1)) * g.metres[1]})
	}
	box := vec.Box{Min: corner(column*cells-1, row*cells-1, w.in.Ground.Min.Y), Max: corner((column+1)*cells+1, (row+1)*cells+1, w.in.Ground.Max.Y)}
	allowed, scale := w.in.Allowed(box.Distance(w.in.Eye)), float64(int(1)<<level)
	switch {
	case level < g.topLevel && thinnedSpacing*w.factor*allowed > fadeReach*scale*g.metres[0]:
	case w.in.Casters && g.height < leastCasterHeight*allowed:
	case !box.Grown(g.radius*maxGrowth*scale).Intersects(w.in.Volume, w.in.Origin):
	default:
		w.blocks = append(w.blocks, [2]uint32{uint32(column | level<<PlaceBits), uint32(row | scatter<<PlaceBits)})
		for i := 0; i < 4 && level > 0; i++ {
			w.visit(scatter, level-1, 2*column+i%2, 2*row+i/2)
		}
	}
}
