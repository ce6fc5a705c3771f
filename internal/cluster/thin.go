package cluster

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// What thinning appears to move, as shares of lengths. At an error of a pixel, cards merge when together they are 4 pixels across,
// at most 8 apart and at most 16 long. Foliage then changes only as noise does.
const (
	widthShare  = 0.25
	apartShare  = 0.12
	lengthShare = 0.06
)

// thinner merges pairs of the loose parts that collapses cannot reduce. One of a pair is kept, with a chance in proportion to its area,
// and grows to the area of both. So coverage is kept, and on average colour too (Cook et al. 2007, stochastic simplification).
type thinner struct {
	r        *reducer
	elements []element // in k-d order
	errors   []float64 // for each element, of merging it with its partner when that was chosen
	next     int       // the element with the least error, or -1 if that is not known
	random   uint64

	removed int // triangles
	worst   change
}

type element struct {
	*part
	points         []*vec.V3
	normal, axis   vec.V3 // the axis is along its length
	length, radius float64
	slot           uint16
	drift          float64 // bounds the distance to the parts that it stands for
	partner        int
	before, after  int // its living neighbours in the order, or -1
	tile           bool
}

// owns reports whether a part is thinned and not collapsed.
func (t *thinner) owns(p *part) bool {
	return p.loose && (len(p.triangles) <= leastOpen || p.closed && len(p.triangles) <= leastClosed)
}

func (t *thinner) start(r *reducer, seed uint64) {
	*t = thinner{r: r, elements: t.elements[:0], errors: t.errors[:0], next: -1, random: seed}
	r.items = r.items[:0]
	for i := range r.parts {
		if t.owns(&r.parts[i]) {
			r.items = append(r.items, item{r.parts[i].centre.Float32(), uint32(i), uint32(i)})
		}
	}
	split(r.items, 1, func([]item) {})
	room := make([]*vec.V3, 0, leastClosed*len(r.items))
	for i, it := range r.items {
		p := &r.parts[it.index]
		e := element{part: p, points: r.pointsIn(room[len(room):], p), slot: r.mesh.Triangles[p.triangles[0]].Material, before: i - 1, after: i + 1}
		room = room[:min(len(room)+len(e.points), cap(room))]
		if e.after == len(r.items) {
			e.after = -1
		}
		if c := r.cornersOf(p.triangles[0]); areaNormal(c[0], c[1], c[2]).Len() > 0 {
			e.normal = areaNormal(c[0], c[1], c[2]).Unit()
		}
		e.measure()
		t.elements, t.errors = append(t.elements, e), append(t.errors, 0)
	}
	for i := range t.elements {
		e := &t.elements[i]
		t.eachNear(i, func(j int) { e.tile = e.tile || e.isCoplanar(&t.elements[j]) })
	}
	for i := range t.elements {
		t.choosePartner(i)
	}
}

// measure finds an element's radius, and its principal axis by power iteration.
func (e *element) measure() {
	e.radius, e.axis = 0, vec.V3{}
	for _, p := range e.points {
		if d := p.Sub(e.centre); d.Len() > e.radius {
			e.radius, e.axis = d.Len(), d.Unit()
		}
	}
	for range 3 {
		var sum vec.V3
		for _, p := range e.points {
			sum = sum.Add(p.Sub(e.centre).Scale(p.Sub(e.centre).Dot(e.axis)))
		}
		if sum.Len() > 0 {
			e.axis = sum.Unit()
		}
	}
	var lo, hi float64
	for _, p := range e.points {
		along := p.Sub(e.centre).Dot(e.axis)
		lo, hi = min(lo, along), max(hi, along)
	}
	e.length = hi - lo
}

// isBlock reports whether an element is a solid such as a brick, and not a card or a twig.
func (e *element) isBlock() bool {
	const twigAspect = 4 // the square of the length over the area, at least
	return e.closed && e.length*e.length < twigAspect*e.area
}

// isCoplanar reports whether two cards lie in one plane, as tiles or letters do. The eye follows their pattern, so they are not foliage.
func (e *element) isCoplanar(other *element) bool {
	const minCosine, maxSine = 0.9999, 0.01
	apart := other.centre.Sub(e.centre)
	return math.Abs(e.normal.Dot(other.normal)) > minCosine && math.Abs(e.normal.Dot(apart)) <= maxSine*apart.Len()
}

