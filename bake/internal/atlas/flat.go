package atlas

import "math"

func sub(a, b point) point { return point{a[0] - b[0], a[1] - b[1]} }

func cross(a, b point) float64 { return a[0]*b[1] - a[1]*b[0] }

// turned returns a point in axes of which `turn` is the first. Its length scales the point.
func turned(p, turn point) point { return point{p[0]*turn[0] + p[1]*turn[1], cross(turn, p)} }

// bounds returns the box around some faces' corners, once turned.
func (u *unwrapping) bounds(faces []int32, turn point) (low, size point) {
	low = turned(u.corners[faces[0]][0], turn)
	high := low
	for _, i := range faces {
		for _, corner := range u.corners[i][:u.mesh.Faces[i].Sides] {
			p := turned(corner, turn)
			low, high = point{min(low[0], p[0]), min(low[1], p[1])}, point{max(high[0], p[0]), max(high[1], p[1])}
		}
	}
	return low, sub(high, low)
}

// settle turns a chart, moves it to the origin and returns its size.
func (u *unwrapping) settle(faces []int32, turn point) point {
	low, size := u.bounds(faces, turn)
	u.place(faces, func(_ uint32, old point) point { return sub(turned(old, turn), low) })
	return size
}

// tightestTurn returns the turn that leaves a chart wide and in the smallest box. The first face's edges
// come first, since texels that follow a wall's edges show no steps along them.
func (u *unwrapping) tightestTurn(faces []int32) point {
	const angles, gain = 8, 0.98
	var turns []point
	corners, sides := u.corners[faces[0]], u.mesh.Faces[faces[0]].Sides
	for k := range sides {
		edge := sub(corners[(k+1)%sides], corners[k])
		if length := math.Hypot(edge[0], edge[1]); length > 0 {
			turns = append(turns, point{edge[0] / length, edge[1] / length})
		}
	}
	for i := range angles {
		sin, cos := math.Sincos(float64(i) * math.Pi / 2 / angles)
		turns = append(turns, point{cos, sin})
	}
	best, least := point{}, math.Inf(1)
	for _, turn := range turns {
		if _, size := u.bounds(faces, turn); size[0]*size[1] < gain*least {
			if best, least = turn, size[0]*size[1]; size[1] > size[0] {
				best = point{-turn[1], turn[0]}
			}
		}
	}
	return best
}

// overlaps reports whether two of some faces cover one point of a fine grid.
func (u *unwrapping) overlaps(faces []int32) bool {
	low, size := u.bounds(faces, point{1, 0})
	if len(faces) < 2 || size[0]*size[1] == 0 {
		return false
	}
	side := min(8+4*int(math.Sqrt(float64(len(faces)))), 2048)
	owners := make([]int32, side*side)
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
					if !(min(s, t, 1-s-t) > 1e-4) { // NaN, for a face with no area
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
