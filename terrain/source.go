package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// rootBits is the side of the square that the two roots make, in patch coordinates, as a power of two.
const rootBits = 30

// source is a terrain on the GPU, for the shaders of wgsl/gpuscene/terrain. They find it at @group(1),
// and its layers' materials first in the material table at @group(2).
type source struct {
	bindings *gpu.Bindings

	shape     shape
	whole     *whole // or
	cache     *cache // nil
	overlay   *overlay
	buffer    *gpu.Buffer
	constants terrainConstants
	eye       vec.V3
	edits     int // the grid's version that is on the GPU
	flushes   int // of the cache, when its root was last written
	tabulated tabulated
}

// tabulated is what the constants' errors of relief were worked out for.
type tabulated struct {
	materialTable   *gpumaterial.Table
	version, layers int
}

func init() {
	terraingpu.Edits = func(g terraingpu.Grid) int { return g.(*Grid).history.version }
	terraingpu.AppendMaterials = func(to []material.Material, t terraingpu.Terrain) []material.Material {
		return t.(*Terrain).appendMaterials(to)
	}
	terraingpu.NewSource = func(scope *gpu.Scope, t terraingpu.Terrain, metric terraingpu.Metric) (*terraingpu.Source, error) {
		s, err := newSource(scope, t.(*Terrain), metric)
		if err != nil {
			return nil, err
		}
		return &terraingpu.Source{Bindings: s.bindings, Surface: s}, nil
	}
}

// newSource uploads a terrain and its pyramid, or of a paged terrain the coarse levels. The scope owns the result.
// The metric Vertical needs every sample, so a paged terrain is then read whole.
func newSource(scope *gpu.Scope, t *Terrain, metric terraingpu.Metric) (s *source, err error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	g := t.Grid
	s = &source{shape: shapeOf(t, metric), edits: g.history.version}
	if g.Paged() && s.shape.cacheMB == 0 {
		if g, err = g.pager.readWhole(g.pager.open); err != nil {
			return nil, fmt.Errorf("a tolerance needs the whole terrain in memory: %w", err)
		}
	}
	low, high := s.shape.heightsOf(g)
	headroom := (high-low)/2 + 64*float32(max(t.CellSize[0], t.CellSize[1])) // for edits
	s.constants = terrainConstants{
		Cells:        [2]uint32{uint32(g.width - 1), uint32(g.height - 1)},
		CellSize:     [2]float32{float32(t.CellSize[0]), float32(t.CellSize[1])},
		FractionBits: uint32(rootBits - rootLevel(g.width-1, g.height-1)),
		Span:         [2]float32{low - headroom, high + headroom},
	}

	var heights, pyramid, overview, directory *gpu.Texture
	if g.Paged() {
		s.cache = newCache(scope, &s.shape, s.constants.Span)
		s.constants.TopLevel = uint32(s.cache.top())
		heights, pyramid, overview, directory = s.cache.heights, s.cache.nodes, s.cache.overview.texture, s.cache.directory
	} else {
		s.whole = newWhole(scope, &s.shape, g, &s.constants)
		heights, pyramid, overview = s.whole.heights, s.whole.entries, s.whole.overview.texture
		directory = scope.Texture(gpu.TextureSpec{Label: "no terrain directory", Width: 1, Height: 1, Format: gpu.R32F})
	}
	s.buffer = scope.Buffer("terrain", int(unsafe.Sizeof(s.constants)), gpu.Uniform)
	var more []gpu.Binding
	s.overlay, more = newOverlay(scope, t)
	s.bindings = scope.Bindings(append([]gpu.Binding{
		gpu.Constants(s.buffer), gpu.Sampled(heights), gpu.Sampled(pyramid), gpu.Sampled(overview),
		gpu.Filter(scope.Sampler(gpu.SamplerSpec{})), gpu.Sampled(directory),
	}, more...)...)
	return s, scope.Err()
}

