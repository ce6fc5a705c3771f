package vec

import "math"

// Splat returns the vector whose components are all x.
func Splat(x float64) V3 { return V3{x, x, x} }

// Of converts an array of either precision.
func Of[T float32 | float64](p [3]T) V3 { return V3{float64(p[0]), float64(p[1]), float64(p[2])} }

func minOf(a, b V3) V3 { return V3{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }
func maxOf(a, b V3) V3 { return V3{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Box is an axis-aligned bounding box.
type Box struct{ Min, Max V3 }

// EmptyBox returns the box that contains nothing, which is the identity of [Box.Union].
func EmptyBox() Box { return Box{Splat(math.Inf(1)), Splat(math.Inf(-1))} }

// Union returns the smallest box that contains both.
func (b Box) Union(other Box) Box { return Box{minOf(b.Min, other.Min), maxOf(b.Max, other.Max)} }

// Including returns the smallest box that contains b and a point.
func (b Box) Including(p V3) Box { return b.Union(Box{p, p}) }

// Grown returns the box with a margin added on every side.
func (b Box) Grown(margin float64) Box {
	return Box{b.Min.Sub(Splat(margin)), b.Max.Add(Splat(margin))}
}

// Centre returns the box's centre.
func (b Box) Centre() V3 { return b.Min.Add(b.Max).Scale(0.5) }

// Diagonal returns the length of the box's diagonal.
func (b Box) Diagonal() float64 { return b.Max.Sub(b.Min).Len() }

// Distance returns the distance from a point to the box, which is 0 inside it.
func (b Box) Distance(p V3) float64 { return minOf(maxOf(p, b.Min), b.Max).Sub(p).Len() }

// Farthest returns the distance from a point to the box's farthest corner.
func (b Box) Farthest(p V3) float64 { return maxOf(b.Max.Sub(p), p.Sub(b.Min)).Len() }

// Corner returns corner i of 8. Bits 0, 1 and 2 of i choose the maximum in X, Y and Z.
func (b Box) Corner(i int) V3 {
	return V3{[2]float64{b.Min.X, b.Max.X}[i&1], [2]float64{b.Min.Y, b.Max.Y}[i>>1&1], [2]float64{b.Min.Z, b.Max.Z}[i>>2]}
}

// Intersects is the usual conservative test against a convex volume: it is false only if the box lies wholly outside
// one of the planes. The planes are relative to an origin.
func (b Box) Intersects(volume []Plane, origin V3) bool {
	centre, half := b.Centre().Sub(origin), b.Max.Sub(b.Min).Scale(0.5)
	for _, p := range volume {
		if p.At(centre)+half.Dot(V3{math.Abs(p.Normal.X), math.Abs(p.Normal.Y), math.Abs(p.Normal.Z)}) < 0 {
			return false
		}
	}
	return true
}

// Inside reports whether the box lies wholly within a convex volume, whose planes are relative to an origin.
func (b Box) Inside(volume []Plane, origin V3) bool {
	centre, half := b.Centre().Sub(origin), b.Max.Sub(b.Min).Scale(0.5)
	for _, p := range volume {
		if p.At(centre) < half.Dot(V3{math.Abs(p.Normal.X), math.Abs(p.Normal.Y), math.Abs(p.Normal.Z)}) {
			return false
		}
	}
	return true
}
