package terrain

import "image"

// A cell is cut out if any of its corners is nodata. The surface still has a height there, which is never drawn:
// the cells beside a hole take their slope from it, and a distant triangle may reach a pixel into it.

// shoreReach is how far away the samples lie that slab.shored depends on.
const shoreReach = 2

// cutsOut reports whether the cell south-east of a sample is in a hole.
func (s slab) cutsOut(x, y int) bool {
	return isVoid(s.at(x, y)) || isVoid(s.at(x+1, y)) || isVoid(s.at(x, y+1)) || isVoid(s.at(x+1, y+1))
}

var neighbours = [8]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// shored is `at` with the ground carried on for one sample into each hole, as it is past the borders.
// That gives every cell that is drawn its 4x4 samples.
func (s slab) shored(x, y int) float32 {
	if value := s.at(x, y); !isVoid(value) {
		return value
	}
	var sum, count float64
	for _, way := range neighbours {
		if near := s.at(x+way.X, y+way.Y); !isVoid(near) {
			if far := s.at(x+2*way.X, y+2*way.Y); !isVoid(far) {
				sum, count = sum+2*float64(near)-float64(far), count+1
			}
		}
	}
	return float32(sum / count)
}

// fillSmoothly gives every void a value from ever coarser means of the samples around it, or `otherwise` if there are none.
func (s slab) fillSmoothly(otherwise float32) {
	if !s.hasVoids() {
		return
	}
	if len(s.values) == 1 {
		s.values[0] = otherwise
		return
	}
	width, height := s.area.Dx(), s.area.Dy()
	coarse := newSlab(image.Rect(0, 0, (width+1)/2, (height+1)/2))
	for i := range coarse.values {
		var sum, count float32
		x, y := s.area.Min.X+2*(i%coarse.area.Max.X), s.area.Min.Y+2*(i/coarse.area.Max.X)
		for k := range 4 {
			if value := s.at(x+k&1, y+k>>1); !isVoid(value) {
				sum, count = sum+value, count+1
			}
		}
		coarse.values[i] = sum / count
	}
	coarse.fillSmoothly(otherwise)
	for i, value := range s.values {
		if isVoid(value) {
			x, y := i%width, i/width
			besideX, besideY := min(max(x/2+x%2*2-1, 0), coarse.area.Max.X-1), min(max(y/2+y%2*2-1, 0), coarse.area.Max.Y-1)
			s.values[i] = (9*coarse.at(x/2, y/2) + 3*coarse.at(besideX, y/2) + 3*coarse.at(x/2, besideY) + coarse.at(besideX, besideY)) / 16
		}
	}
}

// smallVoid is the widest void of a raster, in samples, that is filled and not cut out.
const smallVoid = 8

// closeVoids fills the voids that are no more than `widest` samples across and have ground all round.
// Slabs that overlap agree, except within `widest` of their edges.
func (s slab) closeVoids(widest int) {
	seen := make([]bool, len(s.values))
	var void []image.Point
	for i, value := range s.values {
		if !isVoid(value) || seen[i] {
			continue
		}
		seen[i], void = true, append(void[:0], s.area.Min.Add(image.Pt(i%s.area.Dx(), i/s.area.Dx())))
		var bounds image.Rectangle
		for next := 0; next < len(void); next++ {
			here := void[next]
			bounds = bounds.Union(image.Rect(here.X, here.Y, here.X+1, here.Y+1))
			for _, way := range neighbours {
				if p := here.Add(way); p.In(s.area) && !seen[s.index(p.X, p.Y)] && isVoid(s.at(p.X, p.Y)) {
					seen[s.index(p.X, p.Y)], void = true, append(void, p)
				}
			}
		}
		if around := bounds.Inset(-1); max(bounds.Dx(), bounds.Dy()) <= widest && around.In(s.area) {
			before := s.cut(around)
			for _, p := range void {
				s.values[s.index(p.X, p.Y)] = before.bridged(p)
			}
		}
	}
}

// bridged interpolates across a void along its row and its column, and trusts the shorter span more.
func (s slab) bridged(p image.Point) float32 {
	var sum, total float32
	for _, way := range [4]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		bank, steps := p, float32(0)
		for isVoid(s.at(bank.X, bank.Y)) {
			bank, steps = bank.Add(way), steps+1
		}
		sum, total = sum+s.at(bank.X, bank.Y)/steps, total+1/steps
	}
	return sum / total
}

// cover says what there is in a square: ground, a hole, or both.
type cover uint8

const (
	solid cover = 1 << iota
	holed
)

// outlineError is the error of a square's edges that comes from a hole's outline, in cells.
// A triangle is cut out or not by its middle, so those that the outline crosses must be small.
func (c cover) outlineError(side int) code {
	if c != solid|holed {
		return 0
	}
	return encode(0.7 * float32(side))
}