// Holds reports whether the source still has the shape of a terrain and a metric, or can take in the edits to it.
func (s *source) Holds(of terraingpu.Terrain, metric terraingpu.Metric) bool {
	t := of.(*Terrain)
	if s.shape != shapeOf(t, metric) || !s.overlay.holds(t) {
		return false
	}
	if t.Grid.history.version == s.edits {
		return true
	}
	low, high := s.shape.heightsOf(t.Grid)
	return low >= s.constants.Span[0] && high <= s.constants.Span[1] && (s.cache != nil || s.whole.builder != nil)
}

// Program returns the constants that the shaders need.
func (s *source) Program() wgsl.Program {
	constants := map[string]any{
		"BICUBIC":      s.shape.interpolation == Bicubic,
		"EDGE_LENGTHS": s.shape.metric == terraingpu.EdgeLength,
		"PAGED":        s.cache != nil,
		"HOLES":        s.shape.holes,
	}
	return wgsl.Program{Constants: constants}
}

// Faces counts the tiles that uniform mode dices.
func (s *source) Faces() int {
	const faceCells = 64
	return int((s.constants.Cells[0]+faceCells-1)/faceCells) * int((s.constants.Cells[1]+faceCells-1)/faceCells)
}

// Update takes in the grid's edits, and sets the terrain's layers and the eye that the shaders' positions are measured from.
// Update the material table first.
func (s *source) Update(of terraingpu.Terrain, materialTable *gpumaterial.Table, eye vec.V3) error {
	t := of.(*Terrain)
	if err := s.followEdits(); err != nil {
		return err
	}
	c := &s.constants
	low, high := t.Altitudes()
	c.Low, c.High = s.shape.heightsOf(t.Grid)
	s.eye, c.Ruggedness = eye, float32(max(high-low, 1))
	c.Eye = eye.Float32()
	c.EyeHeightLow = float32(eye.Y - float64(c.Eye[1]))
	for axis, along := range [2]float64{eye.X, eye.Z} {
		unit := math.Ldexp(s.shape.cell[axis], -int(c.FractionBits))
		end := float64(c.Cells[axis] << c.FractionBits)
		at := along/unit + end/2
		nearest := min(max(math.Round(at), 0), end)
		c.EyeAt[axis], c.EyeRest[axis] = int32(nearest), float32((at-nearest)*unit)
	}

	if err := s.overlay.update(t, eye); err != nil {
		return err
	}
	layers := t.layers(new([MaxLayers]Layer))
	c.Reach = 0
	for i := range layers {
		c.Reach = max(c.Reach, float32(materialTable.MaxDisplacement(i)))
	}
	if now := (tabulated{materialTable, materialTable.Version(), len(layers)}); now != s.tabulated {
		s.tabulateRelief(materialTable, len(layers))
		s.tabulated = now
	}
	return cmp.Or(s.buffer.Write(0, gpu.BytesOf(c)), s.writeRoot())
}

func (s *source) followEdits() error {
	g, since := s.shape.grid, s.edits
	if s.edits = g.history.version; s.edits == since {
		return nil
	}
	if s.cache != nil {
		return s.cache.followEdits()
	}
	for _, area := range g.history.since(since) {
		if s.whole.builder == nil {
			return errors.New("the terrain's source no longer holds its grid")
		}
		if err := s.whole.mend(&s.shape, area.Intersect(g.area())); err != nil {
			return err
		}
	}
	return nil
}

// writeRoot uploads the node above all of the cache's, if those have changed.
func (s *source) writeRoot() error {
	if s.cache == nil || s.cache.flushes == s.flushes {
		return nil
	}
	root := s.cache.root()
	s.constants.Root, s.flushes = root.packed(), s.cache.flushes
	return s.buffer.Write(int(unsafe.Offsetof(s.constants.Root)), gpu.BytesOf(&s.constants.Root))
}

// Version grows whenever [source.Update] or [source.Stream] changes the surface. Triangles from before are then out of date.
func (s *source) Version() int { return s.edits + s.flushes }
