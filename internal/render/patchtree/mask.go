package patchtree

const (
	// MaskGrids is the most grids in a [Mask].
	MaskGrids = 32
	// MaskSide is the cells along each side of a grid: the bits of a word.
	MaskSide = 32
	// MaskMargin is how far a cell reaches into its neighbours, as a share of its side.
	MaskMargin = 1.0 / 24

	maskRowVectors = MaskGrids * MaskSide / 4
)

// Mask narrows a view's volume to some cells of a parallel projection, which need not form a convex shape.
// A patch is kept if it touches a set cell of any grid. A mask with no grids keeps everything.
type Mask struct {
	Axes  [2][4]float32 // of the projection, in x, y and z
	Count int           // of grids
	// Grids has each one's corner along the axes, in metres from the eye, and then its cells to a metre along them.
	Grids [MaskGrids][4]float32
	// Rows has a bit for each cell.
	Rows [MaskGrids][MaskSide]uint32
}

func (s *runSettings) setMask(m *Mask) {
	s.MaskAxes, s.MaskCounts[0], s.MaskGrids, s.MaskRows = m.Axes, uint32(m.Count), m.Grids, m.Rows
}
