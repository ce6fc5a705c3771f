package surface

import "math"

type point = [2]float64

// clipToRange appends to out the part of a convex polygon that lies from low to high along an axis (Sutherland and Hodgman 1974).
func clipToRange(out, scratch, polygon []point, axis int, low, high float64) []point {
	clip := func(out, polygon []point, limit, sign float64) []point {
		for i, p := range polygon {
			q := polygon[(i+1)%len(polygon)]
			pInside, qInside := sign*(p[axis]-limit), sign*(q[axis]-limit)
			if pInside >= 0 {
				out = append(out, p)
			}
			if t := pInside / (pInside - qInside); pInside*qInside < 0 {
				out = append(out, point{p[0] + t*(q[0]-p[0]), p[1] + t*(q[1]-p[1])})
			}
		}
		return out
	}
	return clip(out, clip(scratch, polygon, low, 1), high, -1)
}

// areaAndCentroid measures a convex polygon.
func areaAndCentroid(polygon []point) (area float64, centroid point) {
	var sum point
	for i := 2; i < len(polygon); i++ {
		a, b, c := polygon[0], polygon[i-1], polygon[i]
		part := math.Abs((b[0]-a[0])*(c[1]-a[1])-(b[1]-a[1])*(c[0]-a[0])) / 2
		area, sum = area+part, point{sum[0] + part*(a[0]+b[0]+c[0])/3, sum[1] + part*(a[1]+b[1]+c[1])/3}
	}
	return area, point{sum[0] / area, sum[1] / area}
}
