package gpuscene

import (
	"cmp"
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

// Slab is the space between two parallel planes: the points p of the world where Low <= dot(Normal, p) <= High.
// The zero value stands for all of space.
type Slab struct {
	Normal    vec.V3 // of unit length
	Low, High float64
}

func (s *Slab) including(b vec.Box) Slab {
	half := b.Max.Sub(b.Min).Scale(0.5)
	centre, reach := s.Normal.Dot(b.Centre()), half.Dot(vec.V3{X: math.Abs(s.Normal.X), Y: math.Abs(s.Normal.Y), Z: math.Abs(s.Normal.Z)})
	return Slab{s.Normal, min(s.Low, centre-reach), max(s.High, centre+reach)}
}

// Slabs bounds the surfaces near the eye of a scene with a terrain, far more tightly than [Bounds] does. The zero value knows no bounds.
type Slabs struct {
	scene   *Scene
	request *Request
	// ground keeps the terrain's slabs, by the size of their squares. Those are on a grid, so that they seldom change as the eye moves.
	ground  [64]groundSlab
	heights []float64
}

type groundSlab struct {
	inputs groundInputs
	slab   Slab
}

type groundInputs struct {
	terrain, edits int
	square         vec.Box
}

// Use has later calls bound a scene, which has been updated for a request.
func (s *Slabs) Use(scene *Scene, r *Request) { s.scene, s.request = scene, r }

// Around returns a slab that holds all true surfaces within some distance of the eye. It does not depend on earlier calls.
// It is all of space if the terrain is streamed or has holes, or if that distance spans many of its cells.
func (s *Slabs) Around(distance float64) Slab {
	const sizesPerOctave, placesPerReach = 2, 4
	if s.scene == nil || s.request.Terrain == nil {
		return Slab{}
	}
	t, eye := s.request.Terrain, s.request.Camera.Eye
	if g := (*heightfield.Grid)(t.Grid); g.Pager() != nil || g.MayHaveHoles() {
		return Slab{}
	}
	size := math.Ceil(sizesPerOctave * math.Log2(distance))
	reach := math.Exp2(size / sizesPerOctave)
	step, relief := reach/placesPerReach, s.scene.terrainRelief()
	centre := vec.V3{X: math.Round(eye.X/step) * step, Z: math.Round(eye.Z/step) * step}
	square := vec.Box{Min: centre, Max: centre}.Grown(reach + step/2 + relief)

	onGPU, id := s.scene.Terrain()
	held := &s.ground[uint(int(size))%uint(len(s.ground))]
	if inputs := (groundInputs{id, onGPU.GridVersion(), square}); held.inputs != inputs {
		*held = groundSlab{inputs, s.measureGround(t, square)}
	}
	slab := held.slab
	if slab == (Slab{}) {
		return slab
	}
	slab.Low, slab.High = slab.Low-relief, slab.High+relief+s.scene.snapshot.scatterReach
	if water := t.Overlay.Water; water.Shown {
		square.Min.Y = water.Level * cmp.Or(t.Exaggeration, 1)
		square.Max.Y = square.Min.Y
		if math.Abs(square.Min.Y-eye.Y) <= distance {
			slab = slab.including(square)
		}
	}
	if tree := s.scene.instanceTree(s.request); len(tree.nodes) > 0 {
		slab = tree.widen(slab, treeRoot, vec.Box{Min: eye, Max: eye}.Grown(distance))
	}
	return slab
}

// widen returns a slab that also holds a node's instances, where they are within a box.
func (t *instanceTree) widen(slab Slab, node int, within vec.Box) Slab {
	const deepest = 64 // the nodes from this one on are taken whole
	b := t.nodes[node].box
	b.Min = vec.V3{X: max(b.Min.X, within.Min.X), Y: max(b.Min.Y, within.Min.Y), Z: max(b.Min.Z, within.Min.Z)}
	b.Max = vec.V3{X: min(b.Max.X, within.Max.X), Y: min(b.Max.Y, within.Max.Y), Z: min(b.Max.Z, within.Max.Z)}
	if b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z {
		return slab
	}
	if wider := slab.including(b); wider == slab || t.isLeaf(node) || node >= deepest {
		return wider
	}
	return t.widen(t.widen(slab, 2*node, within), 2*node+1, within)
}

// measureGround fits a slab to a terrain's base surface over a square, from a lattice of its heights.
// The lattice is the terrain's samples, or within a few cells a subdivision of them.
func (s *Slabs) measureGround(t *terrain.Terrain, square vec.Box) Slab {
	const minIntervals, maxIntervals, maxSubdivisions = 6, 96, 16 // across the square, and in halvings of a cell
	columns, rows := t.Grid.Size()
	width, depth := t.Extent()
	cells := (square.Max.X - square.Min.X) / min(t.CellSize[0], t.CellSize[1])
	if !(cells <= maxIntervals) {
		return Slab{}
	}
	perCell := 1 << int(min(max(math.Ceil(math.Log2(minIntervals/cells)), 0), maxSubdivisions))
	dx, dz := t.CellSize[0]/float64(perCell), t.CellSize[1]/float64(perCell)
	index := func(at float64, samples int) int { return int(min(max(at, 0), float64((samples-1)*perCell))) }
	lattice := image.Rect(index(math.Floor((square.Min.X+width/2)/dx), columns), index(math.Floor((square.Min.Z+depth/2)/dz), rows),
		index(math.Ceil((square.Max.X+width/2)/dx), columns)+1, index(math.Ceil((square.Max.Z+depth/2)/dz), rows)+1)
	position := func(i, j int) (x, z float64) { return float64(i)*dx - width/2, float64(j)*dz - depth/2 }

	// The slopes are those of least squares.
	if s.heights == nil {
		s.heights = make([]float64, 0, (maxIntervals+3)*(maxIntervals+3))
	}
	s.heights = s.heights[:0]
	exaggeration := cmp.Or(t.Exaggeration, 1)
	middleI, middleJ := float64(lattice.Min.X+lattice.Max.X-1)/2, float64(lattice.Min.Y+lattice.Max.Y-1)/2
	var riseX, riseZ, runX, runZ float64
	for j := lattice.Min.Y; j < lattice.Max.Y; j++ {
		for i := lattice.Min.X; i < lattice.Max.X; i++ {
			var height float64
			if perCell == 1 {
				height = (float64(t.Grid.At(i, j))*t.HeightScale + t.HeightOffset) * exaggeration
			} else {
				height = t.HeightAt(position(i, j))
			}
			x, z := (float64(i)-middleI)*dx, (float64(j)-middleJ)*dz
			s.heights, riseX, riseZ, runX, runZ = append(s.heights, height), riseX+x*height, riseZ+z*height, runX+x*x, runZ+z*z
		}
	}
	slab := Slab{vec.V3{X: -riseX / runX, Y: 1, Z: -riseZ / runZ}.Unit(), math.Inf(1), math.Inf(-1)}
	if math.IsNaN(slab.Normal.Y) { // the square is off the terrain
		return Slab{}
	}
	for k, height := range s.heights {
		x, z := position(lattice.Min.X+k%lattice.Dx(), lattice.Min.Y+k/lattice.Dx())
		along := slab.Normal.Dot(vec.V3{X: x, Y: height, Z: z})
		slab.Low, slab.High = min(slab.Low, along), max(slab.High, along)
	}

	// Between the lattice's points, a bicubic surface strays from a bilinear one by a share of its samples' second differences.
	// The share is at most 2.25 / 8 over a whole cell, and 7.5 / 8 times the square of a part of one.
	bulge := min(2.25/8, 7.5/8/float64(perCell*perCell)) * math.Abs(t.HeightScale*exaggeration) * slab.Normal.Y *
		maxSecondDifference(t.Grid, image.Rectangle{Min: lattice.Min.Div(perCell), Max: lattice.Max.Div(perCell)}.Inset(-2))
	return Slab{slab.Normal, slab.Low - bulge, slab.High + bulge}
}

// maxSecondDifference takes the grid to be level beyond its border.
func maxSecondDifference(g *terrain.Grid, samples image.Rectangle) (largest float64) {
	columns, rows := g.Size()
	samples = samples.Intersect(image.Rect(0, 0, columns, rows))
	for y := samples.Min.Y; y < samples.Max.Y; y++ {
		for x := samples.Min.X; x < samples.Max.X; x++ {
			twice := 2 * float64(g.At(x, y))
			alongX := float64(g.At(max(x-1, 0), y)) + float64(g.At(min(x+1, columns-1), y)) - twice
			alongZ := float64(g.At(x, max(y-1, 0))) + float64(g.At(x, min(y+1, rows-1))) - twice
			largest = max(largest, math.Abs(alongX), math.Abs(alongZ))
		}
	}
	return largest
}
