package gputerrain

import (
	"container/heap"
	"math"

	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const (
	// maxCellPixels is how many pixels a cell may cover before the next finer page is selected.
	maxCellPixels = 1.5
	// Pages outside the frustum are selected too, for their shadows and for when the camera turns.
	// For them a pixel counts as this many times larger, and as at least this angle in radians.
	offscreenPixelScale, minOffscreenAngle = 8, 0.006
)

// viewpoint is the part of a view that the selection of pages depends on.
type viewpoint struct {
	eye, detailEye           vec.V3
	frustum                  [5][4]float64 // planes, relative to the eye; zeros cull nothing
	pixelAngle               float64       // in radians
	minDistance, maxDistance float64       // distances are clamped to these
}

func newViewpoint(eye vec.V3, view tess.View, settings tess.Settings, culling tess.Culling) viewpoint {
	v := viewpoint{eye: eye, pixelAngle: view.PixelAngle, minDistance: view.Near, maxDistance: math.Inf(1)}
	v.detailEye = eye.Add(vec.V3{X: float64(view.DetailEye[0]), Y: float64(view.DetailEye[1]), Z: float64(view.DetailEye[2])})
	if settings.Mode == tess.ModeError {
		v.pixelAngle *= min(settings.ErrorPx, 1) // shading needs a sample for each pixel, whatever error the geometry is allowed
	}
	if view.DetailDistance > 0 {
		v.minDistance, v.maxDistance = view.DetailDistance, view.DetailDistance
	}
	for i := 0; i < 4 && culling.Frustum; i++ { // from the rows of the clip matrix (Gribb and Hartmann 2001)
		x, y, w := float64(view.Clip[4*i]), float64(view.Clip[4*i+1]), float64(view.Clip[4*i+3])
		for k, term := range [5]float64{w + x, w - x, w + y, w - y, w} {
			v.frustum[k][i] = term
		}
	}
	return v
}

// widened returns a viewpoint that needs the pages which this one may after a short flight.
func (v viewpoint) widened() viewpoint {
	const nearer, wider = 0.88, 0.12 // a factor on distances, and a share of the frustum's width and height
	v.pixelAngle *= nearer
	for side := range 4 {
		for i, w := range v.frustum[4] {
			v.frustum[side][i] += wider * w
		}
	}
	return v
}

// pixelSize returns the size in metres of the smallest pixel that falls on a box.
func (v *viewpoint) pixelSize(centre, half vec.V3) float64 {
	d := centre.Sub(v.detailEye)
	distance := max(vec.V3{X: max(math.Abs(d.X)-half.X, 0), Y: max(math.Abs(d.Y)-half.Y, 0), Z: max(math.Abs(d.Z)-half.Z, 0)}.Len(), v.minDistance)
	d = centre.Sub(v.eye)
	for _, p := range v.frustum {
		if p[0]*d.X+p[1]*d.Y+p[2]*d.Z+p[3]+math.Abs(p[0])*half.X+math.Abs(p[1])*half.Y+math.Abs(p[2])*half.Z < 0 {
			return distance * max(offscreenPixelScale*v.pixelAngle, minOffscreenAngle)
		}
	}
	return min(distance, v.maxDistance) * v.pixelAngle
}

// selection is the set of pages that a view needs. A page's children are considered only once it is resident, since their priority
// depends on its heights. When all selected pages are resident, the selection depends on the view alone.
type selection struct {
	pinned   []heightfield.PageKey // always selected
	capacity int                   // in pages

	memo     cache.Memo[selectionInputs]
	number   int                   // how many selections have been made
	order    []heightfield.PageKey // by falling priority, except that each follows its coarser neighbours
	selected map[heightfield.PageKey]bool
	needed   int // how many of those the view needs; the rest look ahead

	// These are scratch space.
	queue    candidateHeap
	resident []*heightfield.Page
}

type selectionInputs struct {
	view       viewpoint
	uploads    int
	looksAhead bool
}

// selectPages takes the pages that a view needs, and then perhaps those of a wider view, as far as the cache has room.
func (c *pageCache) selectPages(view viewpoint, looksAhead bool) {
	sel, inputs := &c.selection, selectionInputs{view, c.uploads, looksAhead}
	if !sel.memo.Stale(inputs) {
		return
	}
	sel.memo.Set(inputs)
	sel.number++
	sel.order, sel.queue = sel.order[:0], sel.queue[:0]
	clear(sel.selected)
	for _, key := range sel.pinned {
		c.selectPage(key, &view)
	}
	hasRoom := c.selectQueued(&view)
	sel.needed = len(sel.order)
	if looksAhead && hasRoom {
		view = view.widened()
		for _, key := range sel.order {
			c.queueChildren(key, &view)
		}
		c.selectQueued(&view)
	}
	sel.resident = sel.resident[:0]
	for _, key := range sel.order {
		if s := c.resident[key]; s != nil {
			s.lastSelection, sel.resident = sel.number, append(sel.resident, s.page)
		}
	}
	c.pager.Touch(sel.resident) // so that queries on the CPU find what is drawn
	clear(sel.resident)
}

// selectQueued takes pages in order of priority, until there are no more or the cache is full. It reports whether all have fitted.
func (c *pageCache) selectQueued(view *viewpoint) bool {
	sel := &c.selection
	for len(sel.queue) > 0 {
		before := len(sel.order)
		c.selectPage(sel.queue.pop().key, view)
		if len(sel.order) > sel.capacity {
			for _, key := range sel.order[before:] {
				delete(sel.selected, key)
			}
			sel.order = sel.order[:before]
			return false
		}
	}
	return true
}

// selectPage selects a page after the coarser ones that it touches, and queues those of its children that the view needs.
func (c *pageCache) selectPage(key heightfield.PageKey, view *viewpoint) {
	sel, level := &c.selection, key.Level()
	if sel.selected[key] {
		return
	}
	if level < c.BaseLevel() {
		for coarser := range c.CoarserNeighbours(key) {
			c.selectPage(coarser, view)
		}
	}
	sel.selected[key], sel.order = true, append(sel.order, key)
	c.queueChildren(key, view)
}

func (c *pageCache) queueChildren(key heightfield.PageKey, view *viewpoint) {
	s, level := c.resident[key], key.Level()
	if s == nil || level == 0 || level > c.BaseLevel() {
		return
	}
	cell := c.params.CellSize
	for q := range 4 {
		if s.low[q] > s.high[q] || c.selection.selected[key.Child(q)] { // the first is of a quadrant outside the grid
			continue
		}
		// Without the child, its neighbours blend into their parents beside it. So it affects the ground that far around.
		cells := c.Footprint(key.Child(q)).Inset(-pyramid.FadeCells << (level - 1))
		twiceCentre := cells.Min.Add(cells.Max).Sub(c.Cells)
		centre := vec.V3{X: float64(twiceCentre.X) * cell[0], Y: float64(s.low[q]) + float64(s.high[q]), Z: float64(twiceCentre.Y) * cell[1]}.Scale(0.5)
		half := vec.V3{X: float64(cells.Dx()) * cell[0], Y: float64(s.high[q] - s.low[q]), Z: float64(cells.Dy()) * cell[1]}.Scale(0.5)
		if pixels := max(cell[0], cell[1]) * float64(int(1)<<level) / view.pixelSize(centre, half); pixels > maxCellPixels {
			c.selection.queue.push(candidate{key.Child(q), pixels})
		}
	}
}

type candidate struct {
	key      heightfield.PageKey
	priority float64 // the pixels that one of its parent's cells covers
}

// candidateHeap implements [heap.Interface], with the highest priority first.
type candidateHeap []candidate

func (h candidateHeap) Len() int      { return len(h) }
func (h candidateHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *candidateHeap) Push(x any)   { *h = append(*h, x.(candidate)) }
func (h candidateHeap) Less(i, j int) bool {
	return h[i].priority > h[j].priority || (h[i].priority == h[j].priority && h[i].key > h[j].key)
}

func (h *candidateHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// push is heap.Push without its allocation.
func (h *candidateHeap) push(c candidate) {
	*h = append(*h, c)
	heap.Fix(h, len(*h)-1)
}

// pop is heap.Pop without its allocation.
func (h *candidateHeap) pop() candidate {
	first, last := (*h)[0], len(*h)-1
	h.Swap(0, last)
	*h = (*h)[:last]
	if last > 0 {
		heap.Fix(h, 0)
	}
	return first
}