// eachNear visits the living elements on either side of one in the order.
func (t *thinner) eachNear(i int, visit func(j int)) {
	const window = 10
	for j, n := t.elements[i].before, 0; j >= 0 && n < window; j, n = t.elements[j].before, n+1 {
		visit(j)
	}
	for j, n := t.elements[i].after, 0; j >= 0 && n < window; j, n = t.elements[j].after, n+1 {
		visit(j)
	}
}

func (t *thinner) choosePartner(i int) {
	e := &t.elements[i]
	t.errors[i] = math.Inf(1)
	nearest := math.Inf(1)
	t.eachNear(i, func(j int) {
		other := &t.elements[j]
		// Among partners of about the same error, the nearest keeps the shape best.
		err := e.mergeError(other)
		if rank := err + apartShare*e.centre.Sub(other.centre).Len(); rank < nearest {
			nearest, t.errors[i], e.partner = rank, err, j
		}
	})
}

// mergeError returns how far merging two elements appears to move the surface. For all but foliage that is the whole distance.
func (e *element) mergeError(other *element) float64 {
	apart := e.centre.Sub(other.centre).Len()
	if e.isBlock() || other.isBlock() || e.tile || other.tile || e.slot != other.slot {
		return max(apart, e.radius, other.radius)
	}
	return max(widthShare*math.Sqrt(e.area+other.area), apartShare*apart, lengthShare*max(e.length, other.length))
}

// peek returns the error of the next merge, which is infinite if there is none.
func (t *thinner) peek() float64 {
	for t.next < 0 {
		best, least := -1, math.Inf(1)
		for i, err := range t.errors {
			if err < least {
				best, least = i, err
			}
		}
		if best < 0 {
			t.errors = t.errors[:0]
			return least
		}
		// Its partner may have gone or grown since.
		t.choosePartner(best)
		if t.errors[best] <= least {
			t.next = best
		}
	}
	return t.errors[t.next]
}

// step makes the merge that peek found.
func (t *thinner) step() {
	i, j := t.next, t.elements[t.next].partner
	t.worst.apparent, t.next, t.random = max(t.worst.apparent, t.errors[i]), -1, mix(t.random)
	total := t.elements[i].area + t.elements[j].area
	if float64(t.random>>11)/(1<<53)*total >= t.elements[i].area {
		i, j = j, i
	}
	kept, gone := &t.elements[i], &t.elements[j]
	kept.drift += kept.grow(total)
	// Distance from a point is convex, so all of the part that goes is as near to a kept point as its furthest corner is.
	nearest := math.Inf(1)
	for _, p := range kept.points {
		nearest = min(nearest, reach(gone.points, *p))
	}
	kept.drift = max(kept.drift, gone.drift+nearest)
	t.worst.strict = max(t.worst.strict, kept.drift)

	for _, triangle := range gone.triangles {
		t.r.mesh.Triangles[triangle].Removed = true
	}
	t.removed += len(gone.triangles)
	if gone.before >= 0 {
		t.elements[gone.before].after = gone.after
	}
	if gone.after >= 0 {
		t.elements[gone.after].before = gone.before
	}
	t.errors[j] = math.Inf(1)
	t.choosePartner(i)
}

// grow scales an element about its centre towards an area, and returns how far a point moves.
// A long card, such as a blade of grass, grows in width until it is no longer long, so that a lawn does not get taller.
func (e *element) grow(area float64) (furthest float64) {
	const maxFactor = 16 // of area. A speck that wins against a large part does not take its place
	if e.area == 0 {
		return 0
	}
	factor, widening := min(area/e.area, maxFactor), 1.0
	if !e.isBlock() {
		const roundAspect = 2 // the square of the length over the area, at most, for a square or a fat triangle
		widening = min(factor, max(e.length*e.length/e.area/roundAspect, 1))
	}
	scale := math.Sqrt(factor / widening)
	for _, p := range e.points {
		offset := p.Sub(e.centre)
		along := e.axis.Scale(offset.Dot(e.axis))
		moved := e.centre.Add(along.Add(offset.Sub(along).Scale(widening)).Scale(scale))
		furthest, *p = max(furthest, moved.Sub(*p).Len()), moved
	}
	e.area, e.grown = e.area*factor, true
	e.measure()
	return furthest
}
