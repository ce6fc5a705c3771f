package gpuscatter

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// Scatter has the fields of scarp.Scatter, which documents them, so that one converts to the other.
type Scatter struct {
	Mesh      *mesh.Mesh
	Materials []material.Material
	Mask      image.Image

	Density          float64
	Altitude, Slope  [2]float64
	Layers           []int
	Size, Turn       [2]float64
	TintFrom, TintTo [3]float64
	Lean             float64
	Seed             int
}

// Source is a scatter, with what the scene has made of its mesh.
type Source struct {
	*Scatter
	Shape
	Record         int // of its kind, or 0 if it has no triangles
	LeastTriangles int
}

// Shape is how far a mesh reaches from its origin: in all, upward, and sideways where it meets the ground.
type Shape struct{ Radius, Height, Footprint float64 }

// ShapeOf measures a mesh that the wind can move by some share of its height.
func ShapeOf(m *mesh.Mesh, sway float64) (s Shape) {
	const footHeight = 0.1 // of the height, or of the sideways reach if that is less: the foot of a tree is its trunk
	sideways := 0.0
	for i := range m.Vertices {
		p := vec.Of(m.Vertices[i].Position)
		s.Radius, s.Height, sideways = max(s.Radius, p.Len()), max(s.Height, p.Y), max(sideways, math.Hypot(p.X, p.Z))
	}
	for i := range m.Vertices {
		if p := vec.Of(m.Vertices[i].Position); p.Y <= footHeight*min(s.Height, sideways) {
			s.Footprint = max(s.Footprint, math.Hypot(p.X, p.Z))
		}
	}
	s.Height = max(s.Height, s.Radius/100)
	s.Radius *= 1.1 + 2*sway // coarse levels are a little larger
	return s
}

// Grid is a scatter's cells over a terrain.
type Grid struct {
	Columns, Rows int // both are 0 if the scatter has no copies
	spacing       [2]uint32
	metres        [2]float64
	topLevel      int // at which one block covers it
	radius        float64
	height        float64
}

// Set is a scene's scatters on its terrain.
type Set struct {
	Grids []Grid
	// Rows is what the table of objects starts with: the pattern, the scatters and their masks.
	Rows [][4]uint32

	corner vec.V3 // the terrain's north-west
}

const (
	patternRows = patternSide * patternSide / 4
	scatterRows = 8
	rootBits    = 30 // of the terrain's coordinates
	minSpacing  = 16 // in those
)

// New lays out some scatters over a terrain.
func New(sources []Source, t *terrain.Terrain) (*Set, error) {
	width, depth := t.Extent()
	s := &Set{Grids: make([]Grid, len(sources)), Rows: make([][4]uint32, patternRows+scatterRows*len(sources)), corner: vec.V3{X: -width / 2, Z: -depth / 2}}
	copy(gpu.Bytes(s.Rows), gpu.Bytes(pattern()))
	masks := s.appendMasks(sources)
	for i, source := range sources {
		g, err := gridOf(&source, t)
		if err != nil {
			return nil, fmt.Errorf("scatter.%d.density: %w", i, err)
		}
		s.Grids[i] = g
		source.write(s.Rows[patternRows+scatterRows*i:], i, &g, masks[source.Mask], cmp.Or(t.Exaggeration, 1))
	}
	return s, nil
}

func gridOf(s *Source, t *terrain.Terrain) (g Grid, err error) {
	cells := (*heightfield.Grid)(t.Grid).Cells().Max
	fractionBits := rootBits - heightfield.RootLevel(cells)
	var counts [2]int
	for axis, count := range [2]int{cells.X, cells.Y} {
		unit := math.Ldexp(t.CellSize[axis], -fractionBits)
		spacing := math.Round(1 / math.Sqrt(s.Density) / unit)
		if spacing < minSpacing {
			return g, fmt.Errorf("on a terrain so large, %.3g is the most", 1/(minSpacing*minSpacing*unit*unit))
		}
		if spacing > 1<<rootBits || s.Record == 0 { // the terrain would have less than one copy
			return Grid{spacing: [2]uint32{1 << rootBits, 1 << rootBits}}, nil
		}
		g.spacing[axis], g.metres[axis], counts[axis] = uint32(spacing), spacing*unit, count<<fractionBits/int(spacing)+1
	}
	g.Columns, g.Rows, g.topLevel = counts[0], counts[1], bits.Len(uint((max(counts[0], counts[1])-1)/blockSide))
	g.radius, g.height = s.Radius*s.Size[1], s.Height*s.Size[1]
	return g, nil
}

// write fills a scatter's rows, as load_scatter in wgsl/gpuscene/scatter/places.wgsl reads them.
func (s *Source) write(rows [][4]uint32, index int, g *Grid, mask [3]uint32, exaggeration float64) {
	const anywhere = 1e30
	f := func(x float64) uint32 { return math.Float32bits(float32(x)) }
	floats := func(a, b, c, d float64) [4]uint32 { return [4]uint32{f(a), f(b), f(c), f(d)} }
	altitude, slope, footprint := [2]float64{s.Altitude[0] * exaggeration, s.Altitude[1] * exaggeration}, s.Slope, s.Footprint
	if s.Altitude == [2]float64{} {
		altitude = [2]float64{-anywhere, anywhere}
	}
	if slope == [2]float64{} {
		slope[1] = anywhere
	}
	if g.Columns == 0 {
		footprint = -anywhere
	}
	var layers uint32
	for _, layer := range s.Layers {
		layers |= 1 << layer
	}
	// The finaliser of SplitMix64 (Steele et al. 2014).
	seed := uint64(s.Seed)<<8 + uint64(index) + 0x9e3779b97f4a7c15
	seed = (seed ^ seed>>30) * 0xbf58476d1ce4e5b9
	seed = (seed ^ seed>>27) * 0x94d049bb133111eb
	copy(rows, [][4]uint32{
		{g.spacing[0], g.spacing[1], uint32(seed >> 32), uint32(g.topLevel)},
		{f(g.metres[0]), uint32(s.Record), layers, f(s.Lean)},
		floats(max(altitude[0], -anywhere), min(altitude[1], anywhere), slope[0], slope[1]),
		floats(s.Size[0], s.Size[1], vec.Radians(s.Turn[0]), vec.Radians(s.Turn[1])),
		floats(s.TintFrom[0], s.TintFrom[1], s.TintFrom[2], s.Radius),
		floats(s.TintTo[0], s.TintTo[1], s.TintTo[2], s.Height),
		{mask[0], mask[1], mask[2], f(footprint)},
		{uint32(s.LeastTriangles)},
	})
}

// Program returns the constants of the shaders that place scatters or go through their blocks.
func Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"FIRST_SCATTER_ROW": patternRows, "SCATTER_ROWS": scatterRows, "SCATTER_PATTERN_SIDE": patternSide, "SCATTER_STEPS": cellSteps,
		"THINNED_SPACING": thinnedSpacing, "LEAST_CASTER_HEIGHT": leastCasterHeight, "PLACE_BITS": PlaceBits,
	}}
}
