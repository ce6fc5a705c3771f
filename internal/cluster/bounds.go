package cluster

import "math"

type box struct{ lo, hi [3]float32 }

func emptyBox() box {
	const far = math.MaxFloat32
	return box{[3]float32{far, far, far}, [3]float32{-far, -far, -far}}
}

func (b *box) grow(p *[3]float32) {
	for k := range 3 {
		if p[k] < b.lo[k] {
			b.lo[k] = p[k]
		}
		if p[k] > b.hi[k] {
			b.hi[k] = p[k]
		}
	}
}

func (b *box) centre() [3]float32 { return widen(&b.lo).Add(widen(&b.hi)).Scale(0.5).Float32() }

// enclose returns a sphere around some points and spheres, centred on their box.
func enclose(points [][3]float32, spheres []Sphere) Sphere {
	b := emptyBox()
	for i := range points {
		b.grow(&points[i])
	}
	for _, s := range spheres {
		for _, r := range [2]float32{-s.Radius, s.Radius} {
			b.grow(&[3]float32{s.Centre[0] + r, s.Centre[1] + r, s.Centre[2] + r})
		}
	}
	centre := b.centre()
	c, squared := widen(&centre), 0.0
	for i := range points {
		if d := widen(&points[i]).Sub(c); d.Dot(d) > squared {
			squared = d.Dot(d)
		}
	}
	radius := math.Sqrt(squared)
	for _, s := range spheres {
		radius = max(radius, widen(&s.Centre).Sub(c).Len()+float64(s.Radius))
	}
	// The room is for a reader that transforms spheres in float32.
	const radiusRoom, centreRoom = 1e-4, 1.0 / (1 << 22)
	return Sphere{centre, roundUp(radius*(1+radiusRoom) + centreRoom*c.Len())}
}

// roundUp returns a float32 above x.
func roundUp(x float64) float32 { return math.Nextafter32(float32(x), math.MaxFloat32) }
