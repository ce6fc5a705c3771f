package export

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/tess"
)

const (
	// maxTriangles is the limit of one export. It is as many as the mesh readers accept.
	maxTriangles = 50_000_000
	// minBudget is a triangle budget that holds a box's own triangles as well as those of the patches that overhang it.
	minBudget = 1 << 15
	// maxBudget bounds the memory of a run, which is allocated for its whole budget.
	maxBudget = 2_000_000
	// maxParts limits how many boxes one box is split into at a time.
	maxParts = 64
)

// extractFunc tessellates at a level of detail that does not depend on the view,
// and culls patches against the view's four sides if asked to.
type extractFunc func(view tess.View, cull bool) (meshPiece, error)

// extractAll passes every triangle of the surface to add exactly once, at full detail. Wherever the budget is reached, it splits
// the space into boxes and tessellates each alone. A patch is diced the same in every box, so the pieces meet exactly.
// It fails if there would be more triangles than the limit.
func extractAll(view tess.View, limit int, add func(meshPiece), extract extractFunc) error {
	piece, err := extract(view, false)
	if err != nil {
		return err
	}
	if piece.BudgetScale <= 1 {
		add(piece)
		return nil
	}
	queue := []box{boxAround(piece)} // the piece is always that of the first
	count := 0.0                     // triangles so far, plus a low estimate for each box in the queue, so that a refusal comes early
	for {
		centroids := queue[0].keepInside(&piece)
		// As the error falls, the triangles along a lone ridge grow in number with its square root, and any others faster.
		growth := math.Sqrt(max(piece.BudgetScale, 1))
		count += float64(len(centroids))*growth - queue[0].minTriangles
		if count > float64(limit) {
			return fmt.Errorf("the mesh would have more than %d triangles, which is the limit", limit)
		}
		if piece.BudgetScale <= 1 {
			add(piece)
		} else {
			// On a smooth surface they grow in proportion. Twice that many parts makes it rare that one is over budget again.
			parts := queue[0].split(centroids, int(min(2*piece.BudgetScale, maxParts)), growth)
			if len(parts) < 2 {
				return errors.New("too many triangles crowd into one place to fit tessellation.budget")
			}
			queue = append(queue, parts...)
		}
		queue = queue[1:]
		if len(queue) == 0 {
			return nil
		}
		piece, err = extract(queue[0].view(view), true)
		if err != nil {
			return err
		}
	}
}

// box is a range along two axes, and unbounded along the third.
type box struct {
	axes         [2]int
	lo, hi       [2]float64 // it includes lo and excludes hi
	minTriangles float64    // a low estimate, from a coarser mesh
}

// view returns an orthographic view along the box, so that the four sides of its frustum are the box's.
func (b box) view(v tess.View) tess.View {
	v.Clip, v.Near = [16]float32{15: 1}, 0.5 // w is 1, so everything is beyond the near plane
	v.Width, v.Height = 4096, 4096           // culling allows a margin of a pixel, which this keeps small
	for row, axis := range b.axes {
		middle := (b.lo[row] + b.hi[row]) / 2
		half := b.hi[row] - middle + 1e-6*math.Abs(middle) // with a margin for the rounding of a small box far from the origin
		v.Clip[4*axis+row], v.Clip[12+row] = float32(1/half), float32(-middle/half)
	}
	return v
}

// boxAround returns a box on the two longest axes of a coarse mesh, with a margin that any finer mesh stays within.
func boxAround(coarse meshPiece) box {
	bounds := recentre.Empty()
	for i := range coarse.Points {
		bounds.Grow(recentre.Widen(coarse.Points[i].Position))
	}
	lo, hi := bounds.Lo, bounds.Hi
	sides := []float64{hi[0] - lo[0], hi[1] - lo[1], hi[2] - lo[2]}
	shortest, margin := slices.Index(sides, slices.Min(sides)), slices.Max(sides)
	for i := range coarse.Materials {
		margin = max(margin, 2*coarse.Materials[i].Relief)
	}
	b := box{axes: [2]int{(shortest + 1) % 3, (shortest + 2) % 3}}
	for k, axis := range b.axes {
		b.lo[k], b.hi[k] = lo[axis]-margin, hi[axis]+margin
	}
	return b
}

// keepInside drops the triangles whose centroids are outside the box, and returns the centroids of the rest.
func (b box) keepInside(piece *meshPiece) (centroids [][2]float64) {
	kept := piece.Indices[:0]
	for triangle := range slices.Chunk(piece.Indices, 3) {
		var c [2]float64
		for k, axis := range b.axes {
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

// split divides a box into parts with equal numbers of centroids, as a k-d tree does: each cut is across the axis of their
// greatest extent. growth is the least factor by which full detail will multiply their number.
func (b box) split(centroids [][2]float64, parts int, growth float64) []box {
	b.minTriangles = float64(len(centroids)) * growth
	// A box with so few triangles of its own is over budget because of the patches that overhang it, as its parts would be.
	if parts < 2 || len(centroids) < minBudget/128 {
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
	sort.Slice(centroids, func(i, j int) bool { return centroids[i][k] < centroids[j][k] })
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
	return append(first.split(centroids[:below], parts/2, growth), second.split(centroids[below:], parts-parts/2, growth)...)
}
