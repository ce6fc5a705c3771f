package trace

// TexelLight is the light that reaches a texel. The first three values are the cosine-weighted mean radiance in red,
// green and blue. The last three are its directional moment: the mean, over the rays, of the luminance times
// the part of the ray's direction that lies along the surface.
type TexelLight [6]float32

// The weights of linear red, green and blue in luminance, by Rec. 709.
const luminanceRed, luminanceGreen, luminanceBlue = 0.2126, 0.7152, 0.0722

func luminance(c [3]float32) float32 {
	return luminanceRed*c[0] + luminanceGreen*c[1] + luminanceBlue*c[2]
}

// Luminance returns the luminance of the radiance.
func (l *TexelLight) Luminance() float32 { return luminance([3]float32(l[:3])) }

// DistanceSquared returns the mean squared difference between two radiances' channels.
func (l *TexelLight) DistanceSquared(other *TexelLight) float32 {
	r, g, b := l[0]-other[0], l[1]-other[1], l[2]-other[2]
	return (r*r + g*g + b*b) / 3
}

// Add adds another light times a weight.
func (l *TexelLight) Add(other *TexelLight, weight float32) {
	for k := range l {
		l[k] += other[k] * weight
	}
}

// Scaled returns the light times a factor.
func (l *TexelLight) Scaled(by float32) (out TexelLight) {
	out.Add(l, by)
	return out
}

// accumulator is the sums over a texel's rays.
type accumulator struct {
	Radiance [3]float32
	Rays     uint32
	Moment   [3]float32
	Unused   uint32
}

func (a *accumulator) mean() TexelLight {
	sum := TexelLight{a.Radiance[0], a.Radiance[1], a.Radiance[2], a.Moment[0], a.Moment[1], a.Moment[2]}
	return sum.Scaled(1 / float32(max(a.Rays, 1)))
}
