package terrain

import (
	"container/heap"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const (
	// widestCell is how many pixels a cell may cover before the next finer page is wanted.
	widestCell = 1.5
	// Pages out of view are wanted too, for their shadows and for when the camera turns, but as if pixels were this
	// many times larger, and no smaller than this angle.
	unseenCoarseness, unseenAngle = 8, 0.006
)

// viewpoint is all that the choice of pages depends on.
type viewpoint struct {
	eye, detailEye       vec.V3
	planes               [5][4]float64 // about the eye; zeros keep everything
	angle, near, distant float64       // of a pixel, and the range that distances are held within
}

func viewpointOf(eye vec.V3, view tess.View, settings tess.Settings, culling tess.Culling) viewpoint {
	v := viewpoint{eye: eye, angle: view.PixelAngle, near: view.Near, distant: math.Inf(1)}
	v.detailEye = eye.Add(vec.V3{X: float64(view.DetailEye[0]), Y: float64(view.DetailEye[1]), Z: float64(view.DetailEye[2])})
	if settings.Mode == tess.ModeError {
		v.angle *= min(settings.ErrorPx, 1) // shading wants a sample a pixel, whatever error is allowed
	}
	if view.DetailDistance > 0 {
		v.near, v.distant = view.DetailDistance, view.DetailDistance
	}
	for i := 0; i < 4 && culling.Frustum; i++ {
		x, y, w := float64(view.Clip[4*i]), float64(view.Clip[4*i+1]), float64(view.Clip[4*i+3])
		for k, term := range [5]float64{w + x, w - x, w + y, w - y, w} {
			v.planes[k][i] = term
		}
	}
	return v
}

// pixelAt returns the size in metres of the smallest pixel that must be served within a box.
func (v *viewpoint) pixelAt(middle, half vec.V3) float64 {
	off := middle.Sub(v.detailEye)
	distance := max(vec.V3{X: max(math.Abs(off.X)-half.X, 0), Y: max(math.Abs(off.Y)-half.Y, 0), Z: max(math.Abs(off.Z)-half.Z, 0)}.Len(), v.near)
	off = middle.Sub(v.eye)
	for _, p := range v.planes {
		if p[0]*off.X+p[1]*off.Y+p[2]*off.Z+p[3]+math.Abs(p[0])*half.X+math.Abs(p[1])*half.Y+math.Abs(p[2])*half.Z < 0 {
			return distance * max(unseenCoarseness*v.angle, unseenAngle)
		}
	}
	return min(distance, v.distant) * v.angle
}

// choice is the pages that a view wants, as far as those that have arrived can tell.
// Once all have, it depends on nothing but the view.
type choice struct {
	lasting []pageKey // are always wanted
	most    int
	view    viewpoint
	stale   bool
	count   int // of the choices so far

	order  []pageKey // the most needed first, each after its parents
	wanted map[pageKey]bool
	queue  candidates
	pages  []*page // room for those of the order that are here
}

func (c *choice) has(key pageKey) bool { return c.wanted[key] }

type candidate struct {
	key  pageKey
	need float64 // the pixels that one of its parent's cells covers
}

// candidates is a heap.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }
func (c candidates) Less(i, j int) bool {
	return c[i].need > c[j].need || (c[i].need == c[j].need && c[i].key > c[j].key)
}

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

// add and take are heap.Push and heap.Pop, which would allocate.
func (c *candidates) add(one candidate) {
	*c = append(*c, one)
	heap.Fix(c, len(*c)-1)
}

func (c *candidates) take() candidate {
	first, last := (*c)[0], len(*c)-1
	c.Swap(0, last)
	if *c = (*c)[:last]; last > 0 {
		heap.Fix(c, 0)
	}
	return first
}

// choose takes pages in the order of their need, until none is needed or the cache is full.
func (c *cache) choose(view viewpoint) {
	ch := &c.choice
	if view == ch.view && !ch.stale {
		return
	}
	ch.view, ch.stale, ch.count, ch.order, ch.queue = view, false, ch.count+1, ch.order[:0], ch.queue[:0]
	clear(ch.wanted)
	for _, key := range ch.lasting {
		c.want(key)
	}
	for len(ch.queue) > 0 {
		before := len(ch.order)
		if c.want(ch.queue.take().key); len(ch.order) > ch.most {
			for _, key := range ch.order[before:] {
				delete(ch.wanted, key)
			}
			ch.order = ch.order[:before]
			break
		}
	}
	ch.pages = ch.pages[:0]
	for _, key := range ch.order {
		if s := c.resident[key]; s != nil {
			s.wantedAt, ch.pages = ch.count, append(ch.pages, s.page)
		}
	}
	c.use(ch.pages) // so that queries find what is drawn
	clear(ch.pages)
}

func (c *cache) want(key pageKey) {
	ch, level := &c.choice, key.level()
	if ch.wanted[key] {
		return
	}
	if level < c.base() {
		for parent := range c.parents(key) {
			c.want(parent)
		}
	}
	ch.wanted[key], ch.order = true, append(ch.order, key)
	s := c.resident[key]
	if s == nil || level == 0 || level > c.base() {
		return
	}
	cell := c.shape.cell
	for q := range 4 {
		if s.low[q] > s.high[q] {
			continue // off the terrain
		}
		// A page's neighbours give way to their parents within a quarter of it, so it is needed that far off.
		cells := c.groundOf(key.child(q)).Inset(-pageCells / 4 << (level - 1))
		twice := cells.Min.Add(cells.Max).Sub(c.cells)
		middle := vec.V3{X: float64(twice.X) * cell[0], Y: float64(s.low[q]) + float64(s.high[q]), Z: float64(twice.Y) * cell[1]}.Scale(0.5)
		half := vec.V3{X: float64(cells.Dx()) * cell[0], Y: float64(s.high[q] - s.low[q]), Z: float64(cells.Dy()) * cell[1]}.Scale(0.5)
		if need := max(cell[0], cell[1]) * float64(int(1)<<level) / ch.view.pixelAt(middle, half); need > widestCell {
			ch.queue.add(candidate{key.child(q), need})
		}
	}
}
