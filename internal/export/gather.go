// Package export turns the triangles that the GPU emits into a model that files can hold.
package export

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/tess"
)

const (
	// MaxTriangles is the most in one export, and what the mesh readers accept.
	MaxTriangles = 50_000_000
	// LeastBudget leaves a box room for its own triangles beside those of the patches that overhang it.
	LeastBudget = 1 << 15
)

// Extractor tessellates at a level of detail that does not depend on the view,
// and culls patches against the view's four sides if asked to.
type Extractor func(view tess.View, cull bool) (render.Piece, error)

// Gather hands add every triangle of the surface once, at full detail. Wherever the budget binds it halves
// the space and tries again. Both halves dice a patch alike, so they meet exactly.
func Gather(view tess.View, limit int, add func(render.Piece), extract Extractor) error {
	whole, err := extract(view, false)
	if err != nil {
		return err
	}
	if whole.Scale <= 1 {
		add(whole)
		return nil
	}
	plan := planOf(whole)
	// Breadth first, with a coarsened box's triangles standing in for its true ones. The count then never
	// overstates, and passes the limit before much has been stored.
	queue, err := plan.halves(plan.all, whole)
	count := len(whole.Indices) / 3
	for ; err == nil && len(queue) > 0; queue = queue[1:] {
		var piece render.Piece
		if piece, err = extract(queue[0].view(view, plan.axes), true); err != nil {
			break
		}
		piece = plan.inside(queue[0], piece)
		if count += len(piece.Indices)/3 - queue[0].known; count > limit {
			return fmt.Errorf("the mesh would have more than %d triangles, which is the limit", limit)
		}
		if piece.Scale <= 1 {
			add(piece)
			continue
		}
		var halves []box
		halves, err = plan.halves(queue[0], piece)
		queue = append(queue, halves...)
	}
	return err
}

// box is a range along two axes, with no ends along the third. It holds lo and not hi.
type box struct {
	lo, hi [2]float64
	known  int // triangles that a coarser mesh had in it
}

// view looks along the box with parallel rays, so that the four sides of its frustum are the box's.
func (b box) view(v tess.View, axes [2]int) tess.View {
	v.Clip, v.Near = [16]float32{15: 1}, 0.5 // w is 1, so all is beyond the near plane
	v.Width, v.Height = 4096, 4096           // culling leaves a pixel of slack
	for row, axis := range axes {
		middle := (b.lo[row] + b.hi[row]) / 2
		half := b.hi[row] - middle + 1e-6*math.Abs(middle) // and for the rounding of a small box far out
		v.Clip[4*axis+row], v.Clip[12+row] = float32(1/half), float32(-middle/half)
	}
	return v
}

// plan is the plane in which space is divided.
type plan struct {
	axes [2]int
	all  box
}

// planOf takes the two longest axes of a coarse mesh, and a box that any finer one stays in.
func planOf(coarse render.Piece) plan {
	lo, hi := emptyBounds()
	for i := range coarse.Points {
		grow(&lo, &hi, coarse.Points[i].Position)
	}
	sides := []float64{hi[0] - lo[0], hi[1] - lo[1], hi[2] - lo[2]}
	shortest, margin := slices.Index(sides, slices.Min(sides)), slices.Max(sides)
	for i := range coarse.Materials {
		margin = max(margin, 2*coarse.Materials[i].Relief)
	}
	p := plan{axes: [2]int{(shortest + 1) % 3, (shortest + 2) % 3}}
	for k, axis := range p.axes {
		p.all.lo[k], p.all.hi[k] = lo[axis]-margin, hi[axis]+margin
	}
	return p
}

func emptyBounds() (lo, hi [3]float64) {
	inf := math.Inf(1)
	return [3]float64{inf, inf, inf}, [3]float64{-inf, -inf, -inf}
}

func grow(lo, hi *[3]float64, p [3]float32) {
	for k, x := range p {
		lo[k], hi[k] = min(lo[k], float64(x)), max(hi[k], float64(x))
	}
}

func (p plan) centroid(piece *render.Piece, triangle []uint32) (c [2]float64) {
	for k, axis := range p.axes {
		for _, corner := range triangle {
			c[k] += float64(piece.Points[corner].Position[axis])
		}
		c[k] /= 3
	}
	return c
}

// inside keeps the triangles whose centroids the box holds.
func (p plan) inside(b box, piece render.Piece) render.Piece {
	kept := make([]uint32, 0, len(piece.Indices))
	for triangle := range slices.Chunk(piece.Indices, 3) {
		if c := p.centroid(&piece, triangle); c[0] >= b.lo[0] && c[0] < b.hi[0] && c[1] >= b.lo[1] && c[1] < b.hi[1] {
			kept = append(kept, triangle...)
		}
	}
	piece.Indices = kept
	return piece
}

// halves cuts a box through the mean of its triangles, across the way that they spread most.
func (p plan) halves(b box, coarse render.Piece) ([]box, error) {
	count := len(coarse.Indices) / 3
	var mean, spread [2]float64
	for triangle := range slices.Chunk(coarse.Indices, 3) {
		for k, x := range p.centroid(&coarse, triangle) {
			mean[k] += x / float64(count)
		}
	}
	var below [2]int
	for triangle := range slices.Chunk(coarse.Indices, 3) {
		for k, x := range p.centroid(&coarse, triangle) {
			if spread[k] += math.Abs(x - mean[k]); x < mean[k] {
				below[k]++
			}
		}
	}
	k := 0
	if spread[1] > spread[0] {
		k = 1
	}
	// A box this empty is over budget by what overhangs it, and so would its halves be.
	if count < LeastBudget/128 || below[k] == 0 || below[k] == count {
		return nil, errors.New("too many triangles crowd into one place to fit tessellation.budget")
	}
	first, second := b, b
	first.hi[k], first.known = mean[k], below[k]
	second.lo[k], second.known = mean[k], count-below[k]
	return []box{first, second}, nil
}
