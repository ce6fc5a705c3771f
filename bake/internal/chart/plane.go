package chart

import "math"

func sub(a, b point) point { return point{a[0] - b[0], a[1] - b[1]} }

func cross(a, b point) float64 { return a[0]*b[1] - a[1]*b[0] }

// rotated returns a point in a frame whose first axis is xAxis. The length of xAxis scales the result.
func rotated(p, xAxis point) point { return point{p[0]*xAxis[0] + p[1]*xAxis[1], cross(xAxis, p)} }

// bounds returns the box around some faces' corners, after a rotation.
func (u *unwrapper) bounds(faces []int32, xAxis point) (low, size point) {
	low = rotated(u.corners[faces[0]][0], xAxis)
	high := low
	for _, i := range faces {
		for _, corner := range u.corners[i][:u.mesh.Faces[i].Sides] {
			p := rotated(corner, xAxis)
			low, high = point{min(low[0], p[0]), min(low[1], p[1])}, point{max(high[0], p[0]), max(high[1], p[1])}
		}
	}
	return low, sub(high, low)
}

// rotateToOrigin rotates a chart, moves the corner of its box to the origin, and returns its size.
func (u *unwrapper) rotateToOrigin(faces []int32, xAxis point) point {
	low, size := u.bounds(faces, xAxis)
	u.setCorners(faces, func(_ uint32, old point) point { return sub(rotated(old, xAxis), low) })
	return size
}

// tightestRotation returns the x axis that gives a chart the smallest box, wider than it is tall. The first face's edges
// are preferred, since texels that are aligned with a wall show no steps along it.
func (u *unwrapper) tightestRotation(faces []int32) point {
	const (
		angles  = 8    // tried within a right angle
		minGain = 0.98 // a later candidate must shrink the area to this fraction
	)
	var candidates []point
	corners, sides := u.corners[faces[0]], u.mesh.Faces[faces[0]].Sides
	for k := range sides {
		edge := sub(corners[(k+1)%sides], corners[k])
		if length := math.Hypot(edge[0], edge[1]); length > 0 {
			candidates = append(candidates, point{edge[0] / length, edge[1] / length})
		}
	}
	for i := range angles {
		sin, cos := math.Sincos(float64(i) * math.Pi / 2 / angles)
		candidates = append(candidates, point{cos, sin})
	}
	best, bestArea := point{}, math.Inf(1)
	for _, xAxis := range candidates {
		if _, size := u.bounds(faces, xAxis); size[0]*size[1] < minGain*bestArea {
			best, bestArea = xAxis, size[0]*size[1]
			if size[1] > size[0] {
				best = point{-xAxis[1], xAxis[0]}
			}
		}
	}
	return best
}

// overlaps rasterises some faces on a grid of about 16 points to a face, and reports whether two cover the same point.
func (u *unwrapper) overlaps(faces []int32) bool {
	low, size := u.bounds(faces, point{1, 0})
	if len(faces) < 2 || size[0]*size[1] == 0 {
		return false
	}
	side := min(8+4*int(math.Sqrt(float64(len(faces)))), 2048)
	owners := make([]int32, side*side) // a face plus 1, or 0
	for _, i := range faces {
		var c [4]point
		for k := range c {
			p := sub(u.corners[i][k], low)
			c[k] = point{p[0]/size[0]*float64(side) - 0.5, p[1]/size[1]*float64(side) - 0.5}
		}
		for k := 2; k < u.mesh.Faces[i].Sides; k++ {
			a, b, c := c[0], c[k-1], c[k]
			area := cross(sub(b, a), sub(c, a))
			for y := max(int(min(a[1], b[1], c[1])), 0); y <= int(max(a[1], b[1], c[1])); y++ {
				for x := max(int(min(a[0], b[0], c[0])), 0); x <= int(max(a[0], b[0], c[0])); x++ {
					p := point{float64(x), float64(y)}
					s, t := cross(sub(p, a), sub(c, a))/area, cross(sub(b, a), sub(p, a))/area
					if !(min(s, t, 1-s-t) > 1e-4) { // outside or on an edge; or NaN, for a face with no area
						continue
					}
					if owner := owners[y*side+x]; owner != 0 && owner != i+1 {
						return true
					}
					owners[y*side+x] = i + 1
				}
			}
		}
	}
	return false
}
