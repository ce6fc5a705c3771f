package heightfield

import "image"

// A cell is a hole if any of its corners is nodata. The surface still needs a height there, although it is not drawn:
// the cells beside a hole take their slope from it, and a distant triangle may reach a pixel into it.

// ExtrapolationRadius is the distance, in samples, of the farthest sample that [Tile.ExtrapolatedAt] reads.
const ExtrapolationRadius = 2

// smallVoid is the width, in samples, of the widest void in a raster that is filled. A void is a connected patch of nodata.
const smallVoid = 8

var neighbours = [8]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// IsHole reports whether the cell south-east of a sample is a hole.
func (t Tile) IsHole(x, y int) bool {
	return IsNoData(t.At(x, y)) || IsNoData(t.At(x+1, y)) || IsNoData(t.At(x, y+1)) || IsNoData(t.At(x+1, y+1))
}

// ExtrapolatedAt is [Tile.At] with the ground extrapolated linearly for one sample into each hole, as it is past the borders.
// That completes the 4x4 stencil of every cell that is drawn. Deeper in a hole the result is NoData.
func (t Tile) ExtrapolatedAt(x, y int) float32 {
	if value := t.At(x, y); !IsNoData(value) {
		return value
	}
	var sum, count float64
	for _, step := range neighbours {
		if near := t.At(x+step.X, y+step.Y); !IsNoData(near) {
			if far := t.At(x+2*step.X, y+2*step.Y); !IsNoData(far) {
				sum, count = sum+2*float64(near)-float64(far), count+1
			}
		}
	}
	return float32(sum / count)
}

// FillHoles replaces all nodata smoothly, by pull-push (Gortler et al. 1996): it averages the known samples into ever coarser tiles,
// and interpolates those back into the gaps. A tile with no known sample is filled with the fallback.
func (t Tile) FillHoles(fallback float32) {
	if !t.hasNoData() {
		return
	}
	if len(t.Values) == 1 {
		t.Values[0] = fallback
		return
	}
	width, height := t.Area.Dx(), t.Area.Dy()
	coarse := NewTile(image.Rect(0, 0, (width+1)/2, (height+1)/2))
	for i := range coarse.Values {
		var sum, count float32
		x, y := t.Area.Min.X+2*(i%coarse.Area.Max.X), t.Area.Min.Y+2*(i/coarse.Area.Max.X)
		for k := range 4 {
			if value := t.At(x+k&1, y+k>>1); !IsNoData(value) {
				sum, count = sum+value, count+1
			}
		}
		coarse.Values[i] = sum / count
	}
	coarse.FillHoles(fallback)
	for i, value := range t.Values {
		if IsNoData(value) { // bilinear, a quarter of a coarse sample from the nearest one along each axis
			x, y := i%width, i/width
			besideX, besideY := min(max(x/2+x%2*2-1, 0), coarse.Area.Max.X-1), min(max(y/2+y%2*2-1, 0), coarse.Area.Max.Y-1)
			t.Values[i] = (9*coarse.At(x/2, y/2) + 3*coarse.At(besideX, y/2) + 3*coarse.At(x/2, besideY) + coarse.At(besideX, besideY)) / 16
		}
	}
}

// fillSmallVoids fills the voids that are at most maxWidth samples across and do not touch the tile's edge.
// Overlapping tiles give the same result, except within maxWidth of their edges.
func (t Tile) fillSmallVoids(maxWidth int) {
	visited := make([]bool, len(t.Values))
	var void []image.Point
	for i, value := range t.Values {
		if !IsNoData(value) || visited[i] {
			continue
		}
		visited[i], void = true, append(void[:0], t.Area.Min.Add(image.Pt(i%t.Area.Dx(), i/t.Area.Dx())))
		var bounds image.Rectangle
		for next := 0; next < len(void); next++ { // a flood fill
			here := void[next]
			bounds = bounds.Union(image.Rect(here.X, here.Y, here.X+1, here.Y+1))
			for _, step := range neighbours {
				if p := here.Add(step); p.In(t.Area) && !visited[t.Index(p.X, p.Y)] && IsNoData(t.At(p.X, p.Y)) {
					visited[t.Index(p.X, p.Y)], void = true, append(void, p)
				}
			}
		}
		if around := bounds.Inset(-1); max(bounds.Dx(), bounds.Dy()) <= maxWidth && around.In(t.Area) {
			before := t.Crop(around)
			for _, p := range void {
				t.Values[t.Index(p.X, p.Y)] = before.interpolateInVoid(p)
			}
		}
	}
}

// interpolateInVoid weights the nearest known sample in each of the four directions by its inverse distance.
func (t Tile) interpolateInVoid(p image.Point) float32 {
	var sum, total float32
	for _, step := range [4]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		known, distance := p, float32(0)
		for IsNoData(t.At(known.X, known.Y)) {
			known, distance = known.Add(step), distance+1
		}
		sum, total = sum+t.At(known.X, known.Y)/distance, total+1/distance
	}
	return sum / total
}
