// Package export turns the triangles that the GPU emits into a model that files can hold.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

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
type Extractor func(view tess.View, cull bool) (Piece, error)

// Gather hands add every triangle of the surface once, at full detail. Wherever the budget binds it cuts
// the space into boxes and tries again. All boxes dice a patch alike, so they meet exactly.
func Gather(view tess.View, limit int, add func(Piece), extract Extractor) error {
	piece, err := extract(view, false)
	if err != nil {
		return err
	}
	if piece.Scale <= 1 {
		add(piece)
		return nil
	}
	plan := planOf(piece)
	count := 0.0 // with a low estimate for each box that waits, so that a refusal comes early
	for queue := []box{plan.all}; ; {
		centroids := plan.keepInside(queue[0], &piece)
		// Triangles grow with the root of the precision along a lone ridge, and faster anywhere else.
		growth := math.Sqrt(max(piece.Scale, 1))
		if count += float64(len(centroids))*growth - queue[0].atLeast; count > float64(limit) {
			return fmt.Errorf("the mesh would have more than %d triangles, which is the limit", limit)
		}
		if piece.Scale <= 1 {
			add(piece)
		} else {
			// On a smooth surface they grow in proportion. A box that fails again is wasted work, so aim low.
			parts := queue[0].cut(centroids, int(min(2*piece.Scale, 64)), growth)
			if len(parts) < 2 {
				return errors.New("too many triangles crowd into one place to fit tessellation.budget")
			}
			queue = append(queue, parts...)
		}
		if queue = queue[1:]; len(queue) == 0 {
			return nil
		}
		if piece, err = extract(queue[0].view(view, plan.axes), true); err != nil {
			return err
		}
	}
}

// box is a range along two axes, with no ends along the third. It holds lo and not hi.
type box struct {
	lo, hi  [2]float64
	atLeast float64 // triangles, judged by a coarser mesh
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
func planOf(coarse Piece) plan {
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

// keepInside drops the triangles whose centroids a box does not hold, and returns the centroids of the rest.
func (p plan) keepInside(b box, piece *Piece) (centroids [][2]float64) {
	kept := piece.Indices[:0]
	for triangle := range slices.Chunk(piece.Indices, 3) {
		var c [2]float64
		for k, axis := range p.axes {
			for _, corner := range triangle {
				c[k] += float64(piece.Points[corner].Position[axis])
			}
			c[k] /= 3
		}
		if c[0] >= b.lo[0] && c[0] < b.hi[0] && c[1] >= b.lo[1] && c[1] < b.hi[1] {
			kept, centroids = append(kept, triangle...), append(centroids, c)
		}
	}
	piece.Indices = kept
	return centroids
}

// cut divides a box into parts that hold equal numbers of centroids, always across the way that they spread most.
func (b box) cut(centroids [][2]float64, parts int, growth float64) []box {
	b.atLeast = float64(len(centroids)) * growth
	// A box this empty is over budget by what overhangs it, and so would its parts be.
	if parts < 2 || len(centroids) < LeastBudget/128 {
		return []box{b}
	}
	lo, hi := centroids[0], centroids[0]
	for _, c := range centroids {
		lo, hi = [2]float64{min(lo[0], c[0]), min(lo[1], c[1])}, [2]float64{max(hi[0], c[0]), max(hi[1], c[1])}
	}
	k := 0
	if hi[1]-lo[1] > hi[0]-lo[0] {
		k = 1
	}
	slices.SortFunc(centroids, func(p, q [2]float64) int { return cmp.Compare(p[k], q[k]) })
	at := centroids[len(centroids)*(parts/2)/parts][k]
	if at == lo[k] {
		at = (lo[k] + hi[k]) / 2
	}
	below := slices.IndexFunc(centroids, func(c [2]float64) bool { return c[k] >= at })
	if below == 0 {
		return []box{b}
	}
	first, second := b, b
	first.hi[k], second.lo[k] = at, at
	return append(first.cut(centroids[:below], parts/2, growth), second.cut(centroids[below:], parts-parts/2, growth)...)
}
